import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';

/** Folders on the PATH that last only as long as a shell or a script. */
const shortLived = /fnm_multishells|node_modules|[\\/](xfs-|yarn--)/;

/**
 * A full path to this Node, since a desktop program lacks the shell's PATH. A link such as Homebrew's is preferred to
 * the file behind it, which is gone after an upgrade.
 */
export function nodePath(): string {
  const links = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !shortLived.test(folder))
    .map((folder) => join(folder, basename(process.execPath)));
  return links.find((link) => existsSync(link) && realpathSync(link) === process.execPath) ?? process.execPath;
}
