import { entryOf, isRecord, listOf } from '../base/values.js';
import type { JsonSchema, Role } from '../model/schema.js';
import { asSchema, defaultOf, propertiesOf, resolvePointer } from './json.js';

export type JsonType = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object';

/** What is known of a value at one point of a schema. */
export interface SchemaView {
  /** Empty when the value may be anything. */
  types: JsonType[];
  /** The value may be absent. In an input, a field with a default never is. */
  optional: boolean;
  /** The schema names no fields, so any path below it is allowed. */
  open: boolean;
  /** Generated code can read it with a plain property access: its TypeScript type agrees with this view. */
  typed: boolean;
  /** The values that `enum` or `const` allow. */
  choices: unknown[] | undefined;
  description(): string | undefined;
  field(name: string): SchemaView | undefined;
  fieldNames(): string[];
  item(): SchemaView | undefined;
}

/** A subschema, and the schema that its `$ref`s start from. */
export interface Located {
  schema: JsonSchema;
  root: JsonSchema;
}

/** Subschemas that all hold for a value. */
export type Alternative = Located[];

/** Marks a schema whose TypeScript type was not made from it. */
export const inferredKeyword = 'x-inferred';

const mostAlternatives = 64;
const mostParts = 2000;

/** A schema with its own `$defs` is its own root, so whole schemas can be put side by side in a larger one. */
export function locate(subschema: unknown, root: JsonSchema): Located {
  const schema = asSchema(subschema);
  return { schema, root: schema.$defs ? schema : root };
}

export function viewOf(schema: JsonSchema, role: Role = 'input'): SchemaView {
  return createView([[{ schema, root: schema }]], role, { optional: false, typed: true });
}

/** Spreads `$ref`, `allOf`, `anyOf` and `oneOf` into the ways in which a value can match. Bounded. */
export function alternativesOf(parts: Alternative): Alternative[] {
  let budget = mostParts;
  function spread(located: Located, trail: JsonSchema[]): Alternative[] {
    const { schema, root } = located;
    if (trail.includes(schema) || trail.length > 64 || budget-- <= 0) return [[]];
    const below = (part: unknown): Alternative[] => spread(locate(part, root), [...trail, schema]);
    const target = typeof schema.$ref === 'string' ? [resolvePointer(root, schema.$ref)] : [];
    const choices = [schema.anyOf, schema.oneOf].filter(Array.isArray).map((branches) => branches.flatMap(below));
    return combine([[[located]], ...[...target, ...listOf(schema.allOf)].map(below), ...choices]);
  }
  return combine(parts.map((part) => spread(part, [])));
}

function combine(factors: Alternative[][]): Alternative[] {
  return factors.reduce(
    (product, factor) =>
      product.flatMap((left) => factor.map((right) => [...left, ...right])).slice(0, mostAlternatives),
    [[]],
  );
}

export function typeOfValue(value: unknown): JsonType {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : (typeof value as JsonType);
}

export function choicesOf(schema: JsonSchema): unknown[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

/** The types that a subschema names or, by its keywords, implies. */
export function ownTypes(schema: JsonSchema): JsonType[] | undefined {
  if (schema.type !== undefined) return [schema.type].flat() as JsonType[];
  const choices = choicesOf(schema);
  if (choices) return [...new Set(choices.map(typeOfValue))];
  if (schema.properties || isRecord(schema.additionalProperties)) return ['object'];
  return schema.items || schema.prefixItems ? ['array'] : undefined;
}

function kindOf(type: JsonType): JsonType {
  return type === 'integer' ? 'number' : type;
}

export function isNever(schema: JsonSchema): boolean {
  return schema.not === true || (isRecord(schema.not) && Object.keys(schema.not).length === 0);
}

export function typesOf(alternative: Alternative): JsonType[] | undefined {
  const [first, ...others] = alternative.map(({ schema }) => ownTypes(schema)).filter((types) => types !== undefined);
  return first?.filter((type) => others.every((types) => types.map(kindOf).includes(kindOf(type))));
}

/** The rule for fields that `properties` does not name, where the schema invites such fields. */
export function wildcardOf(schema: JsonSchema): unknown {
  const rules = [...Object.values(asSchema(schema.patternProperties)), schema.additionalProperties].filter(Boolean);
  return rules.length > 1 ? { anyOf: rules } : rules[0];
}

export function hasDefault({ schema, root }: Located): boolean {
  return defaultOf(schema, (reference) => resolvePointer(root, reference)) !== undefined;
}

function declaredNames(alternative: Alternative): string[] {
  return alternative.flatMap(({ schema }) => Object.keys(propertiesOf(schema)));
}

function isOpen(alternative: Alternative): boolean {
  if (!(typesOf(alternative)?.includes('object') ?? true) || declaredNames(alternative).length > 0) return false;
  return alternative.every(({ schema }) => {
    return schema.additionalProperties !== false && Object.keys(asSchema(wildcardOf(schema))).length === 0;
  });
}

export function partsBelow(alternative: Alternative, pick: (schema: JsonSchema) => unknown): Alternative {
  return alternative.flatMap(({ schema, root }) => {
    const part = pick(schema);
    return part === undefined ? [] : [locate(part, root)];
  });
}

function itemsOf(schema: JsonSchema): unknown {
  if (!schema.prefixItems) return schema.items;
  return { anyOf: [...listOf(schema.prefixItems), schema.items ?? true].filter(Boolean) };
}

/** Where parts differ, TypeScript keeps intersections such as `string & { a: 1 }` that no JSON value has. */
function agreesOnType(alternative: Alternative): boolean {
  const typeSets = alternative.flatMap(({ schema }) => [ownTypes(schema), choicesOf(schema)?.map(typeOfValue)]);
  const spelt = typeSets.flatMap((types) => (types ? [...new Set(types.map(kindOf))].sort().join() : []));
  return new Set(spelt).size <= 1 && alternative.every(({ schema }) => !isNever(schema));
}

function isPlain(schema: JsonSchema): boolean {
  return !choicesOf(schema) && !schema.prefixItems && !schema[inferredKeyword];
}

function createView(written: Alternative[], role: Role, facts: { optional: boolean; typed: boolean }): SchemaView {
  const alternatives = written.flatMap(alternativesOf).slice(0, mostAlternatives);
  const typeLists = alternatives.map(typesOf);
  const types = typeLists.includes(undefined) ? [] : [...new Set(typeLists.flatMap((list) => list ?? []))];
  const choiceLists = alternatives.map((parts) => parts.map(({ schema }) => choicesOf(schema)).find(Boolean));
  const typed = facts.typed && alternatives.length < mostAlternatives && alternatives.every(agreesOnType);
  const openAlternatives = alternatives.filter(isOpen);
  const fields = new Map<string, SchemaView | undefined>();
  const ofType = (type: JsonType): Alternative[] =>
    alternatives.filter((_, index) => typeLists[index]?.includes(type) ?? true);
  const isOnly = (type: JsonType): boolean => types.filter((other) => other !== 'null').join() === type;
  const isTyped = (type: JsonType): boolean =>
    typed && isOnly(type) && ofType(type).every((parts) => parts.every(({ schema }) => isPlain(schema)));

  function fieldOf(alternative: Alternative, name: string): { parts: Alternative; sure: boolean; typed: boolean } {
    const declared = partsBelow(alternative, (schema) => entryOf(schema.properties, name));
    const requiring = alternative.filter(({ schema }) => listOf(schema.required).includes(name));
    const filled = role === 'input' && declared.some(hasDefault);
    // A type marks a field as required only where the same subschema also declares it.
    const typedSure = filled || requiring.some(({ schema }) => entryOf(schema.properties, name));
    const sure = filled || requiring.length > 0;
    const parts = declared.length > 0 ? declared : partsBelow(alternative, wildcardOf);
    return { parts, sure, typed: declared.length > 0 && sure === typedSure };
  }

  function viewOfField(name: string): SchemaView | undefined {
    const found = ofType('object').map((parts) => ({
      ...fieldOf(parts, name),
      open: openAlternatives.includes(parts),
    }));
    const existing = found.filter(({ parts, open }) => open || parts.length > 0).map(({ parts }) => parts);
    if (existing.length === 0) return undefined;
    const optional = !isOnly('object') || found.some(({ sure }) => !sure);
    return createView(existing, role, { optional, typed: isTyped('object') && found.every(({ typed }) => typed) });
  }

  /** Making a view reads all of its fields, and a template may pass through it once for each of them. */
  function field(name: string): SchemaView | undefined {
    if (!fields.has(name)) fields.set(name, viewOfField(name));
    return fields.get(name);
  }

  function item(): SchemaView | undefined {
    const items = ofType('array').map((alternative) => partsBelow(alternative, itemsOf));
    if (items.length === 0) return undefined;
    return createView(items, role, {
      optional: false,
      typed: isTyped('array') && items.flat().length === 1 && items.length === 1,
    });
  }

  return {
    optional: facts.optional,
    typed,
    types,
    open: openAlternatives.length > 0,
    choices: choiceLists.includes(undefined) ? undefined : [...new Set(choiceLists.flat())],
    description: () =>
      alternatives
        .flat()
        .map(({ schema }) => schema.description)
        .find((text) => typeof text === 'string'),
    field,
    fieldNames: () => [...new Set(alternatives.flatMap(declaredNames))],
    item,
  };
}
