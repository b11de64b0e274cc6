import { ToolError } from '../../core/errors.js';
import type { ParsedQuery, Use } from './parameters.js';
import { type Dialect, type Token, wordAt } from './scan.js';

export type ScalarType = 'integer' | 'number' | 'boolean' | 'string';

/** What a tool's `output` declares for the columns that it names. */
export type ColumnTypes = Record<string, ScalarType | 'number[]' | 'json'>;

export type ValueType = ScalarType | `${ScalarType}[]` | 'json';

/** What a document says of its parameters, by name. */
export interface Declarations {
  types?: Record<string, ValueType>;
  /** The columns or directions that a parameter in `ORDER BY` may name. */
  choices?: Record<string, string[]>;
}

export interface Parameter {
  name: string;
  /** JSON. */
  value: unknown;
  type: ValueType | undefined;
  /** Its column or a cast decides how the database reads it. */
  typedByQuery: boolean;
}

/** A query in the database's own notation, with a parameter for each placeholder. */
export interface Statement {
  text: string;
  parameters: Parameter[];
}

/** `total`, `orders.total` or `total desc`. */
export const sortKeyPattern = /^(?!\d)([\p{L}\d_]+(?:\.[\p{L}\d_]+)?)((?: (?:asc|desc))?(?: nulls (?:first|last))?)$/iu;
export const directionPattern = /^(?:asc|desc)(?: nulls (?:first|last))?$/i;

function typeOf(value: unknown): ValueType | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'number';
  if (typeof value === 'string' || typeof value === 'boolean') return typeof value as ScalarType;
  if (!Array.isArray(value)) return value === null ? undefined : 'json';
  const types = new Set(value.map(typeOf).filter(Boolean));
  if (types.has('number')) types.delete('integer');
  const [type] = types;
  if (types.size !== 1) return undefined;
  return type === 'json' || type?.endsWith('[]') ? 'json' : (`${type}[]` as ValueType);
}

/** Zod can make a date or a bigint of an argument. The drivers take JSON values. */
function asJson(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object' || value === null) return value ?? null;
  return JSON.parse(
    JSON.stringify(value, (_key, entry: unknown) => (typeof entry === 'bigint' ? asJson(entry) : entry)),
  );
}

function parameterOf(query: ParsedQuery, { name, role }: Use, given: unknown, declared?: ValueType): Parameter {
  if (role === 'nullTest') return { name, value: asJson(given), type: undefined, typedByQuery: true };
  const isList = role === 'list';
  // One NULL in its list makes `NOT IN` find no row.
  const value = isList ? [asJson(given)].flat().filter((item) => item !== null) : asJson(given);
  const listed = isList && declared && !declared.endsWith('[]') && declared !== 'json' ? `${declared}[]` : declared;
  let type = (listed as ValueType | undefined) ?? typeOf(value);
  const roles = isList ? [] : (query.roles.get(name) ?? []);
  if (type?.startsWith('number') && [value].flat().every(Number.isSafeInteger)) {
    // As an integer it can use an integer column's index, but a division would lose its fraction.
    const isHarmless =
      query.dialect === 'postgres'
        ? roles.every((other) => ['compared', 'nullTest', 'list'].includes(other))
        : !roles.includes('value') || !query.tokens.some(({ text }) => text === '/');
    if (isHarmless) type = type === 'number' ? 'integer' : 'integer[]';
  }
  const isCast = roles.includes('cast') && roles.every((other) => other === 'cast' || other === 'nullTest');
  return { name, value, type, typedByQuery: isCast || roles.includes('stored') };
}

/** The document's own text for the choice that was made. */
function chosenText({ name, role }: Use, value: unknown, choices: string[], dialect: Dialect): string {
  const choice = choices.find((known) => known === value);
  if (choice === undefined) throw new ToolError(`\`${name}\` must be one of: ${choices.join(', ')}.`);
  if (role === 'direction') return choice;
  const [, column = '', direction = ''] = sortKeyPattern.exec(choice) ?? [];
  const quote = dialect === 'postgres' ? '"' : '`';
  return column.replace(/[^.]+/g, `${quote}$&${quote}`) + direction;
}

/** MySQL has no lists, so each item is bound. Repeating the last one keeps the prepared statements few. */
function itemsOf(list: Parameter): Parameter[] {
  const items = list.value as unknown[];
  const length = items.length > 0 ? 2 ** Math.ceil(Math.log2(items.length)) : 0;
  return Array.from({ length }, (_, index) => {
    const value = items[index] ?? items.at(-1);
    return { ...list, value, type: typeOf(value) };
  });
}

/** Where a stretch of the statement's text was written in the query. */
export type OnPiece = (statementOffset: number, queryOffset: number) => void;

/** Puts placeholders in place of `:name`. No value becomes part of the text. */
export function bind(
  query: ParsedQuery,
  values: Record<string, unknown>,
  { types, choices }: Declarations,
  onPiece?: OnPiece,
): Statement {
  const { dialect, tokens } = query;
  const parameters: Parameter[] = [];
  const numbers = new Map<string, number>();
  function placeholder(use: Use): string {
    const { name, role } = use;
    const make = (): Parameter => parameterOf(query, use, values[name], types?.[name]);
    if (dialect === 'mysql') {
      const added = role === 'list' ? itemsOf(make()) : [make()];
      for (const parameter of added) parameters.push(parameter);
      return added.map(() => '?').join(', ') || 'SELECT NULL FROM DUAL WHERE FALSE';
    }
    // PostgreSQL cannot infer a type from `:state IS NULL`, so that test gets a parameter of its own.
    const key = role === 'list' || role === 'nullTest' ? `${name} ${role}` : name;
    if (!numbers.has(key)) numbers.set(key, parameters.push(make()));
    if (dialect === 'sqlite') return `?${numbers.get(key)}`;
    return `$${numbers.get(key)}${role === 'nullTest' ? '::text' : ''}`;
  }

  let text = '';
  let copied = 0;
  for (const use of query.uses) {
    const { name, role, index } = use;
    let [first, last] = [index, index];
    let written: string;
    if (role === 'sortKey' || role === 'direction') {
      written = chosenText(use, values[name], choices?.[name] ?? [], dialect);
    } else if (role === 'list' && dialect === 'postgres') {
      const isNegated = wordAt(tokens, index - 3) === 'not';
      [first, last] = [index - (isNegated ? 3 : 2), index + 1];
      written = `${isNegated ? '<> ALL' : '= ANY'}(${placeholder(use)})`;
    } else if (role === 'list' && dialect === 'sqlite') {
      // `+` lets the other side's affinity apply, as it does to a written list.
      const items = `SELECT +value FROM json_each(${placeholder(use)})`;
      written = wordAt(tokens, index - 1) === '(' ? items : `(${items})`;
    } else written = placeholder(use);

    const [from, to] = [tokens[first], tokens[last]] as [Token, Token];
    const kept = query.text.slice(copied, from.start);
    text += /[\w$\u0080-\uffff]/.test((kept || text).slice(-1)) ? `${kept} ` : kept;
    onPiece?.(text.length, (tokens[index] as Token).start);
    text += written;
    copied = to.start + to.text.length;
    onPiece?.(text.length, copied);
  }
  return { text: text + query.text.slice(copied), parameters };
}
