// One level of an API's schema at a time, with its `$ref` followed and its `allOf` merged.
// A rule that is not carried over, such as `not`, is left to the API: no call that the file allows is refused.

import { isDeepStrictEqual } from 'node:util';
import { entryOf, isRecord, listOf } from '../base/values.js';
import type { JsonSchema } from '../model/schema.js';
import { type ApiFile, catchUnsupported, isReference, type Mapping, mappingOf, textsOf } from './api-file.js';
import { isNullable, keywordsOf } from './schema-keywords.js';

/** The schemas below it are still as the file has them. */
export interface SchemaNode {
  /** The mapping of the file that it was read from. */
  source: Mapping;
  /** Its keywords as the file has them. */
  written: Mapping;
  keywords: JsonSchema;
  isNullable: boolean;
  /** Fields that are `readOnly`, and kept because the object would have nothing else to name a record by. */
  identifying: string[];
  properties: Map<string, unknown>;
  required: string[];
  additionalProperties: Mapping | boolean | undefined;
  items: Mapping | undefined;
  prefixItems: unknown[];
  /** Each `anyOf` and `oneOf`. The branches of real files overlap, so both mean "at least one". */
  unions: unknown[][];
}

const anything: Mapping = {};
const nothingButNull: Mapping = { type: 'null' };
const structuralKeys = ['$ref', 'allOf', 'anyOf', 'oneOf', 'properties', 'items', 'additionalProperties'];

const annotation =
  /^(description|title|summary|default|examples?|nullable|readOnly|writeOnly|deprecated|externalDocs|xml|x-.*)$/;
const kindField = /^(type|kind|object|resource_?type)$/i;

function isAnnotation(schema: unknown): boolean {
  return Object.keys(mappingOf(schema)).every((key) => annotation.test(key));
}

/** A subtype that gives an inherited `readOnly` field values of its own, as for a `type`, means it to be sent. */
function isRedeclared(name: string, members: Mapping[]): boolean {
  const [, ...later] = members.flatMap(({ properties }) => entryOf(properties, name) ?? []).map(mappingOf);
  return later.some((field) => field.enum ?? field.const) && !later.some((field) => field.readOnly);
}

function unionsOf({ anyOf, oneOf }: Mapping): unknown[][] {
  // OpenAPI 3.0 has no type for null, so generators write that alternative as `nullable` alone.
  const read = (branch: unknown): unknown => (isDeepStrictEqual(branch, { nullable: true }) ? nothingButNull : branch);
  return [listOf(anyOf), listOf(oneOf)].filter((branches) => branches.length > 0).map((branches) => branches.map(read));
}

export class SchemaNodes {
  readonly #api: ApiFile;
  readonly direction: 'request' | 'reply';
  readonly #nodes = new Map<Mapping, SchemaNode>();

  constructor(api: ApiFile, direction: 'request' | 'reply') {
    this.#api = api;
    this.direction = direction;
  }

  /** The same node for every reference to one schema. */
  of(schema: unknown): SchemaNode {
    const written = isRecord(schema) ? schema : anything;
    let node = this.#nodes.get(written);
    if (!node) {
      const source = this.#sourceOf(written);
      node = this.#nodes.get(source) ?? this.#read(source);
      this.#nodes.set(source, node).set(written, node);
    }
    return node;
  }

  /** The schema that a node only adds words or `nullable` to, or else the node. */
  baseOf(node: SchemaNode): SchemaNode {
    return this.of(this.#unwrapped(node.source));
  }

  /** What the file calls it. */
  nameOf({ source }: SchemaNode): string | undefined {
    return this.#api.placeOf(source)?.keys?.at(-1)?.toString();
  }

  /** Whether a reference leads to it or starts in it, so that it may be met again below itself. */
  mayRecur({ source }: SchemaNode): boolean {
    return this.#api.placeOf(source) !== undefined || isReference(source) || source.allOf !== undefined;
  }

  #unwrapped(schema: unknown): Mapping {
    const chain = new Set([mappingOf(schema)]);
    let last = anything;
    for (last of chain) {
      const { $ref, allOf, ...own } = last;
      if (($ref === undefined && allOf === undefined) || !isAnnotation(own)) break;
      const parts = listOf(allOf).filter((part) => !isAnnotation(part));
      const [inner, other] = isReference(last) ? [this.#api.target(last), ...parts] : parts;
      if (inner && !other) chain.add(mappingOf(inner));
    }
    return last;
  }

  /** The schemas that may stand for one with a `discriminator`: those that it maps to, and those that extend it. */
  subtypesOf(schema: unknown): SchemaNode[] {
    const members = this.#membersOf(mappingOf(schema));
    const base = members.findLast((member) => member.properties);
    if (!base?.discriminator) return [];
    const { components, definitions } = this.#api.root;
    const named = Object.values(mappingOf(definitions ?? mappingOf(components).schemas));
    const mapped = textsOf(Object.values(mappingOf(mappingOf(base.discriminator).mapping)));
    const extendsBase = (other: Mapping): boolean => !!other.allOf && this.#membersOf(other).includes(base);
    const readable = (read: () => SchemaNode[]): SchemaNode[] => catchUnsupported(read, () => []);
    const subtypes = [
      ...mapped.flatMap(($ref) => readable(() => [this.of({ $ref })])),
      ...named.flatMap((other) => readable(() => (extendsBase(mappingOf(other)) ? [this.of(other)] : []))),
    ];
    return [...new Set(subtypes)];
  }

  /** Passes through references that add nothing. */
  #sourceOf(schema: unknown): Mapping {
    const chain = new Set([mappingOf(schema)]);
    let last = anything;
    for (last of chain) {
      if (isReference(last) && Object.keys(last).length === 1) chain.add(mappingOf(this.#api.target(last)));
    }
    return last;
  }

  /** The schema and all that it extends, with the ones that should win last. */
  #membersOf(schema: Mapping): Mapping[] {
    if (!isReference(schema) && !schema.allOf) return [schema];
    const members = new Set([schema]);
    for (const member of members) {
      for (const part of listOf(member.allOf).toReversed()) members.add(mappingOf(part));
      if (isReference(member)) members.add(mappingOf(this.#api.target(member)));
    }
    return [...members].reverse();
  }

  /** A subtype inherits its parent's list of subtypes. Checking a value against that list would never end. */
  #leadsBack(branches: unknown[], schema: Mapping): boolean {
    const reached = new Set(branches.map((branch) => this.#unwrapped(branch)));
    for (const branch of reached) {
      for (const next of this.#membersOf(branch).flatMap(unionsOf).flat()) reached.add(this.#unwrapped(next));
    }
    return reached.has(this.#unwrapped(schema));
  }

  #isReadOnly(property: unknown): boolean {
    return this.#membersOf(mappingOf(property)).findLast((member) => 'readOnly' in member)?.readOnly === true;
  }

  #propertiesOf(members: Mapping[]): Map<string, unknown> {
    const properties = new Map<string, unknown>();
    for (const [name, property] of members.flatMap((member) => Object.entries(mappingOf(member.properties)))) {
      const narrows = properties.has(name) && !structuralKeys.some((key) => key in mappingOf(property));
      properties.set(name, narrows ? { allOf: [properties.get(name), property] } : property);
    }
    return properties;
  }

  /** Tells the values of a discriminator that its branches leave unsaid. Files often get them wrong, so any passes. */
  #discriminatorOf(written: Mapping, branches: unknown[]): [string, Mapping] | undefined {
    const { propertyName, mapping } = mappingOf(written.discriminator);
    if (typeof propertyName !== 'string') return undefined;
    const members = branches.flatMap((branch) => this.#membersOf(mappingOf(branch)));
    const declared = members.flatMap(({ properties }) =>
      this.#membersOf(mappingOf(mappingOf(properties)[propertyName])),
    );
    const implied = branches.filter(isReference).map(({ $ref }) => $ref.replace(/.*\//, ''));
    const values = mapping ? Object.keys(mappingOf(mapping)) : implied;
    if (values.length === 0 || declared.some((field) => field.enum ?? field.const)) return undefined;
    return [propertyName, { description: `Names the alternative: ${values.join(', ')}.`, examples: values }];
  }

  #read(schema: Mapping): SchemaNode {
    const members = this.#membersOf(schema);
    const written: Mapping = members.length === 1 ? schema : Object.fromEntries(members.flatMap(Object.entries));
    const properties = this.#propertiesOf(members);
    // Any field of a reply may turn out to be missing.
    const required = new Set(this.direction === 'reply' ? [] : members.flatMap((member) => textsOf(member.required)));
    const readOnly =
      this.direction === 'request'
        ? [...properties.keys()].filter(
            (name) => this.#isReadOnly(properties.get(name)) && !isRedeclared(name, members),
          )
        : [];
    // A reference to another record is often written with the record's own fields, of which the id is `readOnly`.
    const saysNothing = [...properties.keys()].every((name) => readOnly.includes(name) || kindField.test(name));
    const identifying = saysNothing ? readOnly.filter((name) => required.has(name) || /^g?id$/i.test(name)) : [];
    for (const name of readOnly.filter((other) => !identifying.includes(other))) {
      properties.delete(name);
      required.delete(name);
    }
    const unions = members.flatMap(unionsOf).filter((branches) => !this.#leadsBack(branches, schema));
    const discriminator = unions[0] && this.#discriminatorOf(written, unions[0]);
    if (discriminator && !properties.has(discriminator[0])) properties.set(...discriminator);
    const others = written.additionalProperties;
    const othersAreKnown = !written.patternProperties && !(others === false && unions.length > 0);
    return {
      source: schema,
      isNullable: isNullable(written),
      identifying,
      written,
      keywords: keywordsOf(written, this.#api),
      properties,
      required: [...required],
      additionalProperties: othersAreKnown && (isRecord(others) || typeof others === 'boolean') ? others : undefined,
      items: isRecord(written.items) ? written.items : undefined,
      prefixItems: listOf(written.prefixItems ?? written.items),
      unions: isNullable(written) ? unions.map((branches) => [...branches, nothingButNull]) : unions,
    };
  }
}
