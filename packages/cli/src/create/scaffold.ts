import { basename, join } from 'node:path';
import { readText, writeAtomically } from '../files/files.js';
import { readPlugin } from '../pack/read-plugin.js';
import { readManifest } from '../project/packages.js';
import { slugOf } from '../project/slug.js';
import { renderTemplates } from '../project/templates.js';
import type { Choices } from './choices.js';
import { projectManifest } from './manifest.js';
import { copyApi, copyDocuments, hasCommonJs } from './sources.js';
import { vendorInkwire } from './vendor.js';

/**
 * Writes the files of a new project that are the user's from then on. `commands` are shown in its README. Returns
 * what it left out of a copied folder.
 */
export function scaffold({ folder, from, api, template = 'default' }: Choices, commands: object): string[] {
  const documents = api ? undefined : from;
  // Hosts know a plugin, and name its tools, by its name.
  const plugin = documents ? readPlugin(documents).manifest : {};
  const name = slugOf(typeof plugin.name === 'string' ? plugin.name : basename(folder));
  const version = plugin.name === undefined ? {} : { version: String(plugin.version ?? '0.0.0') };
  const left = documents ? copyDocuments(documents, folder) : [];
  const source = documents ? readManifest(documents) : undefined;
  // Where no `type` is given, Node tells each script's kind by its syntax.
  const type = documents && source?.type !== 'module' && hasCommonJs(folder) ? source?.type : 'module';

  const layers = documents ? ['base'] : ['base', api ? 'openapi' : template];
  const values = { name, commands, isModule: type === 'module', api: from && api && copyApi(from, api, folder) };
  for (const [path, text] of layers.flatMap((layer) => [...renderTemplates(`projects/${layer}`, values)])) {
    const file = join(folder, path);
    const known = readText(file);
    if (known === undefined) writeAtomically(file, text);
    else if (/^\.(git|prettier)/.test(path) && !known.includes(text))
      writeAtomically(file, `${known.trimEnd()}\n${text}`);
  }
  const manifest = projectManifest(name, vendorInkwire(folder), { ...source, ...version, type });
  writeAtomically(join(folder, 'package.json'), `${JSON.stringify(manifest, undefined, 2)}\n`);
  return left;
}
