import type { JsonSchema } from '../../model/schema.js';

export function textShape(description: string, pattern?: string): JsonSchema {
  return { type: 'string', minLength: 1, description, ...(pattern && { pattern }) };
}

export function flagShape(description: string): JsonSchema {
  return { type: 'boolean', description };
}

/** A mapping that has no keys but these. */
export function mappingShape(
  description: string,
  properties: Record<string, JsonSchema>,
  required?: string[],
): JsonSchema {
  return { type: 'object', description, properties, ...(required && { required }), additionalProperties: false };
}

/** A value that is used as text, so that YAML's numbers and booleans need no quotes. */
export const scalarShape: JsonSchema = { type: ['string', 'number', 'boolean'] };

export const identifierShape: JsonSchema = textShape('Use letters, digits and `_`.', '^[A-Za-z_][A-Za-z0-9_]*$');

/** The schema of a value that the runtime makes: an object with these fields and no others. */
export function closedObject(properties: Record<string, JsonSchema>, required = Object.keys(properties)): JsonSchema {
  return { type: 'object', properties, required, additionalProperties: false };
}
