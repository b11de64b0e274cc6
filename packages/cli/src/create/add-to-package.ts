// What `init` changes in a package that is already there.
import { existsSync, realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { clientPackage, runtimePackages, serverPackage, testPackages } from '@inkwire/compiler/project';
import { readText, relativePath, writeAtomically } from '../files/files.js';
import { hasCopiedRuntime, hasOwnRuntime } from '../project/installed-runtime.js';
import { declaredPackages, type Manifest, packageFolder } from '../project/packages.js';
import { slugOf } from '../project/slug.js';
import { renderTemplates } from '../project/templates.js';
import { withValue } from './edit-json.js';
import { unusedDrivers } from './unused-drivers.js';
import { vendorInkwire } from './vendor.js';

export interface Target {
  /** The folder of the package.json. */
  home: string;
  manifest: Manifest;
  /** The folder of the documents: the same, or one below it. */
  root: string;
}

const vendored = /^file:(?:\.\/)?(vendor\/inkwire-[\w.-]+\.tgz)$/;

/** Makes Inkwire and the SDK dependencies. Every version that the user has chosen for another package stays. */
export function addDependencies({ home, manifest, root }: Target): { added: string[]; removed: string[] } {
  const declared = declaredPackages(manifest);
  const installed = declared.inkwire && packageFolder('inkwire', home);
  const inkwire = installed && hasOwnRuntime(installed) ? declared.inkwire : vendorInkwire(home);
  // The SDK's packages are released together.
  const sdk = declared[serverPackage] ?? declared[clientPackage];
  const lacking = (packages: Record<string, string>): [string, string][] =>
    Object.entries(packages)
      .filter(([name]) => !declared[name])
      .map(([name, range]) => [
        name,
        name.startsWith('@modelcontextprotocol/') && sdk?.match(/^[~^]?\d/) ? sdk : range,
      ]);
  const [needed, forTests] = [lacking(runtimePackages), lacking(testPackages)];
  const removed = hasCopiedRuntime(root) ? unusedDrivers(home, manifest) : [];

  const file = realpathSync(join(home, 'package.json'));
  let text = readText(file) ?? '';
  const set = (group: keyof Manifest, name: string, range: string | undefined): void => {
    // A new group goes last, and a new name to its place in the alphabet.
    text = withValue(text, [group, name], range, { sorted: group in JSON.parse(text.trimStart()) });
  };
  for (const group of ['dependencies', 'devDependencies'] as const) {
    for (const name of group === 'dependencies' ? removed : [...removed, 'inkwire']) {
      if (manifest[group]?.[name]) set(group, name, undefined);
    }
  }
  set('dependencies', 'inkwire', inkwire);
  for (const [name, range] of needed) set('dependencies', name, range);
  for (const [name, range] of forTests) set('devDependencies', name, range);
  writeAtomically(file, text);

  const replaced = inkwire !== declared.inkwire && vendored.exec(declared.inkwire ?? '')?.[1];
  if (replaced) rmSync(join(home, replaced), { force: true });
  const added = [...needed, ...forTests].map(([name]) => name);
  return { added: manifest.dependencies?.inkwire === inkwire ? added : ['inkwire', ...added], removed };
}

/** Keeps Git and Prettier away from what is not theirs. A line that is there already is not repeated. */
export function addIgnoreFiles({ home, root }: Target): void {
  const files = renderTemplates('projects/base', { prefix: root === home ? '' : `${relativePath(home, root)}/` });
  for (const name of ['.gitignore', '.gitattributes']) {
    if (!existsSync(join(root, name))) writeAtomically(join(root, name), files.get(name) ?? '');
  }
  const file = join(home, '.prettierignore');
  const known = readText(file);
  const lines = known?.split(/\r?\n/) ?? [];
  const fresh = (files.get('.prettierignore') ?? '').split('\n').filter((line) => line && !lines.includes(line));
  if (fresh.length === 0) return;
  writeAtomically(
    known === undefined ? file : realpathSync(file),
    `${[known?.trimEnd(), ...fresh].filter(Boolean).join('\n')}\n`,
  );
}

/** Gives a folder with no documents a first tool. */
export function addFirstDocuments({ home, manifest, root }: Target): void {
  const name = slugOf(basename(manifest.name ?? home));
  for (const [path, text] of renderTemplates('projects/init', { name })) {
    if (!existsSync(join(root, path))) writeAtomically(join(root, path), text);
  }
}
