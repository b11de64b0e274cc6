// A tool's arguments: one for each parameter of its operation, and for each field of its body.

import { Names } from '../base/unique-names.js';
import { listOf } from '../base/values.js';
import { type HttpValue, type Style, styles } from '../model/http.js';
import type { JsonSchema, SharedSchema } from '../model/schema.js';
import { withDefinitions } from '../schema/abridge.js';
import { asSchema } from '../schema/json.js';
import { schemaFaults } from '../schema/validate.js';
import { pathTemplate } from '../template/parts.js';
import { type Mapping, Unsupported } from './api-file.js';
import { shortened } from './schema-keywords.js';
import type { SchemaNode } from './schema-nodes.js';
import { describeDefault, type SchemaTable } from './schema-table.js';
import { plainName } from './tool-names.js';
import { acceptingDecimalText } from './wide-integers.js';

export interface Argument {
  /** Its name on the wire. */
  name: string;
  position: 'path' | 'query' | 'header' | 'cookie' | 'body';
  node: SchemaNode;
  description?: string;
  /** It is a field of a form. */
  isText?: boolean;
  /** `with-body`: the body is optional, but not this field of it. */
  required: boolean | 'with-body';
}

/** The arguments of a part of the request, and that part once their values are known. */
export interface Part<Result> {
  args: Argument[];
  assemble(valueFor: (argument: Argument) => HttpValue): Result;
}

const longestKey = 64;

function fits(name: string): boolean {
  return /^[\w.-]{1,64}$/.test(name) && !(name in Object.prototype);
}

/** A distinct key that every host accepts, for each argument. The first with a name that fits keeps it. */
export function keysOf(args: Argument[]): Map<string, Argument> {
  const owners = new Map(
    args.toReversed().flatMap((argument) => (fits(argument.name) ? [[argument.name, argument]] : [])),
  );
  const names = new Names(owners.keys());
  return new Map(
    args.map((argument) => {
      if (owners.get(argument.name) === argument) return [argument.name, argument];
      const spelt = argument.name.replace(/<=?$/, '_before').replace(/>=?$/, '_after');
      const plain = plainName(spelt, /[^\w.-]+/g) || 'value';
      const distinct = owners.has(plain) || plain in Object.prototype ? `${argument.position}_${plain}` : plain;
      return [names.claim(distinct.slice(0, longestKey - 4)), argument];
    }),
  );
}

export function isOfType({ keywords }: SchemaNode, ...types: string[]): boolean {
  return [keywords.type].flat().some((type) => types.includes(String(type)));
}

export function givenValue(key: string): HttpValue {
  return { kind: 'template', template: pathTemplate(['input', key]) };
}

/** Applies a parameter's or a form field's `style`, `explode` and `allowReserved`, where they make a difference. */
export function withStyle(value: HttpValue, node: SchemaNode, written: Mapping, usual: 'simple' | 'form'): HttpValue {
  const style = styles.find((known) => known === (written.style ?? usual));
  if (!style) throw new Unsupported(`\`style: ${JSON.stringify(written.style)}\` is no style of OpenAPI`);
  const explode = typeof written.explode === 'boolean' ? written.explode : style === 'form';
  const options: Style = {
    style,
    explode,
    allowReserved: (written.allowReserved === true && usual === 'form') || undefined,
  };
  const mayBeMapping = node.keywords.type === undefined || isOfType(node, 'object');
  const isScalar = !mayBeMapping && !isOfType(node, 'array');
  const isUsual = style === usual && (isScalar || (explode === (usual === 'form') && !mayBeMapping));
  return isUsual && !options.allowReserved ? value : { kind: 'styled', value, style: options };
}

/** A key has only Latin letters, so a name in another script is told in the description. */
function descriptionOf(key: string, { name, node, description }: Argument): string | undefined {
  const isLost = key !== name && /\P{ASCII}/u.test(plainName(name, /[^\p{L}\p{N}]+/gu));
  if (!isLost) return description && shortened(description);
  const text = description ?? node.keywords.description;
  return text ? `${name}: ${shortened(String(text))}` : name;
}

/** A parameter cannot be sent as null. It is left out, which is how a call's `null` is read anyway. */
function withoutNull(schema: JsonSchema): JsonSchema {
  const { anyOf, ...rest } = schema;
  const branches = listOf(anyOf).filter((branch) => asSchema(branch).type !== 'null');
  const types = listOf(schema.type).filter((type) => type !== 'null');
  if (branches.length > 0)
    return branches.length === 1 && !schema.type ? { ...asSchema(branches[0]), ...rest } : { ...rest, anyOf: branches };
  if (types.length === 0) return schema;
  const choices = schema.enum ? { enum: listOf(schema.enum).filter((choice) => choice !== null) } : {};
  return { ...schema, type: types.length === 1 ? types[0] : types, ...choices };
}

export function inputOf(args: ReadonlyMap<string, Argument>, table: SchemaTable): SharedSchema {
  const entries = [...args];
  const { definitions } = table;
  const properties: Record<string, JsonSchema> = {};
  const required: string[] = [];
  entries.forEach(([key, argument]) => {
    const { node, position, isText = position !== 'body' } = argument;
    const fallback = node.written.default;
    const description = descriptionOf(key, argument);
    const stated = table.schemaOf(node, key);
    const written = position === 'body' || argument.required ? stated : withoutNull(stated);
    const schema = { ...(isText ? acceptingDecimalText(written) : written) };
    if (description) schema.description = describeDefault(description, fallback);
    // A parameter that must be sent, and has a default, need not be asked for.
    const takesDefault =
      argument.required === true && position !== 'body' && position !== 'path' && fallback !== undefined;
    if (takesDefault && schemaFaults(withDefinitions(schema, definitions), fallback).length === 0)
      schema.default = fallback;
    else if (argument.required === true) required.push(key);
    properties[key] = schema;
  });

  const needed = entries.filter(([, argument]) => argument.required === 'with-body').map(([key]) => key);
  const dependencies = entries
    .filter(([, { position }]) => position === 'body')
    .map(([key]) => [key, needed.filter((other) => other !== key)] as const)
    .filter(([, others]) => others.length > 0);
  const json: JsonSchema = { type: 'object', properties };
  if (required.length > 0) json.required = required;
  if (dependencies.length > 0) json.dependentRequired = Object.fromEntries(dependencies);
  json.additionalProperties = false;
  if (needed.length > 0) json.description = `If any of the body is given, it needs: ${needed.join(', ')}.`;
  return { root: json, definitions };
}
