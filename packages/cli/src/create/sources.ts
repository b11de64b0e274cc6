// The two things that `create --from` starts from.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { ApiDescription } from '@inkwire/compiler/openapi';
import { ancestors, readJson, readText, relativePath, writeAtomically } from '../files/files.js';
import { findCredential } from '../project/credentials.js';
import { documentPath } from '../project/document-path.js';
import { isPlugin, pluginFolder } from '../project/plugin-folder.js';
import { ProjectFiles } from '../project/project-files.js';

const madeAnew = /^(dist|generated|node_modules|\.git|package(-lock)?\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;
const publicDotfiles = ['.gitignore', '.gitattributes', '.env.example', '.claude-plugin/plugin.json'];

export function hasDocuments(folder: string): boolean {
  return isPlugin(folder) || (existsSync(folder) && readdirSync(folder).some((name) => documentPath.test(name)));
}

/**
 * Copies a folder of documents with all that its handlers may import, but nothing that may be private. Returns what it
 * left out for that reason.
 */
export function copyDocuments(source: string, root: string): string[] {
  const real = realpathSync(source);
  const project = new ProjectFiles(real, relativePath(real, realpathSync(root)));
  // Beside its documents, a host's own folder such as `.claude` has logins and the record of every conversation.
  const isHosts = basename(source).startsWith('.');
  const isWanted = (path: string): boolean =>
    (!isHosts || documentPath.test(path)) && !project.whyBanned(path) && !project.whyLocal(path, true);
  const files = project.allFiles().filter((path) => !madeAnew.test(path) && project.kindOf(path) === 'file');
  const dotfiles = isHosts ? [] : publicDotfiles.filter((path) => project.kindOf(path) === 'file');
  const ofPlugin =
    !isHosts && isPlugin(real) ? pluginFolder(real, project).kept.filter((path) => /(^|\/)\./.test(path)) : [];
  const hasCredential = (path: string): boolean =>
    path.endsWith('.npmrc') || (path.endsWith('.json') && findCredential(readJson(join(real, path))) !== undefined);
  const copied = new Set([...files.filter(isWanted), ...dotfiles, ...ofPlugin.filter((path) => !hasCredential(path))]);
  for (const path of copied) {
    const { data, executable } = project.read(path);
    writeAtomically(join(root, path), data, { mode: executable ? 0o777 : 0o666 });
  }
  const tops = new Set([...copied].map((path) => path.split('/')[0]));
  const whole = readdirSync(source).filter(
    (name) => !tops.has(name) && !madeAnew.test(name) && join(source, name) !== root,
  );
  return [...whole, ...files.filter((path) => !copied.has(path) && tops.has(path.split('/')[0]))].sort();
}

/** Copies an OpenAPI file, and those that it is split over, to openapi/. Returns what the template needs. */
export function copyApi(file: string, api: ApiDescription, root: string): object {
  const sources = api.files.map((path) => resolve(file, '..', path));
  const holdsAll = (folder: string): boolean => sources.every((path) => !relativePath(folder, path).startsWith('../'));
  const top = ancestors(dirname(file)).find(holdsAll) ?? dirname(file);
  const copyOf = (source: string): string => `./openapi/${relativePath(top, source)}`;
  for (const source of sources) writeAtomically(join(root, copyOf(source)), readFileSync(source));
  const address = api.baseUrl ? [] : [{ variable: 'API_URL', description: 'Where the API is.' }];
  return { ...api, file: copyOf(file), variables: [...address, ...api.schemes] };
}

/** Whether a copied folder has `.js` files that `"type": "module"` would stop from running. */
export function hasCommonJs(root: string): boolean {
  const commonJs = /\brequire\(|\bmodule\.exports\b|^\s*exports\.|\b__(?:dir|file)name\b/m;
  const scripts = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.js'));
  return scripts.some((path) => commonJs.test(readText(join(root, path)) ?? ''));
}
