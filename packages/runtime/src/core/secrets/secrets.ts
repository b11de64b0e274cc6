import { toHex, toLatin1, utf8 } from '../bytes.js';
import { AnchorSearch, hasAnchorOf } from './anchor-search.js';

/** Tokens are renewed for as long as a server runs, so only the latest are kept. */
const mostLearnt = 256;
const longestPiece = 128;
/** A shorter text may be an ordinary word or number, as a test database's password is. */
export const shortestUnmistakable = 12;

/** No program breaks Base64 or hex into lines shorter than this. */
const shortestLine = 32;
const optionalLineBreak = String.raw`(?:[\r\n]|\\{1,8}[rn]){0,2}`;

const otherSpellings: Record<string, string> = {
  ' ': String.raw`\+`,
  '\n': String.raw`\n +|\\{1,8}n`,
  '\r': String.raw`\\{1,8}r`,
  '\t': String.raw`\\{1,8}t`,
  '&': '&amp;(?:amp;)?',
  '<': '&(?:amp;)?lt;',
  '>': '&(?:amp;)?gt;',
  '"': '&(?:amp;)?quot;',
  "'": '&(?:amp;)?apos;',
};

/** One text to hide. Its pattern is slow to compile, so that waits until a text has one of its `anchors`. */
interface Needle {
  text: string;
  /** Runs of its letters and digits, which no encoding changes. Every match holds one of them. */
  anchors: string[];
  /** Whether it is Base64 or hex, which programs break into lines. */
  wraps: boolean;
  pattern?: RegExp;
}

/** Finds secrets in text, also in the forms that URLs, JSON, XML, Base64, hex and `util.inspect` give them. */
export class Secrets {
  readonly #declared: Needle[];
  readonly #learnt = new Map<string, Needle[]>();
  #search: AnchorSearch<Needle> | undefined;

  constructor(declared: readonly string[]) {
    this.#declared = declared.filter(Boolean).flatMap(needlesOf);
  }

  add(secret: string): void {
    if (!secret || this.#learnt.has(secret)) return;
    const [oldest = ''] = this.#learnt.keys();
    if (this.#learnt.size >= mostLearnt) this.#learnt.delete(oldest);
    this.#learnt.set(secret, needlesOf(secret));
    this.#search = undefined;
  }

  mask(text: string): string {
    return hide(this.#longestFirst().foundIn(text), text);
  }

  /** JSON data without the secrets that cannot be mistaken. Data that holds none is given back as it is. */
  redact<Value>(value: Value): Value {
    const search = this.#longestFirst();
    const [longest] = search.items;
    if (!longest || !isUnmistakable(longest) || value === undefined) return value;
    if (typeof value === 'string') return hide(search.foundIn(value).filter(isUnmistakable), value) as Value;
    const found = search.foundIn(JSON.stringify(value)).filter(isUnmistakable);
    return found.length > 0 ? maskStrings(value, (text) => hide(found, text)) : value;
  }

  /** In another order, a secret that starts with another would be half shown. */
  #longestFirst(): AnchorSearch<Needle> {
    this.#search ??= new AnchorSearch(
      this.#declared.concat(...this.#learnt.values()).sort((a, b) => b.text.length - a.text.length),
    );
    return this.#search;
  }
}

function isUnmistakable({ text }: Needle): boolean {
  return text.length >= shortestUnmistakable;
}

/** A copy of JSON data with `mask` applied to its strings, and to the names of its fields. */
export function maskStrings<Value>(value: Value, mask: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value) ?? 'null', (_key, part) => {
    if (typeof part === 'string') return mask(part);
    if (typeof part !== 'object' || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([name, field]) => [mask(name), field]));
  });
}

function hide(needles: readonly Needle[], text: string): string {
  let masked = text;
  for (const needle of needles) {
    if (!hasAnchorOf(masked, needle)) continue;
    needle.pattern ??= patternOf(needle);
    masked = masked.replace(needle.pattern, '***');
  }
  return masked;
}

function patternOf({ text, wraps }: Needle): RegExp {
  const characters = [...text].map((character) => character.replace(/[^A-Za-z0-9]/u, spellingsOf));
  return new RegExp(characters.join(wraps ? optionalLineBreak : ''), 'g');
}

function needlesOf(secret: string): Needle[] {
  const plain = [secret, ...passwordIn(secret)];
  const needles = (texts: string[], wraps: boolean): Needle[] =>
    [...new Set(texts)].flatMap(piecesOf).map((text) => ({ text, anchors: anchorsOf(text, wraps), wraps }));
  const misread = plain.map((text) => toLatin1(utf8(text)));
  return [...needles([...plain, ...misread], false), ...needles(plain.flatMap(encodingsOf), true)];
}

function anchorsOf(text: string, wraps: boolean): string[] {
  const run = text.split(/[^A-Za-z0-9]+/).reduce((longest, next) => (next.length > longest.length ? next : longest));
  if (!wraps) return [run];
  // A line break can spoil only one half.
  const half = Math.floor(Math.min(run.length, shortestLine) / 2);
  return [run.slice(0, half), run.slice(half, 2 * half)];
}

/** The forms of a secret in which no letter stays what it was. */
function encodingsOf(secret: string): string[] {
  // The encoded form of a short secret is as likely to turn up by chance as the secret is.
  if (secret.length < shortestUnmistakable) return [];
  const bytes = utf8(secret);
  const latin1 = toLatin1(bytes);
  // Inside a longer text, its Base64 depends on where in a group of three bytes it starts.
  const base64 = [0, 1, 2].map((offset) => {
    const whole = btoa('\0'.repeat(offset) + latin1);
    return whole.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
  });
  const alone = [btoa(latin1), ...base64];
  const forUrls = alone.map((text) => text.replaceAll('+', '-').replaceAll('/', '_'));
  const hex = toHex(bytes);
  return [...alone, ...forUrls, hex, hex.toUpperCase()];
}

/** A long secret is found in pieces of about one length, since long patterns compile very slowly. */
function piecesOf(secret: string): string[] {
  const count = Math.ceil(secret.length / longestPiece);
  const edge = (index: number): number => {
    const at = Math.round((index * secret.length) / count);
    const splitsPair = (secret.codePointAt(at - 1) ?? 0) > 0xffff;
    return splitsPair ? at + 1 : at;
  };
  return Array.from({ length: count }, (_, index) => secret.slice(edge(index), edge(index + 1)));
}

/** A driver's error may quote the password of a connection string alone. */
function passwordIn(secret: string): string[] {
  const url = URL.parse(secret);
  if (!url?.password) return [];
  const decoded = (part: string): string =>
    new URLSearchParams(`=${part.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? part;
  const [user, password] = [decoded(url.username), decoded(url.password)];
  // Development setups reuse the name of the user, host or database. Hiding that word would garble data, and tell the password.
  const isName = [user, url.hostname, ...url.pathname.split('/').map(decoded)].includes(password);
  return [isName ? `${user}:${password}` : password];
}

/** Matches a character as it is, percent-encoded, or escaped. Each encoder has its own choice, and they nest. */
function spellingsOf(character: string): string {
  const hex = (code: number, digits: number): string =>
    code
      .toString(16)
      .padStart(digits, '0')
      .replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const units = character.split('').map((unit) => unit.charCodeAt(0));
  const literal = units.map((unit) => `\\u${unit.toString(16).padStart(4, '0')}`).join('');
  const spellings = [
    `\\\\{0,7}${literal}`,
    [...utf8(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`).join(''),
    units.map((unit) => `\\\\{1,8}u${hex(unit, 4)}`).join(''),
    `&#(?:0*${character.codePointAt(0)}|[xX]0*${hex(character.codePointAt(0) ?? 0, 1)});`,
  ];
  // An entity comes first, since `&` alone would match its start.
  return `(?:${[otherSpellings[character] ?? [], spellings.toReversed()].flat().join('|')})`;
}
