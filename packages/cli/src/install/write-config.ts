import { Failure } from '../ui/command.js';
import { plain } from '../ui/print.js';
import { editFile } from './edit-file.js';
import { Taken } from './entry.js';
import { Unreadable } from './format.js';

/** Edits a host's file for the server `name`, and words its faults for the user. Returns whether it changed. */
export async function writeConfig(
  file: string,
  mode: number,
  name: string,
  edit: (text: string) => string,
): Promise<boolean> {
  try {
    return await editFile(file, mode, edit);
  } catch (error) {
    if (error instanceof Taken) {
      const remedy = 'Give yours another `name` in server.md, or remove that entry, and run this again.';
      throw new Failure(plain(`In ${file}, \`${name}\` is ${error.message}, so the file is left as it is. ${remedy}`));
    }
    if (!(error instanceof Unreadable)) throw error;
    throw new Failure(`${file} ${error.message}, so it is left as it is. Correct that, and run this again.`);
  }
}
