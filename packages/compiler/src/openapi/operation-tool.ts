// One operation as the same model, with the same `http` action, as a written tool.

import { hintsOf } from '../check/actions/http.js';
import { encodingOf } from '../check/actions/http-values.js';
import type { HttpAction, HttpCredential, HttpFields, HttpValue } from '../model/http.js';
import type { JsonSchema } from '../model/schema.js';
import type { Template } from '../model/template.js';
import type { ToolModel } from '../model/tool.js';
import { sharedInput, withDefinitions } from '../schema/abridge.js';
import { propertiesOf } from '../schema/json.js';
import { callOf, stringType, unknownType } from '../template/value.js';
import { catchUnsupported, type Mapping, mappingOf, textOf, Unsupported } from './api-file.js';
import { type Argument, givenValue, inputOf, keysOf } from './arguments.js';
import { mostTypedDefinitions } from './fixed-arguments.js';
import type { Operation, OperationDetails } from './operations.js';
import { parametersOf } from './parameters.js';
import { bodyOf, preferredType } from './request-body.js';
import type { Routes } from './routes.js';
import { shortened } from './schema-keywords.js';
import type { SchemaTable } from './schema-table.js';
import { declaredHeader, isSupplied, repeatedCredential } from './supplied.js';
import { digitPaths } from './wide-integers.js';

/** What all operations of a file share. */
export interface Shared {
  table: SchemaTable;
  replies: SchemaTable;
  routes: Routes;
  headers: HttpFields;
  /** Methods, in upper case. */
  confirm: string[];
  catalog: boolean;
  /** `Content-Type` of `headers`, where it is written out. */
  contentType: string | undefined;
  access: Pick<ToolModel, 'roles' | 'scopes'>;
}

export interface Draft {
  name: string;
  operation: Operation;
  details: OperationDetails;
  base: Template;
  credentials: HttpCredential[][];
  /** Gives some arguments, by key, a value that is not the caller's. */
  fix(args: ReadonlyMap<string, Argument>): Map<string, HttpValue>;
}

function descriptionOf({ definition, pathItem, route }: Operation): string {
  const summary = textOf(definition.summary);
  const more = textOf(definition.description);
  const plain = (text = ''): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
  const own = summary && plain(more?.slice(0, 2 * summary.length)).includes(plain(summary)) ? [more] : [summary, more];
  const text = own.filter(Boolean).join('\n\n') || (textOf(pathItem.summary ?? pathItem.description) ?? route);
  return shortened(definition.deprecated === true ? `Deprecated. ${text}` : text);
}

function questionOf({ route, place }: Operation, hasInput: boolean): Template {
  if (!hasInput) return { nodes: [{ kind: 'text', text: `Send ${route}?` }] };
  const value = callOf('json', [{ ...unknownType, kind: 'root', name: 'input' }], stringType);
  return {
    nodes: [
      { kind: 'text', text: `Send ${route} with these arguments?\n` },
      { kind: 'print', value, place },
    ],
  };
}

/** A reply is delivered whatever it holds, so a file's faults in describing it cost nothing but the description. */
function repliesOf(details: OperationDetails): Mapping {
  return catchUnsupported(details.replies, () => ({}));
}

/** Some APIs answer only those who ask for their own JSON type. */
function acceptOf(details: OperationDetails, { table }: Shared): HttpFields {
  const declared = declaredHeader('accept', details.parameters, table.nodes);
  if (declared) return [['accept', { kind: 'data', data: declared }]];
  const type = preferredType(repliesOf(details));
  const isUsual = type === undefined || type === 'application/json' || type.includes('*');
  return isUsual ? [] : [['accept', { kind: 'data', data: `${type}, */*;q=0.8` }]];
}

/** What the file says of the JSON reply. It is never enforced. */
function replyShapeOf(details: OperationDetails, table: SchemaTable): JsonSchema | undefined {
  const content = repliesOf(details);
  const type = preferredType(content) ?? '';
  if (encodingOf(type) !== 'json') return undefined;
  const read = (): JsonSchema => table.schemaOf(table.nodes.of(mappingOf(content[type]).schema), 'reply');
  const schema = catchUnsupported(read, () => undefined);
  return schema && withDefinitions(schema, table.definitions, mostTypedDefinitions);
}

function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

export function toolOf({ name, operation, details, base, credentials, fix }: Draft, shared: Shared): ToolModel {
  const { method, route, tags, place } = operation;
  const { table, routes, catalog } = shared;
  const { nodes } = table;
  if (method === 'TRACE') throw new Unsupported('a TRACE request would show the credentials to the caller');
  const supplies = (position: string, wireName: string): boolean =>
    isSupplied(position, wireName, shared.headers, credentials);
  const parameters = parametersOf(operation, details.parameters, supplies, { nodes, routes });
  const declaredType = declaredHeader('content-type', details.parameters, nodes);
  const contentType = shared.contentType ?? declaredType;
  const body = details.requestBody && bodyOf(method, details.requestBody, nodes, contentType);

  const args = keysOf([...parameters.args, ...(body?.args ?? [])]);
  const fixed = fix(args);
  for (const [key, argument] of args) {
    const value = !fixed.has(key) && repeatedCredential(argument, credentials);
    if (value) fixed.set(key, value);
  }
  const keys = new Map([...args].map(([key, argument]) => [argument, key]));
  const isSent = (value: HttpValue | undefined): boolean =>
    !!value && !(value.kind === 'data' && value.data === undefined);
  // A fixed field means that even an optional body is always sent.
  const sendsBody = [...args].some(([key, { position }]) => position === 'body' && isSent(fixed.get(key)));
  const open = new Map<string, Argument>();
  for (const [key, argument] of args) {
    if (!fixed.has(key)) open.set(key, sendsBody && argument.required ? { ...argument, required: true } : argument);
  }
  const input = inputOf(open, table);
  const valueFor = (argument: Argument): HttpValue => {
    const key = keys.get(argument) ?? argument.name;
    const value = fixed.get(key) ?? givenValue(key);
    // Outside a body, digits are sent as they are.
    const paths =
      argument.position === 'body' && table.hasWideIntegers
        ? digitPaths(propertiesOf(input.root)[key], table.definitions)
        : [];
    return paths.length > 0 ? { kind: 'int64', value, paths } : value;
  };

  const { headers, ...target } = parameters.assemble(valueFor);
  const action: HttpAction = {
    kind: 'http',
    method,
    base,
    ...target,
    headers: [
      ...acceptOf(details, shared),
      // Some APIs ask for it even where there is no body. A body's own type replaces it.
      ...(declaredType ? [['content-type', { kind: 'data', data: declaredType }] satisfies HttpFields[0]] : []),
      ...headers,
      ...shared.headers.filter(([header]) => !(body && shared.contentType && /^content-type$/i.test(header))),
    ],
    body: body?.assemble(valueFor),
    credentials,
  };
  const hints = hintsOf(method);
  const description = descriptionOf(operation);
  return {
    name,
    place,
    description,
    details: description,
    input: sharedInput(input),
    replyShape: once(() => replyShapeOf(details, shared.replies)),
    ...shared.access,
    action: { action, hints },
    annotations: hints,
    confirm: shared.confirm.includes(method) ? questionOf(operation, open.size > 0) : undefined,
    examples: [],
    ...(catalog && { catalogued: true, meta: { route, tags } }),
  };
}
