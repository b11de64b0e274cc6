import type { Place } from '../base/source.js';
import type { JsonSchema } from './schema.js';

/** A checked Handlebars template, with its partials written out and its paths resolved. */
export interface Template {
  nodes: TemplateNode[];
}

/** The names that a template may start a path with. `{}` means that anything goes below that name. */
export type TemplateScope = Record<string, JsonSchema>;

/** Marks `steps` or `caller` in a scope where a value that is missing below it fails the call. */
export const strictKeyword = 'x-strict';

/** A name that a block introduces. */
export interface Variable {
  /** Unique in its template. */
  id: number;
  /** What to call it in generated code. */
  hint: string;
}

/** The exports of the runtime's `render/` folder that a template can call. */
export type ValueFunction =
  'get' | 'fallback' | 'merge' | 'needed' | 'structured' | 'stepField' | 'callerField' | 'singleClaim';
export type Comparison = 'eq' | 'ne' | 'gt' | 'gte' | 'lt' | 'lte';
export type FormatFunction = 'json' | 'table' | 'codeBlock' | 'join' | 'concat' | 'indent';
export type NodeFunction = 'image' | 'audio' | 'link' | 'embed';
export type RuntimeFunction = ValueFunction | Comparison | FormatFunction | NodeFunction;

/** These become operators, so that `and` and `or` stop at the first value that decides. */
export type LogicOperator = 'and' | 'or' | 'not';

/** What generated code may take for granted about a value. Of an `unknown` one, nothing. */
export interface ValueType {
  /** A `scalar` is a number or a boolean, and a `choice` one of the values that its schema lists. */
  type: 'string' | 'scalar' | 'choice' | 'list' | 'object' | 'unknown';
  /** Its schema says that it may be absent or null. */
  optional: boolean;
}

export type Expression = ValueType &
  (
    | { kind: 'literal'; value: string | number | boolean | null | undefined }
    | { kind: 'root'; name: string }
    | { kind: 'variable'; variable: Variable }
    /** `required`: it is there whenever `of` is. */
    | { kind: 'field'; of: Expression; name: string; required: boolean }
    | { kind: 'call'; callee: RuntimeFunction | LogicOperator; args: Expression[] }
    | { kind: 'object'; fields: [name: string, value: Expression][] }
    | { kind: 'rendered'; nodes: TemplateNode[] }
    /** A partial that includes itself. The outermost use holds the definition. */
    | { kind: 'recursion'; name: Variable; argument: Expression; definition?: Definition }
  );

export interface Definition {
  parameter: Variable;
  nodes: TemplateNode[];
}

interface Block {
  place: Place;
  value: Expression;
  nodes: TemplateNode[];
  otherwise: TemplateNode[];
}

export interface IfNode extends Block {
  kind: 'if';
  negated: boolean;
}

export interface WithNode extends Block {
  kind: 'with';
  variable: Variable;
}

export interface Loop {
  list: Variable;
  item: Variable;
  index: Variable;
  key: Variable;
  first: Variable;
  last: Variable;
}

export interface EachNode extends Block {
  kind: 'each';
  loop: Loop;
}

export type TemplateNode =
  | { kind: 'text'; text: string }
  | { kind: 'print'; value: Expression; place: Place }
  /** An image, audio, a link or an embedded resource. */
  | { kind: 'content'; value: Expression; place: Place }
  | { kind: 'role'; role: 'user' | 'assistant'; place: Place }
  | IfNode
  | WithNode
  | EachNode;

/** Whether any branch makes more than text. */
export function makesNodes(nodes: readonly TemplateNode[]): boolean {
  return nodes.some((node) =>
    'nodes' in node ? makesNodes(node.nodes) || makesNodes(node.otherwise) : ['content', 'role'].includes(node.kind),
  );
}

/** A call that reads a path, as the value that it starts from and its keys. */
export function asFieldRead(value: Expression): { of: Expression; keys: Expression[] } | undefined {
  const [of, ...rest] = value.kind === 'call' ? value.args : [];
  if (value.kind !== 'call' || !of) return undefined;
  if (value.callee === 'get') return { of, keys: rest };
  if (value.callee === 'structured') return { of, keys: [] };
  return value.callee === 'stepField' || value.callee === 'callerField' ? { of, keys: rest.slice(1) } : undefined;
}

/** The fields of `root` that the templates anywhere in `part` read. `*` stands for the root as a whole. */
export function fieldsRead(part: unknown, root: string, found = new Set<string>()): Set<string> {
  const isRoot = (value: unknown): boolean => Object(value).kind === 'root' && Object(value).name === root;
  if (typeof part !== 'object' || part === null) return found;
  const { kind, of, name } = part as Record<string, unknown>;
  if (kind === 'field' && isRoot(of)) return found.add(String(name));
  if (isRoot(part)) return found.add('*');
  for (const [key, value] of Object.entries(part))
    if (key !== 'place' || !('file' in Object(value))) fieldsRead(value, root, found);
  return found;
}
