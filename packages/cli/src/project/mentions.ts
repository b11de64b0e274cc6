import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { isOutside, type ProjectFiles } from './project-files.js';

export const script = /\.([cm]?[jt]sx?|py|rb|pl|php|sh|bash|zsh|ps1)$/i;

const quotedName = /(\b(?:from|import|require|require_relative)\s*\(?\s*)?["'`]([\p{L}\p{N}_@./ -]{1,200})["'`]/gu;
const pythonImport = /^[ \t]*(?:from|import)[ \t]+\.?([\w.]+)/gm;
const endings = ['', '.ts', '.js', '.json', '.rb', '/index.ts', '/index.js'];

/** `by` is the file that has the path in it. */
export type Mention = { path: string; by: string };

/** The files and packages that `sources` import, at any depth, and the files whose paths they have in quotes. */
export function mentionsIn(
  project: ProjectFiles,
  sources: string[],
): Record<'imported' | 'quoted' | 'packages', Mention[]> {
  const [imported, quoted, packages]: [Mention[], Mention[], Mention[]] = [[], [], []];
  const all = new Set(sources);
  // A set's iterator also visits what is added on the way.
  for (const by of all) {
    if (project.kindOf(by) !== 'file') continue;
    const text = new TextDecoder().decode(project.read(by).data);
    const beside = (name: string): string => posix.join(posix.dirname(by), name);
    const follow = (names: string[]): void => {
      const path = names.map(beside).find((candidate) => project.kindOf(candidate) === 'file');
      if (path) imported.push({ path, by });
      if (path && script.test(path) && !path.startsWith('generated/')) all.add(path);
    };
    for (const [, imports, name = ''] of text.matchAll(quotedName)) {
      if (imports && /\.[cm]?[jt]sx?$/.test(by) && !name.startsWith('.')) {
        if (!isBuiltin(name)) packages.push({ path: name, by });
      } else if (imports) follow([...endings.map((ending) => name + ending), name.replace(/js(x?)$/, 'ts$1')]);
      else if (/[./]/.test(name) && /[^./ ]/.test(name)) {
        const path = [beside(name), posix.normalize(name)].find(
          (candidate) => !isOutside(candidate) && project.kindOf(candidate),
        );
        if (path) quoted.push({ path: path.replace(/\/$/, ''), by });
      }
    }
    for (const [, name = ''] of by.endsWith('.py') ? text.matchAll(pythonImport) : []) {
      follow(['.py', '/__init__.py'].map((ending) => name.replaceAll('.', '/') + ending));
    }
  }
  return { imported, quoted, packages };
}
