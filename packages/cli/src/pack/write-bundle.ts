import { hash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isBelow, readJson, removeBelow, writeAtomically } from '../files/files.js';
import { bundleRecord as recordName } from '../project/plugin-folder.js';
import { Failure } from '../ui/command.js';
import { type FolderLock, removeAll, withFolderLock } from '../write/folder-lock.js';
import { jsonFile, type PackedFiles, sorted } from './target.js';
import { listed } from './texts.js';

const version = 1;

/** Each digest that a file may have as we left it, by path. While a pack is under way, a file has two. */
type Digests = Map<string, string[]>;

const digestOf = (data: Uint8Array): string => hash('sha256', data).slice(0, 16);

function readRecord(path: string): Digests | Failure {
  if (!lstatSync(path, { throwIfNoEntry: false })) return new Map();
  const record = readJson<{ version?: number; files?: object }>(path);
  if (record?.version === version) {
    return new Map(Object.entries(record.files ?? {}).filter(([, digests]) => Array.isArray(digests)));
  }
  const fault = Number(record?.version) > version ? 'was written by a newer Inkwire' : 'is damaged';
  return new Failure(`${path} ${fault}. Remove the bundle, or choose another folder with \`--out\`.`);
}

/** The digest of the file at `path`. A link or a folder there, or anything but a folder on the way, is `other`. */
function occupant(folder: string, path: string): string | undefined {
  const [name = '', ...below] = path.split('/');
  const place = join(folder, name);
  const stats = lstatSync(place, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (below.length > 0) return stats.isDirectory() ? occupant(place, below.join('/')) : 'other';
  return stats.isFile() ? digestOf(readFileSync(place)) : 'other';
}

function isExecutable(file: string): boolean {
  return (lstatSync(file).mode & 0o100) > 0;
}

/**
 * The record is widened before the first file changes and narrowed after the last, so whenever we are killed the next
 * run knows what is ours. A refusal is returned, since an exception would leave the lock's claim in the folder.
 */
function write(folder: string, files: PackedFiles, { temporary, abandoned }: FolderLock): Failure | undefined {
  const old = readRecord(join(folder, recordName));
  if (old instanceof Failure) return old;
  // Where case does not count, a file that is renamed in case alone is still there under its old name.
  const known = new Map([...old].map(([path, digests]) => [path.toLowerCase(), digests]));
  const isOurs = (path: string, found = ''): boolean =>
    (old.get(path) ?? known.get(path.toLowerCase()))?.includes(found) ?? false;
  const plan = sorted(files).map(([path, file]) => ({
    path,
    file,
    wanted: digestOf(file.data),
    found: occupant(folder, path),
  }));
  const foreign = plan.filter(({ path, wanted, found }) => found && found !== wanted && !isOurs(path, found));
  if (foreign.length > 0) {
    const fault = `${folder} has files that \`inkwire pack\` did not write, or that were edited since`;
    return new Failure(
      `${fault}: ${listed(foreign.map(({ path }) => path))}. Move them, or choose another folder with \`--out\`.`,
    );
  }

  // A file that was there before us stays its owner's, even if it is just what we would write.
  const ours = plan.filter(({ path, found }) => !found || known.has(path.toLowerCase()));
  const record = (entries: [string, string[]][]): void =>
    writeAtomically(join(folder, recordName), jsonFile({ version, files: Object.fromEntries(entries) }).data, {
      temporary,
    });
  record([...old, ...ours.map(({ path, wanted, found }): [string, string[]] => [path, [wanted, found ?? wanted]])]);
  const stale = [...old.keys()].filter((path) => !files.has(path) && isBelow(folder, join(folder, path)));
  for (const path of stale) if (isOurs(path, occupant(folder, path))) removeBelow(folder, join(folder, path));
  for (const { path, file, wanted, found } of ours) {
    const { data, executable = false } = file;
    // A stale file may have been this one, under its old name.
    const isSame = found === wanted && stale.length === 0 && isExecutable(join(folder, path)) === executable;
    if (!isSame) writeAtomically(join(folder, path), data, { temporary, mode: executable ? 0o777 : 0o666 });
  }
  record(ours.map(({ path, wanted }) => [path, [wanted]]));
  removeAll(abandoned);
  return undefined;
}

/** Makes `folder` hold `files`, and touches nothing that an earlier pack did not write. */
export async function writeBundle(folder: string, files: PackedFiles): Promise<void> {
  const refusal = await withFolderLock(folder, (folderLock) => write(folder, files, folderLock));
  if (refusal) throw refusal;
}
