// pg's own parsers round `numeric[]`, and move dates into the server's time zone. These lose nothing.
import pg from 'pg';
import { exactJson, exactNumber } from '../numbers.js';

export type Parser = (text: string) => unknown;

const asText: Parser = (text) => text;
// JSON has no infinity, and would turn it into null.
const asFloat: Parser = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);
const asTimestamp: Parser = (text) => text.replace(/(?<=\d) (?=\d)/, 'T').replace(/(?<=:[\d.]+[+-]\d\d)$/, ':00');

/** The id of a type, that of its array type, and how to read it. Any other type stays text, also as an item of an array. */
const types: [id: number, arrayId: number, parse: Parser][] = [
  [16, 1000, (text) => text === 't'],
  [17, 1001, (text) => Buffer.from(text.slice(2), 'hex').toString('base64')],
  [19, 1003, asText],
  [20, 1016, exactNumber],
  [21, 1005, Number],
  [23, 1007, Number],
  [25, 1009, asText],
  [114, 199, exactJson],
  [700, 1021, asFloat],
  [701, 1022, asFloat],
  [1042, 1014, asText],
  [1043, 1015, asText],
  [1082, 1182, asText],
  [1114, 1115, asTimestamp],
  [1184, 1185, asTimestamp],
  [1700, 1231, exactNumber],
  [2950, 2951, asText],
  [3802, 3807, exactJson],
];

const splitArray: Parser = pg.types.getTypeParser(1009 as number);

function mapItems(item: unknown, parse: Parser): unknown {
  if (Array.isArray(item)) return item.map((inner) => mapItems(inner, parse));
  return typeof item === 'string' ? parse(item) : item;
}

const parsers = new Map(types.map(([id, , parse]) => [id, parse]));
export const hasParser = (typeId: number): boolean => parsers.has(typeId);
export const parserOf = (typeId: number): Parser => parsers.get(typeId) ?? asText;

export function arrayParserOf(itemTypeId: number): Parser {
  const parse = parserOf(itemTypeId);
  return (text) => mapItems(splitArray(text), parse);
}

for (const [id, arrayId] of types) parsers.set(arrayId, arrayParserOf(id));

const jsonTypes = [114, 3802];

function arrayItem(item: unknown): string {
  return item === null ? 'NULL' : `"${String(item).replace(/["\\]/g, '\\$&')}"`;
}

/** A list of scalars is an array, for `= ANY(:ids)`, unless its parameter's type is JSON. Anything richer is JSON. */
export function toText(value: unknown, typeId = 0): string | null {
  if (typeof value !== 'object') return String(value);
  if (value === null) return null;
  const isFlat = Array.isArray(value) && value.every((item) => typeof item !== 'object' || item === null);
  return isFlat && !jsonTypes.includes(typeId) ? `{${value.map(arrayItem)}}` : JSON.stringify(value);
}
