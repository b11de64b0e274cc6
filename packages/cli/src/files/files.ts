import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, sep } from 'node:path';
import { ancestors } from '@inkwire/compiler/project';

export { ancestors, relativePath } from '@inkwire/compiler/project';

/** A file's text, or nothing where there is no file. */
export function readText(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : undefined;
}

/** A JSON file that we can do without: nothing if it is absent or broken. */
export function readJson<Value>(path: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, '')) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Readers see the old content or the new, whenever we are killed. `temporary` must be on the same file system. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { temporary = `${path}.${process.pid}.tmp`, ...options }: { temporary?: string; mode?: number; flush?: boolean } = {},
): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, content, options);
  moveOver(temporary, path);
}

/** Windows refuses to replace a file while another program has it open, as editors and virus scanners briefly do. */
const busyCodes = ['EPERM', 'EACCES', 'EBUSY'];
const retryDelaysMs = [10, 20, 40, 80, 160, 320, 640, 1280];

/** Renames `from` to `to`, in place of any file that is there. */
export function moveOver(from: string, to: string): void {
  for (const delay of process.platform === 'win32' ? retryDelaysMs : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!busyCodes.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
  }
  renameSync(from, to);
}

/** Whether `path` belongs to an installed package. */
export function isInPackage(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

/** Whether `path` is a file that really lies in `folder`. A path from a stored list could lead anywhere, by `..` or a link. */
export function isBelow(folder: string, path: string): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  return (realpathSync(dirname(path)) + sep).startsWith(realpathSync(folder) + sep);
}

/** Removes a file of `folder`, and the subfolders that this leaves empty. */
export function removeBelow(folder: string, path: string): void {
  if (!isBelow(folder, path)) return;
  const top = realpathSync(folder);
  rmSync(path);
  for (const parent of ancestors(realpathSync(dirname(path)))) {
    if (parent === top || readdirSync(parent).length > 0) return;
    rmdirSync(parent);
  }
}
