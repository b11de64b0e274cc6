// Version 1 of the layout: `files/1/<holder>/<id>.json` is a record, and `<id>/<name>` beside it the content.
import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '../../../core/app.js';
import { stateFolder } from '../../../node/platform/state-folder.js';
import { type FileRecord, type FileStore, holderOf } from './store.js';

/** One holder's, by the names of their files. */
type Records = Map<string, FileRecord>;

/** Holders whose records are kept in memory. */
const mostRemembered = 32;

/** Another process may sweep a file at any time. */
function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

export function diskStore(app: App): FileStore {
  const root = join(stateFolder(app), 'files', '1');
  const folderOf = (id: string): string => join(root, holderOf(id), id);
  const pathOf = ({ id, name }: FileRecord): string => join(folderOf(id), name);
  const namesIn = async (folder: string): Promise<string[]> => (await readdir(folder).catch(unlessMissing)) ?? [];
  /** The holder who saved a file last comes last. */
  const remembered = new Map<string, Records>();

  async function find(id: string): Promise<FileRecord | undefined> {
    const text = await readFile(`${folderOf(id)}.json`, 'utf8').catch(unlessMissing);
    return text ? JSON.parse(text) : undefined;
  }

  /** The folder is listed each time, since other processes write to it too. A complete record never changes. */
  async function readRecords(holder: string): Promise<Records> {
    const known = remembered.get(holder);
    const records: Records = new Map();
    for (const name of await namesIn(join(root, holder))) {
      if (!name.endsWith('.json')) continue;
      const earlier = known?.get(name);
      const record = earlier && earlier.size !== null ? earlier : await find(name.slice(0, -'.json'.length));
      if (record) records.set(name, record);
    }
    return records;
  }

  /** For a holder who is saving a file, and so may soon save another. */
  async function readAndRemember(holder: string): Promise<Records> {
    const records = await readRecords(holder);
    remembered.delete(holder);
    remembered.set(holder, records);
    const [stalest = ''] = remembered.keys();
    if (remembered.size > mostRemembered) remembered.delete(stalest);
    return records;
  }

  async function update(record: FileRecord): Promise<void> {
    const path = `${folderOf(record.id)}.json`;
    await writeFile(`${path}.new`, JSON.stringify(record), { mode: 0o600 });
    await rename(`${path}.new`, path);
  }

  /** The record goes last, so that a sweep that is cut short leaves no content without one. */
  async function remove(id: string): Promise<void> {
    await rm(folderOf(id), { recursive: true, force: true });
    await rm(`${folderOf(id)}.json`, { force: true });
  }

  return {
    async create(record, content) {
      await mkdir(folderOf(record.id), { recursive: true, mode: 0o700 });
      await update(record);
      await writeFile(pathOf(record), content, { mode: 0o600 });
    },
    async usage(holder) {
      const records = await readAndRemember(holder);
      let bytes = 0;
      for (const record of records.values())
        bytes += record.size ?? (await stat(pathOf(record)).catch(unlessMissing))?.size ?? 0;
      return { count: records.size, bytes };
    },
    async sweep(now, holder) {
      // A file manager leaves files of its own, such as `.DS_Store`, in the folders that it has shown.
      const holders = holder ? [holder] : (await namesIn(root)).filter((name) => !name.includes('.'));
      for (const each of holders) {
        const records = await (holder ? readAndRemember : readRecords)(each);
        for (const { id, expiresAt } of records.values()) if (expiresAt <= now) await remove(id);
      }
    },
    read: (record) => createReadStream(pathOf(record)),
    find,
    update,
    remove,
    pathOf,
  };
}
