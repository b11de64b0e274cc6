import { parser } from 'handlebars/dist/cjs/handlebars/compiler/base.js';
import type { TemplateSource } from './source.js';

export type ParserError = Error & { lineNumber?: number; column?: number; endLineNumber?: number; endColumn?: number };

interface Fault {
  start: number;
  end: number;
  message: string;
  remedy: string;
}

const escapeRemedy = 'To show braces as they are, write `\\{{`.';

/** What other template languages have, and how Handlebars says it. */
const habits: [RegExp, string][] = [
  [/\w\[|[A-Za-z]\.\d/, 'Write an item as `list.[0]`, and a field with an unusual name as `object.[first name]`.'],
  [/\w\s*(?:\?\?|\|\|)/, 'There are no operators. For a fallback, write `{{default value "none"}}`.'],
  [/\w\?\./, 'Leave out the `?`: a path through an absent value prints nothing.'],
  [
    /\w\s*(?:[<>]|[!=]=|&&)/,
    'There are no operators. Compare with `(eq a b)`, and work anything else out in the handler.',
  ],
  [/\w\s*\|\s*\w+(?![^|]*\|)/, 'There are no filters. A helper comes first, as in `{{json value}}`.'],
];

/** The parser's error in words that an author can act on. */
export function describeFault(error: ParserError, source: TemplateSource): Fault {
  const { text } = source;
  if (error.lineNumber !== undefined) {
    const start = source.offset({ line: error.lineNumber, column: error.column ?? 0 });
    const end = source.offset({ line: error.endLineNumber ?? error.lineNumber, column: error.endColumn ?? 0 });
    const [, opened, closed] = /^(.*) doesn't match (.*) - \d+:\d+$/s.exec(error.message) ?? [];
    if (opened !== undefined) {
      const message = `\`{{#${opened}}}\` is closed by \`{{/${closed}}}\`.`;
      return { start, end, message, remedy: `Close it with \`{{/${opened}}}\` first.` };
    }
    const message = `\`${text.slice(start, end)}\` is not a valid path or block.`;
    return {
      start,
      end,
      message,
      remedy: '`this` and `../` can only start a path. Write a field so named as `[this]`.',
    };
  }

  const { first_line, first_column, last_line, last_column } = parser.lexer.yylloc;
  const start = source.offset({ line: first_line, column: first_column });
  const end = source.offset({ line: last_line, column: last_column });
  const tagStart = Math.max(text.lastIndexOf('{{', start), 0);
  if (error.message.startsWith('Lexical')) {
    const message = 'What follows has a comment or raw block that never ends, or a NUL character.';
    return { start: end, end: end + 1, message, remedy: `Close it. ${escapeRemedy}` };
  }
  if (/got '(OPEN_ENDBLOCK|INVERSE|OPEN_INVERSE_CHAIN)'$/.test(error.message)) {
    const message = 'No open block can take this tag.';
    return { start, end, message, remedy: 'Remove it, or open its block first.' };
  }
  if (/got 'CLOSE_(UNESCAPED|RAW_BLOCK)'$/.test(error.message)) {
    const remedy = 'Write `~}} }`: the `~` takes the space out again.';
    return { start, end, message: 'Three braces end only a tag that starts with three.', remedy };
  }
  const unclosed = /'OPEN_ENDBLOCK'.*got 'EOF'$/.test(error.message) ? lastOpenBlock(text) : undefined;
  if (unclosed) return unclosed;
  if (!text.includes('}}', tagStart)) {
    const remedy = `Close it with \`}}\`. ${escapeRemedy}`;
    return { start: tagStart, end: tagStart + 2, message: 'This tag is never closed.', remedy };
  }
  const message = `\`${text.slice(start, end)}\` cannot stand here in a tag.`;
  const tag = text.slice(tagStart, text.indexOf('}}', tagStart));
  const remedy = habits.find(([habit]) => habit.test(tag))?.[1];
  return {
    start,
    end,
    message,
    remedy: remedy ?? `Write a path, or a helper and its arguments, and then \`}}\`. ${escapeRemedy}`,
  };
}

/** The parser notices an unclosed block only at the end of the text. */
function lastOpenBlock(text: string): Fault | undefined {
  const open: RegExpExecArray[] = [];
  for (const tag of text.matchAll(/(?<!\\)\{\{~?([#^/])\s*([^\s{}~]+)/g)) {
    if (tag[1] === '/') open.pop();
    else open.push(tag);
  }
  const tag = open.at(-1);
  if (!tag) return undefined;
  const message = `This \`${tag[2]}\` block is never closed.`;
  return { start: tag.index, end: tag.index + tag[0].length, message, remedy: `End it with \`{{/${tag[2]}}}\`.` };
}
