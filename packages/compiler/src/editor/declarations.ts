import type { KeyPath, SourceFile } from '../base/source.js';
import { isRecord, listOf } from '../base/values.js';
import { propertiesOf } from '../schema/json.js';
import { isJsonSchema } from '../schema/picoschema.js';
import {
  entriesBelow,
  entryAt,
  frontMatterOf,
  holds,
  patternOf,
  type TextRange,
  textRangeOf,
  valueAt,
} from './front-matter.js';

/** Where front matter writes the name of something that templates can read. */
export interface Occurrence extends TextRange {
  name: string;
  /** As templates name it, such as `output.orders[].id`. */
  path: string;
  /** Otherwise it is a use, in an example or a list of required fields. */
  isDeclaration: boolean;
}

/** The fields, steps and variables that a document declares, and their uses outside of templates. */
export function occurrencesIn(file: SourceFile): Occurrence[] {
  const frontMatter = frontMatterOf(file) ?? {};
  const found: Occurrence[] = [];

  function add(name: string, parent: string, keys: KeyPath, onKey: boolean, isDeclaration: boolean): void {
    const written = textRangeOf({ file, keys, onKey });
    const index = file.text.slice(written.start, written.end).indexOf(name);
    const start = written.start + index;
    if (index >= 0) found.push({ name, path: `${parent}.${name}`, start, end: start + name.length, isDeclaration });
  }

  function inJsonSchema(path: string, keys: KeyPath): void {
    const schema = valueAt(frontMatter, keys);
    if (!isRecord(schema)) return;
    for (const name of Object.keys(propertiesOf(schema))) {
      add(name, path, [...keys, 'properties', name], true, true);
      inJsonSchema(`${path}.${name}`, [...keys, 'properties', name]);
    }
    for (const [index, name] of listOf(schema.required).entries()) {
      add(String(name), path, [...keys, 'required', index], false, false);
    }
    inJsonSchema(`${path}[]`, [...keys, 'items']);
  }

  function inFields(path: string, keys: KeyPath): void {
    const fields = valueAt(frontMatter, keys);
    if (isJsonSchema(fields)) inJsonSchema(path, keys);
    else if (isRecord(fields)) {
      for (const key of Object.keys(fields)) {
        const name = key.split(/[?(]/)[0]?.trim();
        if (!name) continue;
        add(name, path, [...keys, key], true, true);
        const suffix = /\(\s*(array|object)/.exec(key)?.[1];
        (suffix ? inFields : inJsonSchema)(`${path}.${name}${suffix === 'array' ? '[]' : ''}`, [...keys, key]);
      }
    }
  }

  function inData(path: string, keys: KeyPath): void {
    for (const entry of entriesBelow(valueAt(frontMatter, keys))) {
      const name = entry.keys.at(-1);
      const parent = entry.keys.slice(0, -1).map((key) => (typeof key === 'number' ? '[]' : `.${key}`));
      if (typeof name === 'string') add(name, path + parent.join(''), [...keys, ...entry.keys], true, false);
    }
  }

  for (const role of ['input', 'output']) {
    inFields(role, [role]);
    inJsonSchema(role, [`${role}Schema`]);
  }
  const steps = listOf(frontMatter.steps).map((step) => valueAt(step, ['id']));
  for (const [index, id] of steps.entries()) {
    if (typeof id !== 'string') continue;
    add(id, 'steps', ['steps', index, 'id'], false, true);
    inFields(`steps.${id}`, ['steps', index, 'output']);
    inFields(`steps.${id}`, ['steps', index, 'ask', 'fields']);
  }
  for (const index of listOf(frontMatter.examples).keys()) {
    inData('input', ['examples', index, 'input']);
    inData(steps.length > 0 ? 'steps' : 'output', ['examples', index, 'given']);
    inData('output', ['examples', index, 'expect', 'output']);
  }
  for (const root of ['env', 'connections']) {
    const declared = frontMatter[root];
    for (const name of isRecord(declared) ? Object.keys(declared) : []) add(name, root, [root, name], true, true);
  }
  for (const { keys, value } of entriesBelow({ auth: frontMatter.auth, openapi: frontMatter.openapi })) {
    const root = rootNamedAt(keys);
    if (root && typeof value === 'string') add(value.replace(/^\{\{\s*env\.|\s*\}\}$/g, ''), root, keys, false, false);
  }
  return found;
}

/** Where the value at `keys` of `server.md` is the bare name of a variable or a connection: the key that declares it. */
export function rootNamedAt(keys: KeyPath): 'env' | 'connections' | undefined {
  if (patternOf(keys) === 'auth.keys') return 'env';
  if (patternOf(keys.slice(0, 2)) !== 'openapi.credentials' || keys.length < 3) return undefined;
  const part = patternOf(keys.slice(3));
  if (part === 'connection') return 'connections';
  return /^(username|password|clientId|clientSecret)?$/.test(part) ? 'env' : undefined;
}

/** The `params` of the action, if `keys` lead to one of its queries. */
export function paramsBeside(frontMatter: unknown, keys: KeyPath): string[] | undefined {
  if (!/^(steps\.\*\.)?sql\.query(\.\*)?$/.test(patternOf(keys))) return undefined;
  const params = valueAt(frontMatter, [...keys.slice(0, keys.indexOf('query')), 'params']);
  return isRecord(params) ? Object.keys(params) : [];
}

/** What front matter names at `offset`. That may also be a field of the input, as a query's `:name`. */
export function occurrenceAt(file: SourceFile, offset: number): Occurrence | undefined {
  const occurrence = occurrencesIn(file).find((found) => holds(found, offset));
  if (occurrence) return occurrence;
  const entry = entryAt(file, offset);
  const params = entry && paramsBeside(frontMatterOf(file), entry.keys);
  if (!entry || !params) return undefined;
  const query = file.text.slice(entry.start, entry.end);
  for (const { 0: name, index } of query.matchAll(/(?<=(?<!:):)[\p{L}_][\p{L}\d_]*/gu)) {
    const range = { start: entry.start + index, end: entry.start + index + name.length };
    if (holds(range, offset) && !params.includes(name))
      return { ...range, name, path: `input.${name}`, isDeclaration: false };
  }
  return undefined;
}

/** The document that declares `path`, for a template of `owner`. */
export function declarerOf(path: string, owner: string): string {
  return /^(env|connections)\./.test(path) ? 'server.md' : owner;
}
