import { type Dialect, scan, type Token, wordAt } from './scan.js';

/**
 * What a parameter does where it stands.
 * - `compared`: it is one whole side of a comparison.
 * - `stored`: it is the whole new value of a column.
 * - `cast`: the query gives it a type.
 * - `list`: it is all that follows an `IN`.
 * - `sortKey` and `direction`: it stands where SQL takes a column's name, or `ASC` or `DESC`, and no value.
 */
export type Role = 'value' | 'compared' | 'stored' | 'cast' | 'nullTest' | 'list' | 'sortKey' | 'direction';

export interface Use {
  name: string;
  role: Role;
  /** Its place among the query's tokens. */
  index: number;
}

export interface ParsedQuery {
  text: string;
  dialect: Dialect;
  tokens: Token[];
  uses: Use[];
  /** What each parameter does anywhere in the query. */
  roles: Map<string, Role[]>;
}

/** A `row` is one pair of parentheses after `VALUES`. */
type Clause = 'order' | 'group' | 'values' | 'row' | 'set' | 'other';

const words = (text: string): Set<string> => new Set(text.split(' '));
const clauseStarts = words(
  'select from where having window limit offset fetch for union intersect except returning on rows range groups separator',
);
const operators = words(
  'and or not is in like ilike glob match regexp similar to between escape case when then else by at zone collate interval div mod xor binary',
);
const comparisons = words('= < > between');

function clauseAfter(word: string, next: string, current: Clause): Clause {
  if (next === 'by' && (word === 'order' || word === 'group')) return word;
  if (next === 'by' && word === 'partition') return 'group';
  if (word === 'values' || word === 'set') return word;
  return clauseStarts.has(word) ? 'other' : current;
}

function endsOperand(tokens: Token[], index: number): boolean {
  return tokens[index + 1]?.kind !== 'symbol' || ',);'.includes(wordAt(tokens, index + 1));
}

function roleOf(tokens: Token[], index: number, clause: Clause, dialect: Dialect): Role {
  const at = (offset: number): string => wordAt(tokens, index + offset);
  const [before, after] = [at(-1), at(1)];
  if (before === '(' && after === ')' ? at(-2) === 'in' : before === 'in' && dialect === 'sqlite') return 'list';
  if (after === 'is' && at(at(2) === 'not' ? 3 : 2) === 'null') return 'nullTest';
  if (after === '::' || (after === 'as' && before === '(' && at(-2) === 'cast')) return 'cast';

  if (!endsOperand(tokens, index)) return 'value';
  if ((clause === 'order' || clause === 'group') && (!operators.has(after) || after === 'collate')) {
    if (before === 'by' || before === ',') return 'sortKey';
    const followsKey = before === ')' || (tokens[index - 1]?.kind !== 'symbol' && !operators.has(before));
    if (clause === 'order' && followsKey) return 'direction';
  }
  if (clause === 'row' && '(,'.includes(before) && ',)'.includes(after)) return 'stored';
  if (clause === 'set' && before === '=' && ['set', ','].includes(at(-3))) return 'stored';
  // `->` and `<<` end as comparisons do.
  const isOtherOperator = ['->', '>>', '<<', '#>', '@>'].includes(at(-2) + before);
  const isUpperBound = before === 'and' && at(-3) === 'between';
  return (comparisons.has(before) && !isOtherOperator) || isUpperBound ? 'compared' : 'value';
}

/** `(:sort)` or `lower(:sort)`, as a whole key of the clause outside the parentheses. */
function isWrappedSortKey(tokens: Token[], index: number, outer: Clause | undefined): boolean {
  const at = (offset: number): string => wordAt(tokens, index + offset);
  const before = at(['lower', 'upper'].includes(at(-2)) ? -3 : -2);
  const isWhole = at(-1) === '(' && at(1) === ')' && (before === 'by' || before === ',');
  return (outer === 'order' || outer === 'group') && isWhole && endsOperand(tokens, index + 1) && !operators.has(at(2));
}

/** PostgreSQL binds nothing in `SET`, but has a function that does the same. */
function asSetConfig(tokens: Token[]): string | undefined {
  const written = tokens.flatMap((token) => (token.text === ';' ? [] : token.text)).join(' ');
  const [, name, parameter] = /^set local (time zone|role|[\w .]+?)(?: =| to)? (:\w+)$/i.exec(written) ?? [];
  if (!name) return undefined;
  return `SELECT set_config('${name.replaceAll(' ', '')}', ${parameter}::text, true)`;
}

/** Finds a query's parameters, and what each of them does. */
export function parseQuery(text: string, dialect: Dialect): ParsedQuery {
  const tokens = scan(text, dialect);
  const rewritten = dialect === 'postgres' && wordAt(tokens, 0) === 'set' && asSetConfig(tokens);
  if (rewritten) return parseQuery(rewritten, dialect);

  const uses: Use[] = [];
  const roles = new Map<string, Role[]>();
  const outerClauses: Clause[] = [];
  let clause: Clause = 'other';
  for (const [index, token] of tokens.entries()) {
    if (token.text === '(' || token.text === '[') {
      outerClauses.push(clause);
      clause = clause === 'values' ? 'row' : 'other';
    } else if (token.text === ')' || token.text === ']') {
      clause = outerClauses.pop() ?? 'other';
    } else if (token.kind === 'word' && wordAt(tokens, index - 1) !== '.') {
      clause = clauseAfter(wordAt(tokens, index), wordAt(tokens, index + 1), clause);
    } else if (token.kind === 'parameter') {
      const role = isWrappedSortKey(tokens, index, outerClauses.at(-1))
        ? 'sortKey'
        : roleOf(tokens, index, clause, dialect);
      const name = token.text.slice(1);
      uses.push({ name, role, index });
      roles.set(name, [...new Set(roles.get(name)).add(role)]);
    }
  }
  return { text, dialect, tokens, uses, roles };
}
