/** What is known of a stored file. */
export interface FileRecord {
  /** Its holder's key, then 128 random bits, in hexadecimal. */
  id: string;
  name: string;
  mimeType: string;
  /** The id of its caller, if it had one. */
  owner: string | null;
  /** Its owner must still have one of these, as they had to for the tool that made it. */
  roles?: string[];
  /** Its link needs no credentials. */
  isSigned: boolean;
  /** Null until the file is complete. */
  size: number | null;
  expiresAt: number;
}

export interface Usage {
  count: number;
  bytes: number;
}

export interface FileStore {
  /** Stores the record and then the content. The file is not complete until `update` gives it a size. */
  create(record: FileRecord, content: AsyncIterable<Uint8Array>): Promise<void>;
  update(record: FileRecord): Promise<void>;
  find(id: string): Promise<FileRecord | undefined>;
  read(record: FileRecord): AsyncIterable<Uint8Array>;
  remove(id: string): Promise<void>;
  /** Of the files whose ids start with this key, complete or not. */
  usage(holder: string): Promise<Usage>;
  /** Removes the files that have expired: one holder's, or all. */
  sweep(now: number, holder?: string): Promise<void>;
  /** Where a program on this machine finds the file. */
  pathOf?(record: FileRecord): string;
  close?(): Promise<void>;
}

export const holderLength = 16;
export const idPattern = /^[0-9a-f]{48}$/;

/** The key that the files which count against one quota share. */
export function holderOf(id: string): string {
  return id.slice(0, holderLength);
}
