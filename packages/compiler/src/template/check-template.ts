import type { Sourced } from '../base/source.js';
import type { CheckContext } from '../check/shared/context.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { codes } from '../diagnostics/table.js';
import type { Template, TemplateNode, TemplateScope } from '../model/template.js';
import { checkBlock, checkTag } from './check-block.js';
import { checkPartial } from './check-partial.js';
import { warnOfForeignSyntax } from './foreign-syntax.js';
import { type Checker, type Frame, fault, isTextOnly, spend, type TemplateKind } from './frame.js';
import { TooLarge } from './limits.js';
import { joinText } from './nodes.js';
import { parseTemplate, trimmed } from './parse.js';
import { literalTemplate } from './parts.js';
import { TemplateSource } from './source.js';
import type { Program, Statement } from './syntax.js';
import { rootOf } from './value.js';

/** Returns nothing if the template has faults. */
export function checkTemplate(
  text: Sourced<string>,
  kind: TemplateKind,
  scope: TemplateScope,
  context: CheckContext,
): Template | undefined {
  const written = isTextOnly(kind) ? text : trimmed(text);
  if (!isTextOnly(kind)) warnOfForeignSyntax(written, context.report);
  if (!written.value.includes('{{')) return literalTemplate(written.value);

  // A partial that is included twice has its faults reported once.
  const faults = new Set<string>();
  const report: Report = (code, place, message, remedy) => {
    const key = `${code} ${place.file.path} ${place.start}`;
    if (!faults.has(key)) context.report(code, place, message, remedy);
    faults.add(key);
    checker.isValid &&= codes[code].severity !== 'error';
  };
  const source = new TemplateSource(written);
  const root = rootOf(scope);
  const checker: Checker = {
    context: { ...context, report },
    root,
    spent: 0,
    isValid: true,
    variables: 0,
    sizes: new WeakMap(),
    check: checkProgram,
  };
  const frame: Frame = {
    checker,
    source,
    kind,
    contexts: [root],
    loops: [],
    blockParams: new Map(),
    partials: [],
    blocks: 0,
  };
  try {
    const nodes = checkProgram(parseTemplate(source, report), frame);
    return checker.isValid ? { nodes } : undefined;
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    report('template-too-large', written.place, `This template ${error.message}.`, 'Move some of it into a handler.');
    return undefined;
  }
}

function checkProgram(program: Program | undefined, frame: Frame): TemplateNode[] {
  const statements = program?.body ?? [];
  spend(frame, statements.length);
  return joinText(statements.flatMap((statement) => checkStatement(statement, frame)));
}

function checkStatement(statement: Statement, frame: Frame): TemplateNode[] {
  switch (statement.type) {
    case 'ContentStatement':
      return [{ kind: 'text', text: statement.value }];
    case 'CommentStatement':
      return [];
    case 'MustacheStatement':
      return checkTag(statement, frame);
    case 'BlockStatement':
      return checkBlock(statement, frame);
    case 'PartialStatement':
      return checkPartial(statement, frame);
    default: {
      const message = 'Partial blocks, inline partials and decorators are not supported.';
      fault(
        frame,
        'unsupported-template',
        statement,
        message,
        'Put the text in partials/name.md, and write `{{> name}}`.',
      );
      return [];
    }
  }
}
