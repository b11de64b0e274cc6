import type { CheckContext } from '../check/shared/context.js';
import type { Remedy } from '../diagnostics/suggest.js';
import type { Code } from '../diagnostics/table.js';
import type { Expression, TemplateNode, Variable } from '../model/template.js';
import { checkLimits } from './limits.js';
import type { TemplateSource } from './source.js';
import type { Located, Program } from './syntax.js';
import type { Value } from './value.js';

/** A `condition` is a step's `if`. Like a `text`, it is taken exactly as written and can only make text. */
export type TemplateKind = 'body' | 'prompt' | 'text' | 'condition';

/** What is done with a value: `guarded` allows for its absence, as `default` and `#if` do, and `tested` asks if it is true. */
export type Use = 'read' | 'tested' | 'guarded';

export function isTextOnly(kind: TemplateKind): boolean {
  return kind === 'text' || kind === 'condition';
}

/** What the checks of one template, partials included, share. */
export interface Checker {
  context: CheckContext;
  root: Value;
  /** How many tags and values the template has expanded to. */
  spent: number;
  /** No fault was reported, here or by the project for a file that the template names. */
  isValid: boolean;
  variables: number;
  sizes: WeakMap<Expression, number>;
  check(program: Program | undefined, frame: Frame): TemplateNode[];
}

/** A partial that is being written out. */
export interface Inclusion {
  name: string;
  /** The file that includes it. */
  by: string;
  /** How many blocks were open around it. */
  blocks: number;
  /** Set where it is being compiled as a function, because it includes itself. */
  recursion?: Variable;
}

/** What can be seen from one point of a template. */
export interface Frame {
  checker: Checker;
  source: TemplateSource;
  kind: TemplateKind;
  /** `this`, `../`, `../../` and so on. */
  contexts: readonly [Value, ...Value[]];
  /** `@index` and its kin, innermost loop first. */
  loops: readonly ReadonlyMap<string, Value>[];
  blockParams: ReadonlyMap<string, Value>;
  partials: readonly Inclusion[];
  blocks: number;
}

export function fault(frame: Frame, code: Code, at: Located, message: string, remedy: Remedy): undefined {
  const inclusion = frame.partials[0];
  const note = inclusion ? ` (Included by ${inclusion.by}.)` : '';
  frame.checker.context.report(code, frame.source.placeOf(at), message + note, remedy);
  return undefined;
}

export function newVariable({ checker }: Frame, hint: string): Variable {
  return { id: checker.variables++, hint };
}

/** Counts `amount` tags or values against the template's limits. */
export function spend(frame: Frame, amount: number, nesting = frame.blocks + frame.partials.length): void {
  frame.checker.spent += amount;
  checkLimits(frame.checker.spent, nesting);
}

/** How many values the code for an expression has. A partial's argument is written out wherever it is used. */
export function sizeOf(expression: Expression, sizes: Checker['sizes']): number {
  let size = sizes.get(expression);
  if (size === undefined) {
    size = operandsOf(expression).reduce((sum, operand) => sum + sizeOf(operand, sizes), 1);
    sizes.set(expression, size);
  }
  return size;
}

function operandsOf(expression: Expression): Expression[] {
  if (expression.kind === 'call') return expression.args;
  if (expression.kind === 'object') return expression.fields.map(([, value]) => value);
  return expression.kind === 'field' ? [expression.of] : [];
}
