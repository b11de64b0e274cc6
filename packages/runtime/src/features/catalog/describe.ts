// `describe_operation`: what a tool's listing leaves out, a part at a time.

import { ToolError } from '../../core/errors.js';
import { isRecord, listOf, propertiesOf } from '../../core/schema/subschemas.js';
import type { JsonSchema, Tool } from '../../core/tool.js';
import { fitSchema } from './listing/fit-schema.js';
import { resolve } from './listing/resolve.js';
import { firstSentences } from './listing/sentences.js';

export interface DescribeInput {
  name: string;
  path?: string;
  offset?: number;
}

/** Characters of one tool in a list, and of one answer of `describe_operation`. */
export const listingBudget = 8000;
/** Kept for `incomplete` and `next`. */
const pointersSize = 700;
const mostSchemasSearched = 5000;

/** The schema, and those of its items, its alternatives and the values of its free keys: all that the same path names. */
function formsOf(schemas: unknown[], root: JsonSchema): JsonSchema[] {
  const written = new Set(schemas);
  const forms: JsonSchema[] = [];
  for (const entry of written) {
    const { schema } = resolve(entry, root);
    if (forms.push(schema) >= mostSchemasSearched) break;
    const below = [schema.items, schema.additionalProperties, ...listOf(schema.anyOf), ...listOf(schema.prefixItems)];
    for (const inner of below) if (isRecord(inner)) written.add(inner);
  }
  return forms;
}

/** Takes `a.b`, `a[].b` and a JSON Pointer. A field's name may have dots of its own. */
function schemaAt(root: JsonSchema, path: string): unknown {
  let keys = path
    .replace(/\[[\d*]*\]/g, '')
    .replace(/^[#$]?[./]/, '')
    .split(path.match(/^#?\//) ? '/' : '.')
    .filter(Boolean);
  let schemas: unknown[] = [root];
  while (keys.length > 0) {
    const fields = formsOf(schemas, root).flatMap((form) => Object.entries(propertiesOf(form)));
    const length =
      keys.findLastIndex((_key, index) => fields.some(([name]) => name === keys.slice(0, index + 1).join('.'))) + 1;
    const wanted = keys.slice(0, length).join('.');
    if (length > 0) schemas = fields.filter(([name]) => name === wanted).map(([, field]) => field);
    else if (!/^(properties|items|anyOf|inputSchema|arguments|\d+|\*)$/.test(keys[0] ?? '')) {
      const names = [...new Set(fields.map(([name]) => name))];
      const known =
        names.length > 0 ? `The fields there are: ${names.slice(0, 100).join(', ')}.` : 'There are no fields there.';
      throw new ToolError(`There is no field ${JSON.stringify(keys[0])} on that path. ${known}`, { reason: 'invalid' });
    }
    keys = keys.slice(Math.max(length, 1));
  }
  const distinct = [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()];
  return distinct.length === 1 ? distinct[0] : { anyOf: distinct };
}

/** The schema with a stretch of its fields, alternatives or values, from `offset` on, of which all can be shown. */
function pageOf(written: unknown, root: JsonSchema, offset: number, size: number): { page: JsonSchema; next?: number } {
  const { schema } = resolve(written, root);
  if (isRecord(schema.items) && size > 0) {
    const { page, next } = pageOf(resolve(schema.items, root).schema.items ? {} : schema.items, root, offset, size);
    return { page: next === undefined && offset === 0 ? schema : { ...schema, items: page }, next };
  }
  const fields = Object.entries(propertiesOf(schema));
  const [keyword, entries] =
    fields.length > 0
      ? ['properties', fields]
      : schema.anyOf
        ? ['anyOf', listOf(schema.anyOf)]
        : ['enum', listOf(schema.enum)];
  const costOf = (entry: unknown): number => {
    if (keyword === 'enum') return JSON.stringify(entry).length + 2;
    if (keyword === 'properties') return 2 * String((entry as unknown[])[0]).length + 40;
    return 50 + 40 * Object.keys(propertiesOf(resolve(entry, root).schema)).length;
  };
  let used = 0;
  const shown = entries.slice(offset).filter((entry, index) => {
    used += costOf(entry);
    return index === 0 || used <= size;
  });
  if (shown.length === entries.length) return { page: schema };
  const next = offset + shown.length < entries.length ? offset + shown.length : undefined;
  const part = keyword === 'properties' ? Object.fromEntries(shown as [string, unknown][]) : shown;
  return { page: { ...schema, [keyword]: part, additionalProperties: undefined }, next };
}

/** At most `size` characters as JSON. */
export function describeOperation(tool: Tool, { path = '', offset = 0 }: DescribeInput, size: number): object {
  const { name, meta, annotations, scopes, input } = tool;
  const description = firstSentences(tool.details ?? tool.description ?? '', Math.floor(size / 2)).slice(
    0,
    Math.floor(size / 2) + 2,
  );
  const head =
    path || offset
      ? { name, path }
      : { name, route: meta?.route, description: description || undefined, annotations, scopes };
  const pointers = Math.min(pointersSize, size / 4);
  const available = size - JSON.stringify(head).length - pointers;
  const { page, next } = pageOf(schemaAt(input.json, path), input.json, offset, available * 0.7);
  const { schema, incomplete } = fitSchema(input.json, { size: available, terse: false }, page);

  let left = pointers - 150;
  const paths = incomplete.map((below) => [path, below].filter(Boolean).join('.')).filter((whole) => whole !== path);
  const named = paths.filter((whole) => {
    left -= whole.length + 3;
    return left > 0;
  });
  return {
    ...head,
    inputSchema: schema,
    ...(paths.length > 0 && {
      incomplete: named,
      more: `Give a field as \`path\` to read it; ${paths.length} are incomplete.`,
    }),
    ...(next !== undefined && { nextOffset: next }),
  };
}
