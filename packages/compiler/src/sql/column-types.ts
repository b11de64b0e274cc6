import type { JsonSchema } from '../model/schema.js';

/** What a cell is in JSON. A wide integer or a decimal is text where a number would lose a digit. */
const scalarSchemas = {
  integer: { type: ['integer'] },
  bigint: { type: ['integer', 'string'] },
  number: { type: ['number'] },
  decimal: { type: ['number', 'string'] },
  boolean: { type: ['boolean'] },
  text: { type: ['string'] },
  date: { type: ['string'], format: 'date' },
  timestamptz: { type: ['string'], format: 'date-time' },
  /** Text in a form of the database's own, such as a time or a UUID. */
  formatted: { type: ['string'] },
  json: undefined,
  unknown: undefined,
};

type ScalarColumnType = keyof typeof scalarSchemas;

function scalarSchema(name: string, isNullable: boolean): JsonSchema {
  const known = Object.hasOwn(scalarSchemas, name) ? scalarSchemas[name as ScalarColumnType] : undefined;
  if (!known) return {};
  const types = isNullable ? [...known.type, 'null'] : known.type;
  return { ...known, type: types.length > 1 ? types : types[0] };
}

/** The schema of a column that is written as in a file of answers: `integer`, `text?` if it may be NULL, or `text[]`. */
function columnSchema(written: string): JsonSchema {
  const [, name = '', list, nullable] = /^(\w+)(\[\])?(\?)?$/.exec(written) ?? [];
  // No constraint keeps NULL out of an array. And generated code must not fail if the database has drifted.
  return list ? { type: ['array', 'null'], items: scalarSchema(name, true) } : scalarSchema(name, Boolean(nullable));
}

export function rowSchema(columns: Record<string, string>): JsonSchema {
  const properties = Object.fromEntries(Object.entries(columns).map(([name, type]) => [name, columnSchema(type)]));
  return { type: 'object', properties, required: Object.keys(columns), additionalProperties: false };
}
