// Which of a schema's own keywords are worth their tokens, in a form that every host accepts.

import { asSchema, listOf } from '../../../core/schema/subschemas.js';
import type { JsonSchema } from '../../../core/tool.js';
import { typesOf } from './resolve.js';

/** Numbers this large only restate a machine's integer type. */
const hugeBound = 2 ** 31 - 1;
const usefulFormats = /^(date|time|duration|ur[il]|email|uuid|byte|ipv|hostname)/;
const limitKeywords = `pattern minLength maxLength minItems maxItems uniqueItems multipleOf minProperties maxProperties
  examples`.split(/\s+/);

/** What says which values a field takes, apart from its `enum`. */
export function typeKeywords(schema: JsonSchema): JsonSchema {
  // A number that is also taken as text is listed as the number: some hosts hold a call to one type.
  const { type } = schema.if && !schema.then ? { ...schema, ...asSchema(schema.else) } : schema;
  const kept: JsonSchema = type === undefined ? {} : { type };
  if (schema.const !== undefined) kept.const = schema.const;
  if (usefulFormats.test(String(schema.format))) kept.format = schema.format;
  for (const bound of ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum']) {
    if (Math.abs(Number(schema[bound])) < hugeBound) kept[bound] = schema[bound];
  }
  if (schema.default !== undefined && JSON.stringify(schema.default).length <= 100) kept.default = schema.default;
  return kept;
}

/** The finer rules. In a `terse` listing, only those that a model is likely to break. */
export function limitsOf(schema: JsonSchema, terse: boolean): { kept: JsonSchema; isWhole: boolean } {
  const stated = limitKeywords.filter((keyword) => schema[keyword] !== undefined && schema[keyword] !== 0);
  const matters = (keyword: string): boolean => {
    if (keyword === 'pattern') return String(schema.pattern).length <= 60;
    if (keyword === 'maxLength') return !schema.pattern && Number(schema.maxLength) <= 100;
    if (keyword === 'minLength') return !schema.pattern && Number(schema.minLength) > 1;
    return keyword === 'maxItems'
      ? Number(schema.maxItems) <= 100
      : keyword === 'multipleOf' || (keyword === 'examples' && !schema.enum && !schema.description);
  };
  const kept = terse ? stated.filter(matters) : stated;
  return {
    kept: Object.fromEntries(kept.map((keyword) => [keyword, schema[keyword]])),
    isWhole: kept.length === stated.length,
  };
}

/** Gemini refuses a whole tool list over an `enum` that has a number or an empty string, so those are told in words. */
export function choicesOf(schema: JsonSchema): { enum: unknown[] } | { words: string } | undefined {
  const choices = listOf(schema.enum);
  if (choices.length === 0) return undefined;
  if (choices.every((choice) => choice === null || (typeof choice === 'string' && choice))) return { enum: choices };
  const isEveryBoolean = choices.includes(true) && choices.includes(false) && typesOf(schema).includes('boolean');
  return isEveryBoolean
    ? undefined
    : { words: `One of: ${choices.map((choice) => JSON.stringify(choice)).join(', ')}.` };
}
