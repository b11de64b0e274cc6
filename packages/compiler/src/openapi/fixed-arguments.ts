// `with`, of `openapi` and of an `operation`.

import { child, childPlace, keyPlace, type Sourced } from '../base/source.js';
import { isRecord } from '../base/values.js';
import { checkPathValues } from '../check/actions/http-url.js';
import { checkValue, withCallerHeaders } from '../check/actions/http-values.js';
import type { CheckContext } from '../check/shared/context.js';
import { actionScope } from '../check/shared/env-scope.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/suggest.js';
import type { HttpFields, HttpValue } from '../model/http.js';
import { withDefinitions } from '../schema/abridge.js';
import { schemaFaults } from '../schema/validate.js';
import { type Argument, inputOf, isOfType } from './arguments.js';
import type { SchemaNode } from './schema-nodes.js';
import type { SchemaTable } from './schema-table.js';

/** A value that has no template in it. */
function dataOf(value: HttpValue): unknown {
  if (value.kind === 'list') return value.items.map(dataOf);
  if (value.kind === 'mapping') return Object.fromEntries(value.fields.map(([name, field]) => [name, dataOf(field)]));
  return value.kind === 'data' ? value.data : undefined;
}

/** What a refinement's templates, and its types, know of a schema that may reach hundreds of others. */
export const mostTypedDefinitions = 100;

/** One entry of a `with`, and the argument that it fixes. */
export interface FixedArgument {
  given: Sourced;
  /** `openapi.with` drops an argument by `null` wherever it is. */
  everywhere?: boolean;
}

/** The entries of a refinement's `with`, by argument key. */
export function ownFixedArguments(
  written: Sourced<Record<string, unknown>>,
  args: ReadonlyMap<string, Argument>,
  report: Report,
): [string, FixedArgument][] {
  return Object.keys(written.value).flatMap((key) => {
    if (args.has(key)) return [[key, { given: child(written, key) }]];
    const message = `\`${key}\` is no argument of this operation.`;
    report('invalid-argument', keyPlace(written.place, key), message, suggest(key, args.keys()));
    return [];
  });
}

/** `openapi.with`, which names arguments by their key or by their name on the wire. */
export class CommonFixedArguments {
  readonly #written: Sourced<Record<string, unknown>> | undefined;
  readonly #seen = new Set<string>();

  constructor(written: Sourced<Record<string, unknown>> | undefined) {
    this.#written = written;
  }

  of(args: ReadonlyMap<string, Argument>): [string, FixedArgument][] {
    const written = this.#written;
    if (!written) return [];
    return [...args].flatMap(([key, { name, position }]) => {
      const isNamed = (other: string): boolean =>
        other === key || other === name || (position === 'header' && other.toLowerCase() === name.toLowerCase());
      const entry = Object.keys(written.value).find(isNamed);
      this.#seen.add(entry ?? key);
      return entry === undefined ? [] : [[key, { given: child(written, entry), everywhere: true }]];
    });
  }

  reportUnused(report: Report): void {
    const written = this.#written;
    for (const key of Object.keys(written?.value ?? {})) {
      if (!written || this.#seen.has(key)) continue;
      const message = `No chosen operation has an argument \`${key}\`.`;
      report('idle-argument', keyPlace(written.place, key), message, suggest(key, this.#seen));
    }
  }
}

/** The values by argument key. Their templates see `env`, `caller`, `headers` and the arguments that stay open. */
export function checkFixedArguments(
  written: ReadonlyMap<string, FixedArgument>,
  args: ReadonlyMap<string, Argument>,
  table: SchemaTable,
  context: CheckContext,
  isHandoff: boolean,
): Map<string, HttpValue> {
  const fixed = new Map<string, HttpValue>();
  if (written.size === 0) return fixed;
  const { report } = context;
  const { nodes, definitions } = table;
  const open = new Map([...args].filter(([key]) => !written.has(key)));
  // `openapi.with` holds for operations of all kinds, so it can read the arguments of none.
  const isCommon = [...written.values()].every(({ everywhere }) => everywhere);
  const input = !isCommon && { input: withDefinitions(inputOf(open, table).root, definitions, mostTypedDefinitions) };
  const scope = withCallerHeaders({ ...input, ...actionScope(context.env, isHandoff) }, context);

  /** A value in the type that the file asks for: YAML makes a number of `1.10`, and a variable is always text. */
  function checkTyped(given: Sourced, node: SchemaNode, isInBody: boolean): HttpValue {
    const { value, place } = given;
    if (Array.isArray(value)) {
      const itemAt = (index: number): HttpValue =>
        checkTyped(child({ value, place }, index), nodes.of(node.items), isInBody);
      return { kind: 'list', items: value.map((_item, index) => itemAt(index)) };
    }
    if (isRecord(value)) {
      const fields: HttpFields = Object.keys(value).map((name) => {
        const field = nodes.of(node.properties.get(name) ?? node.additionalProperties);
        return [name, checkTyped(child({ value, place }, name), field, isInBody)];
      });
      return { kind: 'mapping', fields };
    }
    const isText = isOfType(node, 'string');
    if (isText && typeof value === 'boolean' && !isOfType(node, 'boolean'))
      return { kind: 'data', data: String(value) };
    const checked = checkValue(given, scope, context, isText);
    const kinds = [node, ...node.unions.flat().map((branch) => nodes.of(branch))];
    const needsType =
      kinds.some((kind) => isOfType(kind, 'integer', 'number', 'boolean')) &&
      !kinds.some((kind) => isOfType(kind, 'string'));
    return isInBody && needsType && checked.kind === 'template'
      ? { kind: 'encoded', encoding: 'scalar', value: checked }
      : checked;
  }

  for (const [key, { given, everywhere }] of written) {
    const argument = args.get(key) as Argument;
    if (everywhere && given.value === null && argument.position !== 'path') {
      fixed.set(key, { kind: 'data', data: undefined });
      continue;
    }
    const value = checkTyped(given, argument.node, argument.position === 'body');
    fixed.set(key, value);
    if (argument.position === 'path' && value.kind === 'template') checkPathValues(value.template, report);
    // `null` hides an optional parameter, which is then never sent.
    const isHidden = given.value === null && argument.position !== 'body' && !argument.required;
    if (isHidden || JSON.stringify(given.value).includes('{{')) continue;
    const rule = withDefinitions(inputOf(new Map([[key, argument]]), table).root, definitions);
    for (const { keys, message } of schemaFaults(rule, { [key]: dataOf(value) })) {
      const remedy = 'Give a value that the API file allows.';
      report(
        'invalid-argument',
        childPlace(given.place, ...keys.slice(1)),
        `\`${keys.join('.')}\` is refused: ${message}`,
        remedy,
      );
    }
  }
  return fixed;
}
