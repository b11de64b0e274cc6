import { mapValues } from '../base/values.js';
import type { JsonSchema, Role, SchemaModel, ZodExport } from '../model/schema.js';
import { asSchema, propertiesOf } from '../schema/json.js';
import { docComment } from './printer/code.js';
import type { Module } from './printer/module.js';
import { declareType } from './types.js';

/** Declares the type that a handler deals in: an input once it is validated, an output before. */
export function declareSchemaType(name: string, schema: SchemaModel, role: Role, module: Module, doc?: string): void {
  if (schema.zod) module.add(`${docComment(doc)}export type ${name} = ${inferredType(schema.zod, module)};`);
  else if (schema.shared) declareType(name, schema.parsed ?? outlineOf(schema.shared.root), role, module, doc);
  else declareType(name, schema.json, role, module, doc);
}

/** The arguments of an operation that no document refines. Its code passes them on unread, so their names are enough. */
function outlineOf(root: JsonSchema): JsonSchema {
  const typeOf = (field: unknown): JsonSchema => ({ type: asSchema(field).type });
  return { ...root, properties: mapValues(propertiesOf(root), typeOf) };
}

function inferredType({ file, exportName, role }: ZodExport, module: Module): string {
  const schema = module.projectType(file, exportName, `${exportName === 'default' ? role : exportName} schema`);
  return `${module.runtimeType('inkwire/runtime/zod', role === 'input' ? 'ZodOutput' : 'ZodInput')}<typeof ${schema}>`;
}
