// What a body reads of an API's reply, so that a reply with none of it is an error, and does not pass for "No orders".

import type { ActionModel } from '../../model/action.js';
import type { ExpectedFields } from '../../model/http.js';
import { asFieldRead, type Expression, type Template, type TemplateNode } from '../../model/template.js';

/** A path that a body reads, from the top of its scope. */
interface Read {
  path: string[];
  /** `else`: it is the list of an `each` that has an `{{else}}`. */
  use: 'value' | 'test' | 'list' | 'else';
}

function readsOf({ nodes }: Template): Read[] {
  const reads: Read[] = [];
  const variables = new Map<number, string[]>();

  /** A key that is computed ends the path. */
  function pathOf(value: Expression): string[] | undefined {
    if (value.kind === 'root') return [value.name];
    if (value.kind === 'variable') return variables.get(value.variable.id);
    if (value.kind === 'field') return pathOf(value.of)?.concat(value.name);
    const { of, keys = [] } = asFieldRead(value) ?? {};
    const names = keys.map((key) => (key.kind === 'literal' ? String(key.value) : undefined));
    return of && pathOf(of)?.concat(names.slice(0, [...names, undefined].indexOf(undefined)) as string[]);
  }

  function note(value: Expression, use: Read['use']): void {
    const path = pathOf(value);
    if (path?.some(isOfFaults)) reads.push({ path, use: 'value' });
    else if (path) reads.push({ path, use: path.some(isOfList) && use !== 'else' ? 'list' : use });
    else if (value.kind === 'rendered') visit(value.nodes);
    else if (value.kind === 'recursion') note(value.argument, 'value');
    else if (value.kind === 'object') for (const [, field] of value.fields) note(field, 'value');
    else if (value.kind === 'call') {
      const takesList = value.callee === 'table' || value.callee === 'join';
      for (const [index, arg] of value.args.entries()) note(arg, takesList && index === 0 ? 'list' : 'value');
    }
  }

  function visit(parts: TemplateNode[]): void {
    for (const node of parts) {
      if (node.kind === 'print' || node.kind === 'content') note(node.value, 'value');
      if (!('nodes' in node)) continue;
      note(node.value, node.kind !== 'each' ? 'test' : node.otherwise.length > 0 ? 'else' : 'list');
      const path = node.kind === 'with' && pathOf(node.value);
      if (path) variables.set(node.variable.id, path);
      visit([...node.nodes, ...node.otherwise]);
    }
  }

  visit(nodes);
  return reads;
}

const isOfList = (key: string): boolean => /^(length|\d+)$/.test(key);
/** APIs leave these lists out when all went well. */
const isOfFaults = (key: string): boolean => /^(errors|warnings|failures)$/i.test(key);
const startsWith = (path: string[], start: string[]): boolean => start.every((key, index) => path[index] === key);

function expectedOf(reads: Read[], isRead: boolean, isDeclared: boolean): ExpectedFields | undefined {
  // After a write, `{{#if output.errors}}…{{else}}Saved.{{/if}}` is right for a reply that has no `errors`.
  if (!isRead && !reads.some(({ use }) => use === 'else')) return undefined;
  const hasList = reads.some(({ use }) => use === 'list' || use === 'else');
  const paths = new Map(reads.map(({ path }) => [JSON.stringify(path), path]));
  // Only the longest paths count: `data` is there also in a reply that has no `data.orders`.
  for (const { path } of reads) for (const length of path.keys()) paths.delete(JSON.stringify(path.slice(0, length)));
  const fields = [...paths.values()].filter((path) => path.length > 0);
  if (fields.length === 0) return hasList ? { fields: [[]], needs: 'content' } : undefined;
  if (reads.some(({ path, use }) => path.length === 0 && use !== 'value')) fields.push([]);
  return { fields, needs: isDeclared ? 'content' : hasList ? 'one of these' : 'any field' };
}

/** The action, with each request told what `body` reads of its reply. `isDeclared`: the document has an `output`. */
export function withExpectedFields(
  action: ActionModel,
  body: Template,
  { isReadOnly, isDeclared }: { isReadOnly: boolean; isDeclared: boolean },
): ActionModel {
  if (action.kind !== 'http' && action.kind !== 'steps') return action;
  const reads = readsOf(body);
  const below = (...start: string[]): Read[] =>
    reads.flatMap(({ path, use }) => (startsWith(path, start) ? { path: path.slice(start.length), use } : []));
  const readsStatus = below('reply', 'status').length > 0 || undefined;
  function told(inner: ActionModel, own: Read[], declares: boolean): ActionModel {
    if (inner.kind !== 'http') return inner;
    const expected = expectedOf(own, isReadOnly || ['GET', 'QUERY'].includes(inner.method), declares);
    return expected ? { ...inner, expected: { ...expected, readsStatus } } : inner;
  }
  if (action.kind === 'http') return told(action, below('output'), isDeclared);

  const last = action.steps.findLast((step) => !step.fail);
  const steps = action.steps.map((step) => {
    const own = [...below('steps', step.id), ...(step === last ? below('output') : [])];
    const declares = step.output !== undefined || (step === last && isDeclared);
    return { ...step, action: step.action && told(step.action, own, declares) };
  });
  return { ...action, steps };
}
