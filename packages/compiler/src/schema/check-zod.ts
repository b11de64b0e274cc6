import type { Place } from '../base/source.js';
import type { CheckContext } from '../check/shared/context.js';
import { suggest } from '../diagnostics/suggest.js';
import { trustRemedy } from '../model/mentions.js';
import type { JsonSchema, SchemaModel, ZodExport } from '../model/schema.js';
import { inferredKeyword } from './navigate.js';
import { normalize } from './normalize.js';
import { loadZodModule } from './zod/load.js';

/** The JSON Schema of a Zod export, and what else its model needs. */
export async function checkZod(
  zod: ZodExport,
  place: Place,
  { project, report, editor }: CheckContext,
): Promise<{ json: JsonSchema; rest: Partial<SchemaModel> } | undefined> {
  const { file, exportName, role } = zod;
  if (!project.text(file, place)) return undefined;
  if (editor && !editor.isTrusted) {
    report('untrusted-workspace', place, `This schema is not checked, since that runs \`${file}\`.`, trustRemedy);
    return undefined;
  }
  const loaded = await loadZodModule(project, file);
  if ('failure' in loaded) {
    const remedy =
      'The module runs when the project is compiled. Keep schemas in a file that needs no settings to load.';
    report('zod-load', place, `\`${file}\` cannot be loaded: ${loaded.failure}`, remedy);
    return undefined;
  }
  const found = loaded.exports.get(exportName);
  if (!found) {
    const schemas = [...loaded.exports].filter(([, conversions]) => conversions).map(([name]) => name);
    const fault = loaded.exports.has(exportName) ? 'is not a Zod schema' : 'is not exported';
    const remedy =
      schemas.length > 0 ? suggest(exportName, schemas, '#') : 'Export one: `export const Input = z.object({ … })`.';
    report('zod-export', place, `\`${exportName}\` of \`${file}\` ${fault}.`, remedy);
    return undefined;
  }
  const conversion = found[role];
  if ('json' in conversion && !isEmpty(conversion.json)) {
    // Where the parsed value has no JSON Schema, as with a bigint, the input's schema stands in for it.
    const given = 'json' in found.output ? found.output.json : { ...conversion.json, additionalProperties: true };
    const parsed = { ...normalize(given), [inferredKeyword]: true };
    return { json: conversion.json, rest: { zod, parsed } };
  }
  const [fault, remedy] =
    'fault' in conversion
      ? [conversion.fault, 'Use only what JSON can carry. For a date in an input, use `z.coerce.date()`.']
      : ['it converts to one that says nothing.', 'Start from `z.object({ … })`, and end a transform with `.pipe()`.'];
  report('zod-conversion', place, `\`${exportName}\` has no JSON Schema for its ${role}: ${fault}`, remedy);
  return undefined;
}

function isEmpty(json: JsonSchema): boolean {
  return Object.keys(json).every((keyword) => keyword === '$schema' || keyword === 'description');
}
