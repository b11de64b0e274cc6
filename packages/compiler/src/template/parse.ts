/// <reference path="./handlebars.d.ts" />

import { parse, parser } from 'handlebars/dist/cjs/handlebars/compiler/base.js';
import { type Sourced, within } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { checkLimits, mostNesting } from './limits.js';
import type { TemplateSource } from './source.js';
import type { Program } from './syntax.js';
import { describeFault, type ParserError } from './syntax-errors.js';

/** Without the blank lines before the text and the white space after it. The first line keeps its indentation. */
export function trimmed({ value, place }: Sourced<string>): Sourced<string> {
  const end = value.trimEnd().length;
  const start = Math.min(value.lastIndexOf('\n', value.length - value.trimStart().length) + 1, end);
  return { value: value.slice(start, end), place: within(place, start, end) };
}

/** Throws `TooLarge` past a limit. */
export function parseTemplate(source: TemplateSource, report: Report): Program | undefined {
  refuseExcess(source.text);
  try {
    return parse(source.text) as Program;
  } catch (error) {
    const { start, end, message, remedy } = describeFault(error as ParserError, source);
    report('template-syntax', within(source.place, start, end), message, remedy);
    return undefined;
  }
}

/** The parser's time grows with the square of the nesting, so the lexer first measures that in a text with many tags. */
function refuseExcess(text: string): void {
  const openings = text.match(/\{\{|\(/g) ?? [];
  if (openings.length <= mostNesting) return;
  checkLimits(openings.filter((opening) => opening !== '(').length, 0);
  const { lexer, terminals_: names } = parser;
  const outerDepths: number[] = [];
  let depth = 0;
  lexer.setInput(text);
  while (!lexer.done) {
    let token = '';
    try {
      token = names[lexer.lex()] ?? '';
    } catch {
      // The parser will stop here too, and say why.
      return;
    }
    if (/^OPEN_((PARTIAL_)?BLOCK|INVERSE|SEXPR)$/.test(token)) outerDepths.push(depth++);
    if (token === 'OPEN_INVERSE_CHAIN') depth++;
    if (token === 'OPEN_ENDBLOCK' || token === 'CLOSE_SEXPR') depth = outerDepths.pop() ?? 0;
    checkLimits(0, depth);
  }
}
