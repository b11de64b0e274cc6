import { isDeepStrictEqual } from 'node:util';
import { encodingOf } from '../check/actions/http-values.js';
import type { HttpFields, HttpValue } from '../model/http.js';
import { type Mapping, mappingOf, textOf, Unsupported } from './api-file.js';
import { type Argument, isOfType, type Part, withStyle } from './arguments.js';
import type { SchemaNode, SchemaNodes } from './schema-nodes.js';

const fileSchema: Mapping = { type: 'string', format: 'byte' };
const filesSchema: Mapping = { type: 'array', items: fileSchema };
const textSchema: Mapping = { type: 'string' };
const fileAdvice = 'Give a file as base64, or as `data:<type>;name=<file name>;base64,<data>`.';
const mediaTypePattern = /^[\w.+*-]+\/[\w.+*-]+(\s*;[ -~]*)?$/;

function isFile({ written }: SchemaNode): boolean {
  return (
    written.type === 'file' || written.format === 'binary' || (!!written.contentMediaType && !written.contentEncoding)
  );
}

function describeFile(description: unknown): string {
  return [textOf(description), fileAdvice].filter(Boolean).join('\n');
}

/** The one type that a list or a range such as `image/*` stands for, if it is only one. */
function exactType(mediaType: unknown): string | undefined {
  const text = textOf(mediaType);
  return text && mediaTypePattern.test(text) && !text.includes('*') ? text : undefined;
}

const jsonPatch = /^application\/json-patch\+json/i;
const essenceOf = (type: string): string => type.replace(/;.*/, '').trim().toLowerCase();

/** The media type that arguments express best: JSON, else a form, else whichever is first. */
export function preferredType(content: Mapping): string | undefined {
  const types = Object.keys(content).filter((type) => mediaTypePattern.test(type));
  const withEncoding = (wanted: string): string | undefined => types.find((type) => encodingOf(type) === wanted);
  return (
    types.find((type) => type === 'application/json') ??
    types.find((type) => /\/merge-patch\+json/.test(type)) ??
    types.find((type) => encodingOf(type) === 'json' && !jsonPatch.test(type)) ??
    withEncoding('json') ??
    withEncoding('multipart') ??
    withEncoding('form') ??
    types[0]
  );
}

function wholeBody(
  argument: Omit<Argument, 'name' | 'position'>,
  encode: (value: HttpValue) => HttpValue,
): Part<HttpValue> {
  const body: Argument = { name: 'body', position: 'body', ...argument };
  return { args: [body], assemble: (valueFor) => encode(valueFor(body)) };
}

/** An argument, and how its value becomes a field. */
type Field = [Argument, (value: HttpValue) => HttpValue];

function formField(argument: Argument, written: Mapping, isMultipart: boolean, nodes: SchemaNodes): Field {
  const { node } = argument;
  const mediaType = exactType(written.contentType ?? node.written.contentMediaType);
  const hasFiles = isOfType(node, 'array') && isFile(nodes.of(node.items));
  if (isMultipart && (hasFiles || isFile(node) || node.unions.flat().some((branch) => isFile(nodes.of(branch))))) {
    const description = describeFile(node.keywords.description);
    const file = { ...argument, node: nodes.of(hasFiles ? filesSchema : fileSchema), description };
    return [file, (value) => ({ kind: 'encoded', encoding: 'files', value, mediaType })];
  }
  const isStyled = (written.style ?? written.explode ?? written.allowReserved) !== undefined;
  if (isStyled) return [argument, (value) => withStyle(value, node, written, 'form')];
  const isJson = mediaType ? encodingOf(mediaType) === 'json' : !isMultipart && isOfType(node, 'object');
  const encoding = isMultipart ? 'json' : 'jsonText';
  return [
    argument,
    (value) => (isJson ? { kind: 'encoded', encoding, value, mediaType: isMultipart ? mediaType : undefined } : value),
  ];
}

/** The fields of an object, and those of its alternatives and subtypes, which are then optional. */
function fieldsOf(schema: unknown, isRequired: boolean, nodes: SchemaNodes): Argument[] {
  const node = nodes.of(schema);
  const variants = new Map([...node.properties].map(([name, field]) => [name, [field]]));
  for (const other of [...node.unions.flat().map((branch) => nodes.of(branch)), ...nodes.subtypesOf(schema)]) {
    for (const [name, field] of other.properties) {
      const known = variants.get(name) ?? [];
      const isNew = !node.properties.has(name) && !known.some((variant) => isDeepStrictEqual(variant, field));
      if (isNew) variants.set(name, [...known, field]);
    }
  }
  return [...new Set([...variants.keys(), ...node.required])]
    .filter((name) => !node.identifying.includes(name))
    .map((name) => {
      const anyOf = variants.get(name) ?? [];
      return {
        name,
        position: 'body',
        node: nodes.of(anyOf.length > 1 ? { anyOf } : anyOf[0]),
        required: node.required.includes(name) && (isRequired || 'with-body'),
      };
    });
}

/** The entry of `content` to read, and the type to send it as. `configured` counts where the body can be of that type. */
function chooseType(method: string, content: Mapping, configured = ''): [read: string, sent: string] | undefined {
  const offered = Object.keys(content).find((type) => essenceOf(type) === essenceOf(configured));
  if (offered) return [offered, configured];
  const type = preferredType(content);
  if (type === undefined) return undefined;
  const isAlike =
    encodingOf(type) === 'json' &&
    encodingOf(configured) === 'json' &&
    jsonPatch.test(type) === jsonPatch.test(configured);
  const fitsMethod = /patch/i.test(configured) ? method === 'PATCH' : !/patch/i.test(type);
  return [type, isAlike && fitsMethod ? configured : type];
}

const patchSchema: Mapping = {
  type: 'array',
  description: 'A JSON Patch.',
  items: {
    type: 'object',
    properties: { op: { type: 'string' }, path: { type: 'string' }, from: { type: 'string' }, value: {} },
    required: ['op', 'path'],
  },
};

/** A plain object gives an argument for each field. Any other body is one argument, `body`. */
export function bodyOf(
  method: string,
  requestBody: Mapping,
  nodes: SchemaNodes,
  configured?: string,
): Part<HttpValue> | undefined {
  const content = mappingOf(requestBody.content);
  const [read = '', type] = chooseType(method, content, configured) ?? [];
  if (type === undefined) {
    if (Object.keys(content).length > 0) throw new Unsupported('its body has no valid media type');
    return undefined;
  }
  const media = mappingOf(content[read]);
  const node = nodes.of(media.schema);
  const required = requestBody.required === true;
  const description = textOf(requestBody.description) ?? textOf(node.keywords.description);
  const mediaType = exactType(type);
  const isStructured = isOfType(node, 'object', 'array') || node.unions.length > 0;
  const encoding = encodingOf(type) ?? (!mediaType && isStructured ? 'json' : undefined);

  const isText = /^text\/|xml|yaml|ndjson|jsonl|graphql|sql/.test(type);
  if (
    encoding
      ? isFile(node) && !isStructured
      : !isText && (isFile(node) || !node.keywords.type || node.keywords.format === 'byte')
  ) {
    const file = { node: nodes.of(fileSchema), description: describeFile(description), required };
    return wholeBody(file, (value) => ({ kind: 'encoded', encoding: 'file', value, mediaType }));
  }
  if (!encoding) {
    const text = { node: isOfType(node, 'string') ? node : nodes.of(textSchema), required };
    const told = `${description ?? ''}\nWritten as ${type}.`.trimStart();
    return wholeBody({ ...text, description: told }, (value) => ({
      kind: 'encoded',
      encoding: 'plain',
      value,
      mediaType,
    }));
  }

  const encode = (value: HttpValue): HttpValue => ({ kind: 'encoded', encoding, value, mediaType });
  const args = fieldsOf(media.schema, required, nodes);
  const types = Object.keys(content);
  if (encoding === 'json' && args.length === 0 && types.some((other) => jsonPatch.test(other))) {
    // Files often give every patch type one schema. The value then decides: a list is a JSON Patch, and an object is merged.
    const objectType = [type, ...types].find((other) => encodingOf(other) === 'json' && !jsonPatch.test(other));
    const isList = isOfType(node, 'array');
    const either = {
      anyOf: [isList ? { type: 'object' } : (media.schema ?? { type: 'object' }), isList ? media.schema : patchSchema],
    };
    if (objectType) {
      const argument = { node: nodes.of(either), description, required };
      return wholeBody(argument, (value) => ({ kind: 'encoded', encoding: 'patch', value, mediaType: objectType }));
    }
    if (!isList) return wholeBody({ node: nodes.of(patchSchema), description, required }, encode);
  }
  const isPlainObject = node.unions.length === 0 && !node.additionalProperties && !node.written.patternProperties;
  const listsFields = args.length > 0 || node.additionalProperties === false;
  if (!listsFields || (encoding === 'json' && !isPlainObject))
    return wholeBody({ node, description, required }, encode);
  // Many APIs fail on a missing JSON body although their file calls it optional, so `{}` is sent wherever it is valid.
  const sendsEmpty =
    encoding === 'json' && method !== 'GET' && node.required.length === 0 && !node.keywords.minProperties;
  const fields = args.map((argument): Field => {
    if (encoding === 'json') return [argument, (value) => value];
    return formField(
      { ...argument, isText: true },
      mappingOf(mappingOf(media.encoding)[argument.name]),
      encoding === 'multipart',
      nodes,
    );
  });
  return {
    args: fields.map(([argument]) => argument),
    assemble(valueFor) {
      const values: HttpFields = fields.map(([argument, wrap]) => [argument.name, wrap(valueFor(argument))]);
      return encode({ kind: 'mapping', fields: values, optional: !required && !sendsEmpty });
    },
  };
}
