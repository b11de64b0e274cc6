// The one place where text becomes TypeScript. Emitters never put a user's text into code themselves.

/** Finished code, which `literal` passes through unquoted. */
export class Code {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export function code(text: string): Code {
  return new Code(text);
}

const lineWidth = 100;
const plainName = /^[A-Za-z_$][\w$]*$/;
const escapes: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escapeCharacter(character: string): string {
  if ("\\'`".includes(character)) return `\\${character}`;
  return escapes[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** A single-quoted string literal. */
export function quote(text: string): string {
  return `'${text.replace(/[\\'\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff]/gu, escapeCharacter)}'`;
}

/** Text that is safe between the backticks of a template literal. It stays on one line, so `indent` cannot alter it. */
export function templateText(text: string): string {
  return templateLines(text).replaceAll('\n', '\\n');
}

/**
 * The same, line for line, so that it reads and diffs like its source. JavaScript reads CRLF here as LF, so a checkout
 * cannot alter it. A `$` at the end is escaped too, since the text that follows may start with a brace.
 */
export function templateLines(text: string): string {
  const unsafe = /(?![ \n])[\\`\p{Cc}\p{Cs}\p{Bidi_Control}\p{Z}\u180e\u200b\ufeff]|\$$/gu;
  return text.replace(unsafe, escapeCharacter).replaceAll('${', '\\${');
}

/** A key in an interface. */
export function propertyName(name: string): string {
  return plainName.test(name) ? name : quote(name);
}

/** `.name` or `['name']`; with `optional`, behind `?.`. */
export function member(name: string, optional = false): string {
  if (plainName.test(name)) return `${optional ? '?' : ''}.${name}`;
  return `${optional ? '?.' : ''}[${quote(name)}]`;
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** Text that is safe in a `//` comment, and has no space that a linter would call irregular. */
export function commentLine(text: string): string {
  return text.replace(/(?:(?! )[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Z}\u180e\u200b\ufeff])+/gu, ' ');
}

/** A doc comment and its line break, or nothing for no text. */
export function docComment(text: string | undefined): string {
  if (!text?.trim()) return '';
  // Tools obey some `@` words in comments, such as `@ts-expect-error`.
  const safe = text
    .trim()
    .replaceAll('*/', '*\\/')
    .replace(/(?<!\w)@(?=\w)/g, '\\@');
  const lines = safe.split('\n').map((line) => commentLine(line).trimEnd());
  if (lines.length === 1) return `/** ${lines[0]} */\n`;
  return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join('\n')}\n */\n`;
}

/** JSON data as an expression, with `Code` anywhere in it. Entries that are `undefined` are left out. */
export function literal(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return list('[', value.map(literal), ']');
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return list('{', entries.map(objectEntry), '}');
}

/** For a field that `literal` should leave out when it holds nothing. */
export function unlessEmpty<Value extends object>(value: Value | undefined): Value | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

function objectEntry([key, value]: [string, unknown]): string {
  if (value instanceof Code && value.text === key) return key;
  // A plain `__proto__:` would set the prototype.
  return `${key === '__proto__' ? "['__proto__']" : propertyName(key)}: ${literal(value)}`;
}

/** Items between brackets: on one line where they fit, else one to a line. */
export function list(open: '[' | '{' | '(', items: readonly string[], close: string): string {
  if (items.length === 0) return open + close;
  const width = items.reduce((sum, item) => sum + item.length + 2, 0);
  if (width <= lineWidth && !items.some((item) => item.includes('\n'))) {
    const padding = open === '{' ? ' ' : '';
    return `${open}${padding}${items.join(', ')}${padding}${close}`;
  }
  return `${open}\n${indent(items.join(',\n'))},\n${close}`;
}

/** A call whose arguments are data or `Code`. */
export function call(callee: string, ...args: unknown[]): Code {
  return code(`${callee}(${args.map(literal).join(', ')})`);
}
