import { suggest } from '../diagnostics/suggest.js';
import type { Expression, TemplateNode } from '../model/template.js';
import { makesNodes } from '../model/template.js';
import { checkOperand } from './check-expression.js';
import { type Frame, fault, type Inclusion, newVariable, sizeOf, spend } from './frame.js';
import { parseTemplate, trimmed } from './parse.js';
import { TemplateSource } from './source.js';
import type { PartialStatement, Position } from './syntax.js';
import { callOf, literalOf, recordOf, stringType, unknownType, type Value } from './value.js';

/** Writes a partial out where it is included, so that its paths are checked against what it is given there. */
export function checkPartial(tag: PartialStatement, frame: Frame): TemplateNode[] {
  const nodes = include(tag, frame) ?? [];
  if (!tag.indent || makesNodes(nodes)) return nodes;
  const text = callOf('indent', [{ ...stringType, kind: 'rendered', nodes }, literalOf(tag.indent)], stringType);
  return [{ kind: 'print', value: text, place: frame.source.placeOf(tag) }];
}

function include(tag: PartialStatement, frame: Frame): TemplateNode[] | undefined {
  if (tag.name.type === 'SubExpression') {
    const message = 'The name of a partial cannot be computed.';
    return fault(frame, 'unsupported-template', tag.name, message, 'Choose between partials with `{{#if}}`.');
  }
  const { partials, report } = frame.checker.context;
  const written = String(tag.name.original);
  const name = partials.has(written) ? written : written.replaceAll('/', '_');
  const body = partials.get(name);
  if (!body) {
    const remedy = partials.size > 0 ? suggest(written, partials.keys(), '', name) : `Create partials/${written}.md.`;
    return fault(frame, 'unknown-partial', tag.name, `There is no partial \`${written}\`.`, remedy);
  }
  const context = contextOf(tag, frame);
  if (!context) return undefined;

  const writeOut = (value: Value, inclusion: Partial<Inclusion> = {}, changes: Partial<Frame> = {}): TemplateNode[] => {
    const { value: text, place } = trimmed(body);
    // Text counts too, or a few small files could expand to gigabytes.
    spend(frame, Math.ceil(text.length / 200));
    const source = new TemplateSource({ value: takesLineEnd(tag, frame.source) ? `${text}\n` : text, place });
    return frame.checker.check(parseTemplate(source, report), {
      ...frame,
      ...changes,
      source,
      contexts: [value],
      blockParams: new Map(),
      partials: [...frame.partials, { name, by: frame.source.place.file.path, blocks: frame.blocks, ...inclusion }],
    });
  };
  const running = frame.partials.findLast((inclusion) => inclusion.name === name);
  if (!running) return writeOut(context);

  if (running.blocks === frame.blocks) {
    const remedy = 'Put the tag in an `each`, `if` or `with` block that ends the recursion.';
    return fault(frame, 'endless-partial', tag.name, `\`${written}\` always includes itself.`, remedy);
  }
  if (context.secrets?.length) {
    const message = `A partial that includes itself could show the secret \`${context.secrets[0]}\`.`;
    return fault(frame, 'secret-in-body', tag.name, message, `Give it a value: \`{{> ${written} item}}\`.`);
  }
  spend(frame, sizeOf(context.expression, frame.checker.sizes));
  const recursion = running.recursion ?? newVariable(frame, name);
  const value: Expression = { ...stringType, kind: 'recursion', name: recursion, argument: context.expression };
  if (!running.recursion) {
    const parameter = newVariable(frame, 'item');
    const item: Value = {
      expression: { ...unknownType, kind: 'variable', variable: parameter },
      label: context.label,
      strictReader: context.strictReader,
    };
    value.definition = { parameter, nodes: writeOut(item, { recursion }, { kind: 'text', loops: [] }) };
  }
  return [{ kind: 'print', value, place: frame.source.placeOf(tag) }];
}

function contextOf(tag: PartialStatement, frame: Frame): Value | undefined {
  const [operand, extra] = tag.params;
  if (extra) {
    const remedy = 'Pass the others by name: `{{> row order currency="EUR"}}`.';
    return fault(frame, 'helper-arguments', extra, 'A partial takes one value without a name.', remedy);
  }
  const context = operand ? checkOperand(operand, frame) : frame.contexts[0];
  if (!tag.hash) return context;
  const named = new Map<string, Value>();
  for (const pair of tag.hash.pairs.toReversed()) {
    const value = checkOperand(pair.value, frame);
    if (!value) return undefined;
    named.set(pair.key, value);
  }
  return context && recordOf(named, context);
}

/** Handlebars drops the line break after a tag that has its line to itself, so the partial has to bring one. */
function takesLineEnd(tag: PartialStatement, source: TemplateSource): boolean {
  const isAt = (pattern: RegExp, position: Position): boolean =>
    Object.assign(pattern, { lastIndex: source.offset(position) }).test(source.text);
  return !tag.strip.close && isAt(/(?<=(?:^|\n)[ \t]*)/y, tag.loc.start) && isAt(/[ \t]*\n/y, tag.loc.end);
}
