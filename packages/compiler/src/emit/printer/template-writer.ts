import type {
  Definition,
  EachNode,
  Expression,
  IfNode,
  TemplateNode,
  Variable,
  WithNode,
} from '../../model/template.js';
import { code, indent, literal, member, quote, templateText } from './code.js';
import type { Module } from './module.js';
import { TemplateNames } from './template-names.js';

/** The variable that statements write to: a string, or a `DocumentWriter`. */
interface Target {
  name: string;
  isDocument: boolean;
}

const longLine = 80;
/** No one reads the code for more than this, and a statement for each line would take gigabytes. */
const longestSplit = 200_000;

function block(statements: readonly string[]): string {
  return statements.length > 0 ? `{\n${indent(statements.join('\n'))}\n}` : '{}';
}

/** Whether one expression can say it. */
function isInline(node: TemplateNode): boolean {
  if (node.kind === 'if') return node.nodes.every(isInline) && node.otherwise.every(isInline);
  return node.kind === 'text' || node.kind === 'print';
}

/** The blocks of an indented partial, and its margin. */
function indentedBlocks(node: TemplateNode): [TemplateNode[], Expression] | undefined {
  if (node.kind !== 'print' || node.value.kind !== 'call' || node.value.callee !== 'indent') return undefined;
  const [text, margin] = node.value.args;
  return margin && text?.kind === 'rendered' && !text.nodes.every(isPlain) ? [text.nodes, margin] : undefined;
}

function isPlain(node: TemplateNode): boolean {
  return node.kind === 'text' || (node.kind === 'print' && !indentedBlocks(node));
}

/** TypeScript knows it to be a string. To TypeScript, any field of `env` or `headers` may be absent. */
function isString(value: Expression): boolean {
  let base = value;
  while (base.kind === 'field') base = base.of;
  return (
    value.type === 'string' && !value.optional && !(base.kind === 'root' && ['env', 'headers'].includes(base.name))
  );
}

function isPrimitive({ type }: Expression): boolean {
  return type === 'string' || type === 'scalar' || type === 'choice';
}

/** Whether `?.` must follow the code for `value`. An earlier `?.` covers the rest of its chain. */
function needsGuard(value: Expression): boolean {
  return value.kind === 'field' ? !value.required : value.optional;
}

/** Text and values, cut after each line break once they are too long for one line of code. */
function linesOf(nodes: readonly TemplateNode[]): TemplateNode[][] {
  const length = nodes.reduce((sum, node) => sum + (node.kind === 'text' ? node.text.length : 16), 0);
  if (length <= longLine || length > longestSplit) return [[...nodes]];
  const lines: TemplateNode[][] = [[]];
  for (const node of nodes) {
    for (const text of node.kind === 'text' ? node.text.split(/(?<=\n)(?!\n)/) : [undefined]) {
      lines.at(-1)?.push(text === undefined ? node : { kind: 'text', text });
      if (text?.endsWith('\n')) lines.push([]);
    }
  }
  return lines.filter((line) => line.length > 0);
}

/** Turns one template into TypeScript. */
export class TemplateWriter {
  /** The names of the scope that the code so far uses. */
  readonly roots = new Set<string>();
  readonly #names: TemplateNames;

  constructor(module: Module) {
    this.#names = new TemplateNames(module);
  }

  /** The body of a function that returns a string. */
  textBody(nodes: readonly TemplateNode[]): string {
    if (nodes.every(isPlain) && linesOf(nodes).length <= 1) return block([`return ${this.text(nodes)};`]);
    const name = this.#names.local('text');
    return block([`let ${name} = '';`, ...this.#statements(nodes, { name, isDocument: false }), `return ${name};`]);
  }

  documentBody(nodes: readonly TemplateNode[]): string {
    const name = this.#names.local('writer');
    const statements = this.#statements(nodes, { name, isDocument: true });
    return block([
      `const ${name} = new ${this.#names.runtime('DocumentWriter')}();`,
      ...statements,
      `return ${name}.end();`,
    ]);
  }

  arrowBody(nodes: readonly TemplateNode[]): string {
    return nodes.every(isInline) ? this.text(nodes) : this.textBody(nodes);
  }

  /** An expression of type string. */
  text(nodes: readonly TemplateNode[]): string {
    if (!nodes.every(isInline)) return `(() => ${this.textBody(nodes)})()`;
    const [first, second] = nodes;
    if (!first) return "''";
    if (!second && first.kind === 'text') return quote(first.text);
    if (!second && first.kind === 'print' && (isString(first.value) || !isPrimitive(first.value)))
      return this.#piece(first);
    const pieces = nodes.map((node) => (node.kind === 'text' ? templateText(node.text) : `\${${this.#piece(node)}}`));
    return `\`${pieces.join('')}\``;
  }

  /** Like `text`, but exactly one tag keeps the type of its value. */
  value(nodes: readonly TemplateNode[]): string {
    const [node, next] = nodes;
    return node?.kind === 'print' && !next ? this.expression(node.value) : this.text(nodes);
  }

  expression(value: Expression): string {
    switch (value.kind) {
      case 'literal':
        return literal(value.value);
      case 'root':
        this.roots.add(value.name);
        return value.name;
      case 'variable':
        return this.#names.use(value.variable);
      case 'field':
        return this.expression(value.of) + member(value.name, needsGuard(value.of));
      case 'call':
        return this.#call(value);
      case 'object':
        return literal(Object.fromEntries(value.fields.map(([name, field]) => [name, code(this.expression(field))])));
      case 'rendered':
        return this.text(value.nodes);
      case 'recursion': {
        const callee = value.definition ? this.#definition(value.name, value.definition) : this.#names.use(value.name);
        return `${callee}(${this.expression(value.argument)})`;
      }
    }
  }

  #call({ callee, args }: Extract<Expression, { kind: 'call' }>): string {
    if (callee === 'and' || callee === 'or' || callee === 'not') {
      const tests = args.map((arg) => `${this.#names.runtime('truthy')}(${this.expression(arg)})`);
      return callee === 'not' ? `!${tests[0]}` : `(${tests.join(callee === 'and' ? ' && ' : ' || ')})`;
    }
    const [name, codes] = [this.#names.runtime(callee), args.map((arg) => this.expression(arg))];
    // A call may fail, so a fallback that is one runs only where it is needed.
    if (callee === 'fallback' && args[1]?.kind === 'call') return `(${name}(${codes[0]}, undefined) ?? ${codes[1]})`;
    return `${name}(${codes.join(', ')})`;
  }

  #definition(name: Variable, { parameter, nodes }: Definition): string {
    const body = this.arrowBody(nodes);
    const parameters = [this.#names.used(parameter) ?? '_item', this.#names.used(name) ?? '_self'];
    return `${this.#names.runtime('recursive')}((${parameters.join(', ')}) => ${body})`;
  }

  /** What stands between `${` and `}`. */
  #piece(node: TemplateNode): string {
    if (node.kind === 'if') return `${this.condition(node)} ? ${this.text(node.nodes)} : ${this.text(node.otherwise)}`;
    if (node.kind !== 'print') return this.text([node]);
    const value = this.expression(node.value);
    if (!isPrimitive(node.value)) return `${this.#names.runtime('textOf')}(${value})`;
    return node.value.optional ? `${value} ?? ''` : value;
  }

  /** An expression that is truthy where the block's first branch applies. */
  condition({ value, negated }: Pick<IfNode, 'value' | 'negated'>): string {
    const subject = this.expression(value);
    const not = negated ? '!' : '';
    if (value.type === 'list' && !value.optional) return `${not}${subject}.length`;
    // Testing an object, or through one, would narrow its type to `never` for a branch that still reads its fields.
    const isDirect = value.kind !== 'field' || !value.of.optional;
    if (isPrimitive(value) && isDirect) return not + subject;
    return `${not}${this.#names.runtime('truthy')}(${subject})`;
  }

  #statements(nodes: readonly TemplateNode[], target: Target): string[] {
    const statements: string[] = [];
    let run: TemplateNode[] = [];
    const write = (text: string): void => {
      statements.push(target.isDocument ? `${target.name}.write(${text});` : `${target.name} += ${text};`);
    };
    const flush = (): void => {
      for (const line of run.length > 0 ? linesOf(run) : []) write(this.text(line));
      run = [];
    };
    for (const node of nodes) {
      if (isPlain(node)) {
        run.push(node);
        continue;
      }
      flush();
      const [blocks, margin] = indentedBlocks(node) ?? [];
      if (blocks && margin) {
        const name = this.#names.local('partial');
        statements.push(`let ${name} = '';`, ...this.#statements(blocks, { name, isDocument: false }));
        write(`${this.#names.runtime('indent')}(${name}, ${this.expression(margin)})`);
      }
      if (node.kind === 'content') statements.push(`${target.name}.add(${this.expression(node.value)});`);
      if (node.kind === 'role') statements.push(`${target.name}.role(${quote(node.role)});`);
      if (node.kind === 'if') statements.push(this.#branch(this.condition(node), node, target));
      if (node.kind === 'with') statements.push(...this.#with(node, target));
      if (node.kind === 'each') statements.push(...this.#each(node, target));
    }
    flush();
    return statements;
  }

  #branch(condition: string, { nodes, otherwise }: IfNode | WithNode, target: Target): string {
    const statement = `if (${condition}) ${block(this.#statements(nodes, target))}`;
    if (otherwise.length === 0) return statement;
    const rest = this.#statements(otherwise, target);
    return `${statement} else ${otherwise.length === 1 && otherwise[0]?.kind === 'if' ? rest[0] : block(rest)}`;
  }

  #with(node: WithNode, target: Target): string[] {
    const subject = this.expression(node.value);
    const name = this.#names.use(node.variable);
    const condition = node.value.type === 'object' ? name : `${this.#names.runtime('present')}(${name})`;
    return [`const ${name} = ${subject};`, this.#branch(condition, node, target)];
  }

  #each({ value, loop, nodes, otherwise }: EachNode, target: Target): string[] {
    const names = this.#names;
    const isList = value.type === 'list';
    const subject = this.expression(value);
    const list = isList && !value.optional ? subject : names.use(loop.list);
    const body = this.#statements(nodes, target);
    const [first, last] = [names.used(loop.first), names.used(loop.last)];
    if (last) body.unshift(`const ${last} = ${names.use(loop.index)} === ${list}.length - 1;`);
    if (first) body.unshift(`const ${first} = ${names.use(loop.index)} === 0;`);
    const [index, key, item] = [names.used(loop.index), names.used(loop.key), names.used(loop.item)];
    const pair = (left?: string, right?: string): string | undefined =>
      right ? `[${left ?? ''}, ${right}]` : left && `[${left}]`;
    const hasKeys = !isList && key !== undefined;
    const all = isList ? `${subject} ?? []` : `${names.runtime(hasKeys ? 'entriesOf' : 'itemsOf')}(${subject})`;
    const statements = list === subject ? [] : [`const ${list} = ${all};`];
    const entry = hasKeys ? pair(key, item) : item;
    const head = index ? `${pair(index, entry)} of ${list}.entries()` : `${entry ?? '_'} of ${list}`;
    statements.push(`for (const ${head}) ${block(body)}`);
    if (otherwise.length > 0) statements.push(`if (!${list}.length) ${block(this.#statements(otherwise, target))}`);
    return statements;
  }
}
