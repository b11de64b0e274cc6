import { join } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { actionShapes } from '../check/actions/action.js';
import { serverShape } from '../check/server.js';
import { toolShape } from '../check/tool-shape.js';
import { hookShape } from '../content/hook-shape.js';
import { readLoosely } from '../content/loose-document.js';
import { promptShape, resourceShape } from '../content/shapes.js';
import { type CompilerHost, kindAt, textAt } from '../host/host.js';
import type { JsonSchema } from '../model/schema.js';
import type { ServerModel } from '../model/server.js';
import type { RunnableModel } from '../model/tool.js';
import { isMarkdownDocument } from '../read/names.js';
import { propertiesOf } from '../schema/json.js';
import { lockPath } from '../sdk/lock.js';

/** The folders of a project, with the shape of the front matter that is Inkwire's there. */
const folders = new Map<string, JsonSchema | undefined>([
  ['tools', toolShape],
  ['prompts', promptShape],
  ['resources', resourceShape],
  ['hooks', hookShape],
  ...['commands', 'agents', 'rules', 'skills', 'partials'].map((name) => [name, undefined] as const),
]);

const isServer = (path: string): boolean => path.toLowerCase() === 'server.md';
const topOf = (path: string): string => path.slice(0, Math.max(path.indexOf('/'), 0));

/** Whether a path in a project is one of its documents. */
export function isDocument(path: string): boolean {
  return isServer(path) || (folders.has(topOf(path)) && isMarkdownDocument(path));
}

export function shapeOf(path: string): JsonSchema | undefined {
  return isServer(path) ? serverShape : folders.get(topOf(path));
}

/** Whether the compiler may take the body of the document at `path` for a template. */
export function mayHaveTemplates(path: string): boolean {
  return !isServer(path) && topOf(path) !== 'skills';
}

/** A text as the compiler reads it. Lines and columns stay as they are, but for a byte order mark. */
export function sourceOf(path: string, text: string): SourceFile {
  return { path, text: text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n') };
}

export function readSource(root: string, path: string, host: CompilerHost): SourceFile | undefined {
  const text = textAt(host, join(root, path));
  return text === undefined ? undefined : sourceOf(path, text);
}

/** Inkwire's keys that a site's pages have too. */
const commonKeys = ['name', 'auth', 'env', 'files', 'routes', 'setup', 'steps'];

/** Whether `file` has one of `signs`. One that pages have too counts only where no key is foreign to `shape`. */
function isWrittenFor(shape: JsonSchema, signs: string[], file: SourceFile | undefined): boolean {
  const keys = file ? [...readLoosely(file).values.keys()] : [];
  const hasForeignKey = keys.some((key) => !Object.hasOwn(propertiesOf(shape), key));
  return keys.some((key) => signs.includes(key) && !(hasForeignKey && commonKeys.includes(key)));
}

/**
 * Whether `root` is an Inkwire project, given its document at `path`. Any site may have a `server.md` or a folder
 * `tools`, so a key or a file must be there that only Inkwire has.
 */
export function isProject(root: string, path: string, host: CompilerHost): boolean {
  const serverKeys = Object.keys(propertiesOf(serverShape)).filter(
    (key) => !['title', 'description', 'version'].includes(key),
  );
  const toolKeys = ['input', 'inputSchema', 'operation', ...Object.keys(actionShapes)].filter((key) => key !== 'tool');
  return (
    kindAt(host, join(root, lockPath)) === 'file' ||
    /"inkwire"\s*:/.test(textAt(host, join(root, 'package.json')) ?? '') ||
    isWrittenFor(serverShape, serverKeys, readSource(root, 'server.md', host)) ||
    (topOf(path) === 'tools' && isWrittenFor(toolShape, toolKeys, readSource(root, path, host)))
  );
}

/** What the document at `path` compiled to. */
export function runnableOf(path: string, model: ServerModel): RunnableModel | undefined {
  const content = [...model.prompts, ...model.resources, ...model.resourceTemplates];
  const runnables = [...model.tools, ...content.flatMap((item) => ('runnable' in item ? item.runnable : []))];
  return runnables.find(({ place }) => place.file.path === path);
}
