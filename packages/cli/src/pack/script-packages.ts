// A script that a document starts is not bundled, so the packages that it imports are packed beside it.
import { realpathSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { findPackage, packageName } from '@inkwire/compiler/project';
import { carriedFiles, isNative } from '../build/native.js';
import { isInPackage, relativePath } from '../files/files.js';
import type { Mention } from '../project/mentions.js';
import { isOutside, type PackedFiles, packedFile } from '../project/project-files.js';
import { Failure } from '../ui/command.js';
import type { Source } from './target.js';

/** The files of the packages that `imports` name and of their dependencies, by path from the project's folder. */
export function scriptPackages(root: string, imports: Mention[], note: Source['note']): PackedFiles {
  // A script's own folder may have a node_modules with other versions than the project's.
  const byOwner = new Map<string, Map<string, string>>();
  for (const { path, by } of imports) {
    const name = packageName(path);
    const found = findPackage(name, dirname(join(root, by)));
    if (!found) {
      note(`${by} imports the package \`${name}\`, which is not installed, and so is not packed.`);
      continue;
    }
    const installedIn = relativePath(root, found.folder.slice(0, -`node_modules/${name}`.length));
    const owner = isOutside(installedIn) ? '' : installedIn;
    byOwner.set(owner, (byOwner.get(owner) ?? new Map()).set(name, realpathSync(found.folder)));
  }

  const files: PackedFiles = new Map();
  for (const [owner, packages] of byOwner) {
    for (const [path, file] of carriedFiles(packages)) {
      const [, name] = /(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(path) ?? [];
      if (name) refuseUnportable(name, dirname(file));
      files.set(posix.join(owner, path), packedFile(file));
    }
  }
  return files;
}

function refuseUnportable(name: string, folder: string): void {
  const needs = `A script that a document starts needs the package \`${name}\``;
  if (!isInPackage(folder)) {
    const remedy = 'Make the script one file with a bundler, or move its work into a handler.';
    throw new Failure(`${needs}, which is linked from ${folder} and may hold private files. ${remedy}`);
  }
  if (isNative(folder)) {
    const remedy = 'Move its work into a handler, or start a published package as in `[npx, -y, name@1.2.3]`.';
    throw new Failure(`${needs}, whose native add-on runs only on this kind of machine. ${remedy}`);
  }
}
