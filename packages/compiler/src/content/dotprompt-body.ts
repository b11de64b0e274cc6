// Dotprompt is Handlebars too, but has its variables at the top level and helpers of its own.

import type { Place } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { parseTemplate } from '../template/parse.js';
import { TemplateSource } from '../template/source.js';
import type { Invocation, Located, Operand, Program } from '../template/syntax.js';

const roles: Record<string, string> = { model: 'assistant', system: 'user' };
const comparisons: Record<string, string> = { ifEquals: 'eq', unlessEquals: 'ne' };

/** How many `each` and `with` blocks are open, and the names that they have bound. */
interface Frame {
  depth: number;
  bound: string[];
}

/** The body as one of Inkwire's templates, and the variables that it reads. Nothing if it is not Handlebars. */
export function translateBody(
  text: string,
  place: Place,
  report: Report,
): { body: string; variables: Set<string> } | undefined {
  const source = new TemplateSource({ value: text, place });
  const program = parseTemplate(source, report);
  if (!program) return undefined;
  const variables = new Set<string>();
  const edits: [start: number, end: number, text: string][] = [];
  const replace = ({ loc }: Located, by: string): void =>
    void edits.push([source.offset(loc.start), source.offset(loc.end), by]);

  function operand(node: Operand, frame: Frame): void {
    if (node.type === 'SubExpression') operands(node, frame);
    if (node.type !== 'PathExpression') return;
    const isRooted = node.data && node.parts[0] === 'root';
    const parts = isRooted ? node.parts.slice(1) : node.parts;
    if (!isRooted && (node.data || node.depth < frame.depth || frame.bound.includes(parts[0] ?? ''))) return;
    if (parts[0]) variables.add(parts[0]);
    replace(node, ['@root.input', ...parts.map((part) => `[${part}]`)].join('.'));
  }

  function operands({ params, hash }: Invocation, frame: Frame): void {
    for (const node of [...params, ...(hash?.pairs.map(({ value }) => value) ?? [])]) operand(node, frame);
  }

  function tag(node: Invocation, frame: Frame): void {
    const [helper, [first]] = [String(node.path.original), node.params];
    const url = node.hash?.pairs.find(({ key }) => key === 'url')?.value;
    if (helper === 'history' || (helper === 'section' && first)) replace(node, '');
    else if (helper === 'role' && first)
      replace(first, JSON.stringify(roles[String(Object(first).original)] ?? 'user'));
    else if (helper === 'media' && url) {
      edits.push([source.offset(node.loc.start), source.offset(url.loc.start), '{{link ']);
      operand(url, frame);
      edits.push([source.offset(url.loc.end), source.offset(node.loc.end), '}}']);
    } else if (first || node.hash) operands(node, frame);
    else operand(node.path, frame);
  }

  function visit({ body }: Program, frame: Frame): void {
    for (const node of body) {
      if (node.type === 'MustacheStatement') tag(node, frame);
      if (node.type !== 'BlockStatement') continue;
      operands(node, frame);
      const opens = ['each', 'with'].includes(String(node.path.original));
      const inner = {
        depth: frame.depth + (opens ? 1 : 0),
        bound: [...frame.bound, ...(node.program?.blockParams ?? [])],
      };
      if (node.program) visit(node.program, inner);
      if (node.inverse) visit(node.inverse, frame);
    }
  }

  visit(program, { depth: 0, bound: [] });
  const body = edits
    .sort(([a], [b]) => b - a)
    .reduce((rest, [start, end, by]) => rest.slice(0, start) + by + rest.slice(end), text)
    .replace(/(?<=\{\{~?\s*(?:[#/]|else )\s*)(ifEquals|unlessEquals)\b/g, (name) => comparisons[name] ?? name);
  return { body, variables };
}
