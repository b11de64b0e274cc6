import { join } from 'node:path';
import ignore from 'ignore';
import { ancestors, relativePath } from '../base/paths.js';
import { diskHost } from '../host/disk.js';
import { type CompilerHost, kindAt, textAt } from '../host/host.js';

/** Git ignores case by default on macOS and Windows. */
const ignorecase = process.platform !== 'linux';

/**
 * Tells whether a path from `root` is ignored by a `.gitignore`: the project's, one below it, or its repository's.
 * `onRead` hears of each such file that was looked for.
 */
export function gitIgnored(
  root: string,
  onRead?: (path: string) => void,
  host: CompilerHost = diskHost,
): (path: string) => boolean {
  const rules = new Map<string, ignore.Ignore | undefined>();
  const rulesOf = (folder: string): ignore.Ignore | undefined => {
    if (!rules.has(folder)) {
      const file = join(folder, '.gitignore');
      onRead?.(relativePath(root, file));
      const text = textAt(host, file);
      rules.set(folder, text === undefined ? undefined : ignore({ ignorecase }).add(text));
    }
    return rules.get(folder);
  };
  /** The nearest file that has a rule for `path` decides. */
  const ignores = (top: string, path: string, slash = ''): boolean => {
    const folders = ancestors(path)
      .slice(1)
      .filter((folder) => folder.length >= top.length);
    const verdicts = folders.flatMap((folder) => rulesOf(folder)?.test(relativePath(folder, path) + slash) ?? []);
    return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
  };
  const repository = ancestors(root).find((folder) => kindAt(host, join(folder, '.git'))) ?? root;
  // A repository that ignores the whole project says nothing about its files.
  const top = repository !== root && ignores(repository, root, '/') ? root : repository;
  return (path) => ignores(top, join(root, path));
}
