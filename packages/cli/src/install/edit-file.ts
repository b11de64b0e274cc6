import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { moveOver } from '../files/files.js';
import { removeAll, withFolderLock } from '../write/folder-lock.js';
import { Unreadable } from './format.js';

/** The file that `path` leads to, which need not exist. A loop of links throws. */
function targetOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** Nothing if the edit changes nothing. */
function editedText(file: string, edit: (text: string) => string): string | undefined {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Unreadable('is not saved as UTF-8');
  const whole = bytes.toString();
  const mark = whole.startsWith('\ufeff') ? '\ufeff' : '';
  const edited = mark + edit(whole.slice(mark.length));
  return edited === whole ? undefined : edited;
}

/**
 * Replaces a file's text in one step, and keeps its byte order mark, mode and owner, and any link to it. A file that
 * is missing has no text, and is made with `mode`. Returns whether it changed.
 */
export async function editFile(path: string, mode: number, edit: (text: string) => string): Promise<boolean> {
  const file = targetOf(path);
  // An exception under the lock leaves its claim in the folder, so a file that must be refused is refused first.
  if (editedText(file, edit) === undefined) return false;
  // A rename would get past a file's protection.
  if (existsSync(file)) accessSync(file, constants.W_OK);
  return withFolderLock(dirname(file), ({ temporary, abandoned }) => {
    removeAll(abandoned);
    const edited = editedText(file, edit);
    if (edited === undefined) return false;
    const old = statSync(file, { throwIfNoEntry: false });
    writeFileSync(temporary, edited, { mode: old ? 0o600 : mode, flush: true });
    if (old) {
      const made = statSync(temporary);
      if (made.uid !== old.uid || made.gid !== old.gid) chownSync(temporary, old.uid, old.gid);
      chmodSync(temporary, old.mode);
    }
    moveOver(temporary, file);
    return true;
  });
}
