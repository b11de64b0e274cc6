import {
  bind,
  type Dialect,
  type ParsedQuery,
  parseQuery,
  type Statement,
  type Token,
  wordAt,
} from '@inkwire/runtime/internal/sql';
import { type Place, type Sourced, within } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { Suggestion } from '../diagnostics/suggest.js';
import type { Columns, QueryRequest } from '../model/sql.js';
import type { Engine } from './engines/engine.js';
import { findMismatches } from './parameter-types.js';
import { explain } from './refusals.js';
import { resultColumns } from './result-columns.js';

interface Bound {
  written: Sourced<string>;
  query: ParsedQuery;
  statement: Statement;
  /** Where stretches of the statement start, and where they were written. */
  pieces: [inStatement: number, inQuery: number][];
}

const samples: Record<string, unknown> = { integer: 1, number: 0.5, boolean: true, string: '', json: {} };

/** Values to prepare the queries with: once with each choice of a parameter that names a column. */
function sampleValues({ types, choices }: QueryRequest): Record<string, unknown>[] {
  const typed = Object.entries(types).map(([name, type]) => [name, samples[type] ?? [samples[type.slice(0, -2)]]]);
  const rounds = Math.max(1, ...Object.values(choices).map(({ length }) => length));
  return Array.from({ length: rounds }, (_, round) => ({
    ...Object.fromEntries(typed),
    ...Object.fromEntries(Object.entries(choices).map(([name, values]) => [name, values[round] ?? values[0]])),
  }));
}

function placeOf({ written, query }: Bound, token: Token | undefined): Place {
  // A query that was rewritten has no tokens of the document's.
  const isOwn = token && query.text === written.value;
  return isOwn ? within(written.place, token.start, token.start + token.text.length) : written.place;
}

function offsetInQuery({ pieces }: Bound, offset: number): number {
  const index = pieces.findLastIndex(([start]) => start <= offset);
  const [inStatement, inQuery] = pieces[index] ?? [0, 0];
  // Every other piece is what took a parameter's place.
  return index % 2 === 0 ? inQuery : inQuery + offset - inStatement;
}

const writeWords = ['insert', 'update', 'delete', 'replace', 'merge', 'create', 'alter', 'drop', 'truncate'];

/**
 * Has an engine prepare an action's queries. Reports their faults and returns nothing, or returns the columns of the
 * last. `engineNote` is added to remedies where the engine may be the wrong one.
 */
export async function describeQueries(
  engine: Engine,
  dialect: Dialect,
  request: QueryRequest,
  report: Report,
  engineNote = '',
): Promise<{ columns: Columns } | undefined> {
  const catalog = await engine.tables();
  let columns: Columns = null;
  for (const values of sampleValues(request)) {
    const all = request.queries.map((written): Bound => {
      const query = parseQuery(written.value, dialect);
      const pieces: Bound['pieces'] = [];
      return { written, query, pieces, statement: bind(query, values, request, (...piece) => pieces.push(piece)) };
    });
    const { descriptions, refusal } = await engine.describe(
      all.map(({ statement }) => statement),
      request.searchPath,
    );
    let isSound = true;
    const fault: Report = (...args) => {
      isSound = false;
      report(...args);
    };
    for (const [index, bound] of all.entries()) {
      const { query, statement } = bound;
      const description = descriptions[index];
      if (!description) break;
      if (!request.write && writeWords.includes(wordAt(query.tokens, 0))) {
        fault(
          'query-refused',
          placeOf(bound, query.tokens[0]),
          'This query writes, and the tool is read-only.',
          'Add `write: true`.',
        );
      }
      for (const { token, declared, expected } of findMismatches(
        query,
        statement,
        description,
        request.strictTypes,
        catalog,
      )) {
        const remedy = `Change the field's type or, if this is meant, write \`CAST(${token.text} AS …)\`.`;
        fault(
          'parameter-type',
          placeOf(bound, token),
          `\`${token.text}\` is declared as ${declared}, but this place takes ${expected}.`,
          remedy,
        );
      }
      if (bound === all.at(-1)) columns = resultColumns(query, description.columns, catalog);
    }
    const refused = refusal && all[descriptions.length];
    if (refusal && refused) {
      const offset = refusal.offset === undefined ? undefined : offsetInQuery(refused, refusal.offset);
      const { token, remedy } = explain(refusal, offset, refused.query, catalog);
      const sorting = refused.query.uses.find(({ role }) => role === 'sortKey');
      const place = placeOf(
        refused,
        token ?? (refusal.name && sorting ? refused.query.tokens[sorting.index] : undefined),
      );
      const advice =
        remedy instanceof Suggestion ? remedy : `${remedy ?? 'Correct the query, or the schema.'}${engineNote}`;
      fault('query-refused', place, `The database refuses this query: ${refusal.message}.`, advice);
    }
    if (!isSound) return undefined;
  }
  return { columns };
}
