import { parseQuery } from '@inkwire/runtime/internal/sql';
import type { SqlAction } from '../../model/sql.js';
import { asFieldRead, type Expression, type Template } from '../../model/template.js';

/** The path that `value` reads, such as `caller.claims.tenant`. */
function pathOf(value: Expression): string {
  if (value.kind === 'root') return value.name;
  if (value.kind === 'literal') return String(value.value);
  if (value.kind === 'field') return `${pathOf(value.of)}.${value.name}`;
  const read = asFieldRead(value);
  return read ? [read.of, ...read.keys].map(pathOf).join('.') : '…';
}

function asSingle(value: Expression): Expression {
  // Either side of `default` may be a claim.
  const sides = value.kind === 'call' && value.callee === 'fallback' ? value.args : [value];
  const path = sides.map(pathOf).find((side) => side.startsWith('caller.claims.'));
  if (!path) return value;
  const name: Expression = { kind: 'literal', type: 'string', optional: false, value: path.slice('caller.'.length) };
  return { kind: 'call', type: 'unknown', optional: value.optional, callee: 'singleClaim', args: [value, name] };
}

function withSingles({ nodes }: Template): Template {
  return {
    nodes: nodes.map((node) => {
      if (node.kind === 'print') return { ...node, value: asSingle(node.value) };
      if (node.kind !== 'if') return node;
      return { ...node, nodes: withSingles(node).nodes, otherwise: withSingles({ nodes: node.otherwise }).nodes };
    }),
  };
}

/** The settings and parameters, in which a caller's claim must be one value. Only `IN` takes a list of them. */
export function withSingleClaims(action: SqlAction): Pick<SqlAction, 'settings' | 'parameters'> {
  const uses = action.dialects.flatMap((dialect) => action.queries.flatMap((text) => parseQuery(text, dialect).uses));
  const singles = new Set(uses.filter(({ role }) => role !== 'list' && role !== 'nullTest').map(({ name }) => name));
  return {
    settings: action.settings.map(([name, value]) => [name, withSingles(value)]),
    parameters: action.parameters.map(([name, value]) => [name, singles.has(name) ? withSingles(value) : value]),
  };
}
