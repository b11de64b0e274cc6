import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Change, Impact } from '@inkwire/compiler/diff';
import { digest } from '@inkwire/compiler/project';
import { ancestors, readText, relativePath, writeAtomically } from '../files/files.js';
import { readManifest } from '../project/packages.js';

const bumps = { breaking: 'major', addition: 'minor', wording: 'patch' } as const satisfies Record<Impact, string>;

/** `changes` is sorted with the most severe first. */
export function bumpFor(changes: Change[]): (typeof bumps)[Impact] | undefined {
  return changes[0] && bumps[changes[0].impact];
}

/** Where the project uses changesets, writes the changes since `commit` to one, and returns its path. */
export function writeChangeset(root: string, commit: string, changes: Change[]): string | undefined {
  const folder = ancestors(root)
    .map((parent) => join(parent, '.changeset'))
    .find((path) => existsSync(path));
  // The documents may lie in a subfolder of their package.
  const name = ancestors(root)
    .map((parent) => readManifest(parent))
    .find(Boolean)?.name;
  if (!folder || !name) return undefined;

  // The name has the base commit and a digest of the content, so a run replaces neither a changeset that the user has
  // edited nor one for another base.
  const fileFor = (text: string): string =>
    `${name.replace(/^@/, '').replace(/\W+/g, '-')}-${digest(commit + text).slice(0, 8)}.md`;
  const lines = changes.map(({ impact, subject, message }) => {
    return `- ${impact === 'breaking' ? '**Breaking:** ' : ''}${subject}: ${message}`;
  });
  const text = `---\n${JSON.stringify(name)}: ${bumpFor(changes)}\n---\n\n${lines.join('\n')}\n`;
  for (const file of readdirSync(folder).filter((entry) => entry.endsWith('.md') && entry !== fileFor(text))) {
    if (file === fileFor(readText(join(folder, file)) ?? '')) rmSync(join(folder, file));
  }
  if (changes.length === 0) return undefined;
  const path = join(folder, fileFor(text));
  if (!existsSync(path)) writeAtomically(path, text);
  return relativePath(root, path);
}
