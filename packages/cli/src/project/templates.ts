import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@inkwire/compiler/project';
import Handlebars from 'handlebars';
import { relativePath } from '../files/files.js';

/**
 * The files of a folder below templates/, by path. Those that end in `.hbs` are rendered and lose the ending; the rest
 * stay as they are. A leading `_` stands for a dot, since npm leaves some dotfiles out of a package.
 */
export function renderTemplates(folder: string, values: object): Map<string, string> {
  const source = join(packageRoot, 'templates', folder);
  const helpers = {
    json: (value: unknown): string => JSON.stringify(value),
    ne: (a: unknown, b: unknown): boolean => a !== b,
  };
  const files = new Map<string, string>();
  for (const name of readdirSync(source, { recursive: true, encoding: 'utf8' }).sort()) {
    const file = join(source, name);
    if (!statSync(file).isFile()) continue;
    const text = readFileSync(file, 'utf8');
    const path = relativePath(source, file).replace(/(?<=^|\/)_/g, '.');
    if (path.endsWith('.hbs'))
      files.set(path.slice(0, -4), Handlebars.compile(text, { noEscape: true })(values, { helpers }));
    else files.set(path, text);
  }
  return files;
}
