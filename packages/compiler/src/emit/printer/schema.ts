import { isDeepStrictEqual } from 'node:util';
import type { SchemaModel, ZodExport } from '../../model/schema.js';
import { type Code, call, code, literal, member, quote } from './code.js';
import type { Module } from './module.js';

export const definitionsPath = 'generated/api-schemas.ts';

/** A runtime `Schema` for arguments, for `literal`. */
export function emitInputSchema(input: SchemaModel, nullPaths: string[][], module: Module): unknown {
  const { listed, zod, shared } = input;
  const keepNull = nullPaths.length > 0 ? nullPaths : undefined;
  if (!shared) return { json: input.json, listed, keepNull, load: zod && emitLoad(zod, module) };
  if (isDeepStrictEqual(shared.root, listed)) return { json: listed, keepNull };
  const rule = literal(shared.root);
  const refers = Object.keys(shared.definitions).length > 0 && rule.includes("$ref: '#/$defs/");
  const definitions = refers ? code(module.project(definitionsPath, 'definitions')) : undefined;
  const lazySchema = module.runtime('inkwire/runtime/catalog', 'lazySchema');
  return call(lazySchema, { listed, rule: code(`() => (${rule})`), definitions, keepNull });
}

/** The same for an output. */
export function emitOutputSchema({ json, listed, prune, zod }: SchemaModel, module: Module): unknown {
  return { json, listed, pruning: prune ? 'undeclared' : 'forbidden', load: zod && emitLoad(zod, module) };
}

/** Zod and the user's module load on the first call, not at start. */
function emitLoad({ file, exportName, role }: ZodExport, module: Module): Code {
  const schema = code(`(await import(${quote(module.specifier(file))}))${member(exportName)}`);
  return code(`async () => ${call(module.runtime('inkwire/runtime/zod', 'fromZod'), schema, role).text}`);
}
