import { hash } from 'node:crypto';
import type { SdkFacts } from './features.js';

export const lockPath = 'generated/lock.json';
export const lockVersion = 2;

/** `generated/lock.json`: what the SDK could do, and which files are the compiler's. */
export interface Lock {
  version: typeof lockVersion;
  /** The server's name. By it a built server knows its project's folder from a stranger's. */
  server: string;
  sdk: SdkFacts;
  /** `<digest> <layout-free digest>` of each generated file, by its path. Version 1 has the first alone. */
  files: Record<string, string>;
}

/** Line ends do not count: a checkout that turned them into CRLF is no hand edit. */
export function digest(text: string): string {
  return hash('sha256', text.replaceAll('\r\n', '\n')).slice(0, 16);
}

const namedImports = /^import (?:type )?\{[^}]*\} from \S+/gm;
const layout = /[\s'"\\,;()|]+/g;

/** The same for a file after a formatter, which may also have sorted its imports. */
export function layoutFreeDigest(text: string): string {
  return digest(text.replace(namedImports, '').replace(layout, ''));
}

/** What `files` of the lock has for a file with this text. */
export function lockEntryOf(text: string): string {
  return `${digest(text)} ${layoutFreeDigest(text)}`;
}
