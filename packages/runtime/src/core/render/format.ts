// The helpers that make text. No value can break out of the table cell or the fence that it is put in.
import { ToolError } from '../errors.js';
import { fieldOf, itemsOf, textOf, toJson } from './values.js';

export function json(value: unknown, indent?: unknown): string {
  return toJson(value, Number(indent ?? 0));
}

export function concat(...values: unknown[]): string {
  return values.map(textOf).join('');
}

export function join(list: unknown, separator: unknown = ', '): string {
  if (typeof list !== 'object') return textOf(list);
  return Array.from(itemsOf(list), textOf).join(textOf(separator));
}

/** A Markdown table, or nothing for no rows. Without `columns` it has every field of the rows. */
export function table(rows: unknown, ...columns: unknown[]): string {
  const items: unknown[] = Array.isArray(rows) ? rows : rows === undefined || rows === null ? [] : [rows];
  if (items.length === 0) return '';
  const records = items.map((item) => (typeof item === 'object' && item !== null ? item : { value: item }));
  const names = columns.length > 0 ? columns.flat().map(textOf) : fieldNames(records);
  if (names.length === 0) return '';
  let text = `| ${names.map(cell).join(' | ')} |\n|${' --- |'.repeat(names.length)}`;
  for (const record of records) {
    let border = '\n| ';
    for (const name of names) {
      text += border + cell(columnOf(record, name));
      border = ' | ';
    }
    text += ' |';
  }
  return text;
}

/** A field of this name or, where there is none, a path with dots. */
function columnOf(record: object, name: string): unknown {
  const value = fieldOf(record, name);
  return value === undefined && name.includes('.') ? name.split('.').reduce(fieldOf, record as unknown) : value;
}

function fieldNames(records: readonly object[]): string[] {
  const names = new Set<string>();
  for (const record of records) for (const name of Object.keys(record)) names.add(name);
  return [...names];
}

function cell(value: unknown): string {
  const text = textOf(value);
  const breaksOut = typeof value !== 'number' && /[|\r\n]/.test(text);
  return breaksOut ? text.replace(/\\+\|?|\||\r\n?|\n/g, escapeInCell) : text;
}

function escapeInCell(found: string): string {
  // Backslashes before a pipe are doubled, or one of them would cancel the escape.
  if (found.endsWith('|')) return `${found.slice(0, -1).repeat(2)}\\|`;
  return found.startsWith('\\') ? found : '<br>';
}

/** A fenced block whose fence is longer than any run of backticks in it. */
export function codeBlock(value: unknown, lang?: unknown): string {
  const text = typeof value === 'object' && value !== null ? toJson(value, 2) : textOf(value);
  let fence = '```';
  for (const [run] of text.matchAll(/`{3,}/g)) if (run.length >= fence.length) fence = `${run}\``;
  return `${fence}${textOf(lang).replace(/[\s`]/g, '')}\n${text}${text.endsWith('\n') ? '' : '\n'}${fence}`;
}

/** The text of a partial whose tag is indented. */
export function indent(text: string, margin: string): string {
  return text && margin + text.replace(/\n(?!$)/g, `\n${margin}`);
}

const deepestRecursion = 100;

type Partial = (item: unknown) => string;

/** A partial that includes itself. */
export function recursive(render: (item: unknown, self: Partial) => string): Partial {
  const at = (depth: number, item: unknown): string => {
    if (depth > deepestRecursion) throw new ToolError(`The result nests more than ${deepestRecursion} levels deep.`);
    return render(item, (inner) => at(depth + 1, inner));
  };
  return (item) => at(1, item);
}
