import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** As in Linux, which then reports a loop. */
const mostLinks = 40;

/** Where `path` leads, also if the file is yet to be written. */
function targetOf(path: string, followed = { links: 0 }): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
  }
  const folder = targetOf(dirname(path), followed);
  const file = join(folder, basename(path));
  try {
    // A write through a link to nothing creates its target.
    const target = resolve(folder, readlinkSync(file));
    return ++followed.links > mostLinks ? file : targetOf(target, followed);
  } catch {
    return file;
  }
}

/** The file that an absolute path opens. One in the project starts with `project`, which may itself be behind a link. */
export function followLinks(path: string, project: string): string {
  // On Windows, looking at such a path would contact another machine before the user has agreed.
  if (sep === '\\' && /^[\\/]{2}/.test(path)) return resolve(path);
  const [target, root] = [targetOf(path), targetOf(project)];
  return `${target}${sep}`.startsWith(root + sep) ? resolve(project + target.slice(root.length)) : target;
}
