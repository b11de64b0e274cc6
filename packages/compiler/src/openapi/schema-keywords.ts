// The keywords of an API's schema that hold no other schema, as JSON Schema 2020-12. What a file gets wrong is dropped.

import { listOf } from '../base/values.js';
import type { JsonSchema } from '../model/schema.js';
import { firstSentences } from '../schema/abridge.js';
import { jsonTypes } from '../schema/keywords.js';
import { unicodePattern } from '../schema/pattern.js';
import { type ApiFile, type Mapping, textOf, textsOf } from './api-file.js';

const bounds = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];
const counts = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'];
const longestExample = 100;
const longestDescription = 3000;

/** Only a description that is a whole manual is cut. A listing shows much less. */
export function shortened(text: string): string {
  return text.length <= longestDescription ? text : firstSentences(text, longestDescription / 2);
}

export function isNullable(schema: Mapping): boolean {
  return schema.nullable === true || schema['x-nullable'] === true;
}

function typesOf(schema: Mapping): string[] {
  if (schema.type === 'file') return ['string'];
  if (schema.format === 'int-or-string' || schema['x-kubernetes-int-or-string']) return ['integer', 'string'];
  const stated = textsOf([schema.type].flat().map((type) => type ?? 'null'));
  if (schema.type !== undefined) return [...new Set(stated)].filter((type) => jsonTypes.includes(type));
  if (schema.properties) return ['object'];
  return schema.items ? ['array'] : [];
}

function choicesOf(schema: Mapping, types: string[], api: ApiFile): unknown[] {
  const written = listOf(schema.enum);
  const type = types.filter((name) => name !== 'null').join();
  const choices = written.flatMap((choice, index): unknown[] => {
    // Swagger files often put the choices for an array's items on the array.
    if (type === 'array') return Array.isArray(choice) ? [choice] : [];
    // A choice that is quoted wrongly for its type could never be given.
    if (type === 'string' && typeof choice !== 'object') return [api.textAt(written, index)];
    if (type === 'boolean' && (choice === 'true' || choice === 'false')) return [choice === 'true'];
    const isQuotedNumber =
      ['integer', 'number'].includes(type) && typeof choice === 'string' && /^-?\d+(\.\d+)?$/.test(choice);
    return [isQuotedNumber ? Number(choice) : choice];
  });
  return [...new Set(choices.length > 0 && isNullable(schema) ? [...choices, null] : choices)];
}

/** No text matches `/^a$/` with its slashes. Flags cannot be carried over, so such a rule is left to the API. */
function patternOf({ pattern }: Mapping): string | undefined {
  if (typeof pattern !== 'string') return undefined;
  const [literal, source, flags] = /^\/(\^.*|.*\$)\/([a-z]*)$/s.exec(pattern) ?? [];
  if (flags) return undefined;
  return unicodePattern(literal ? (source ?? '') : pattern);
}

export function keywordsOf(schema: Mapping, api: ApiFile): JsonSchema {
  const keywords: JsonSchema = {};
  const types = typesOf(schema);
  const choices = choicesOf(schema, types, api);
  if (types.length > 0 && isNullable(schema) && !types.includes('null')) types.push('null');
  if (types.length > 0) keywords.type = types.length === 1 ? types[0] : types;
  const description = textOf(schema.description) ?? textOf(schema.title);
  if (description) keywords.description = shortened(description);
  if (choices.length > 0) keywords.enum = choices;
  if (schema.const !== undefined) keywords.const = schema.const;
  if (typeof schema.title === 'string' && schema.const !== undefined) keywords.title = schema.title;
  if (typeof schema.format === 'string') keywords.format = schema.format;
  for (const key of bounds) if (Number.isFinite(schema[key])) keywords[key] = schema[key];
  for (const key of counts) if (Number.isInteger(schema[key]) && Number(schema[key]) >= 0) keywords[key] = schema[key];
  if (schema.exclusiveMinimum === true && 'minimum' in keywords) keywords.exclusiveMinimum = keywords.minimum;
  if (schema.exclusiveMaximum === true && 'maximum' in keywords) keywords.exclusiveMaximum = keywords.maximum;
  if (schema.exclusiveMinimum === true) delete keywords.minimum;
  if (schema.exclusiveMaximum === true) delete keywords.maximum;
  if (Number.isFinite(schema.multipleOf) && Number(schema.multipleOf) > 0) keywords.multipleOf = schema.multipleOf;
  if (schema.uniqueItems === true) keywords.uniqueItems = true;
  const pattern = patternOf(schema);
  if (pattern) keywords.pattern = pattern;
  // Examples cost tokens. One short text is kept, which shows what a pattern or a name stands for.
  const example = listOf(schema.examples)[0] ?? (keywords.pattern && schema.example);
  if (typeof example === 'string' && example.length <= longestExample) keywords.examples = [example];
  return keywords;
}
