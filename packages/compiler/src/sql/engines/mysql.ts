import { configure, isJson, openPreferringTls, optionsOf } from '@inkwire/runtime/internal/sql/mysql';
import mysql, { type FieldPacket } from 'mysql2';
import { type CatalogTable, changesSchema, type Description, type Engine, type Refusal } from './engine.js';

const { Types } = mysql;
const notNullFlag = 1;

const columnTypes = new Map<number | undefined, string>([
  ...[Types.TINY, Types.SHORT, Types.INT24, Types.LONG, Types.YEAR].map((id): [number, string] => [id, 'integer']),
  ...[Types.DATETIME, Types.TIMESTAMP, Types.TIME].map((id): [number, string] => [id, 'formatted']),
  ...[Types.NULL, Types.GEOMETRY, Types.VECTOR].map((id): [number, string] => [id, 'unknown']),
  [Types.LONGLONG, 'bigint'],
  [Types.BIT, 'bigint'],
  [Types.FLOAT, 'number'],
  [Types.DOUBLE, 'number'],
  [Types.NEWDECIMAL, 'decimal'],
  [Types.DATE, 'date'],
]);

function typeOf(field: FieldPacket, hasParameters: boolean): string {
  if (isJson(field)) return 'json';
  // Until values are bound, what is computed from them is taken for text.
  return columnTypes.get(field.columnType) ?? (hasParameters && !field.orgName ? 'unknown' : 'text');
}

function refusalOf({ message, errno }: mysql.QueryError, text: string): Refusal {
  const [, near] = /near '(.*?)(?:\.\.\.)?' at line \d+$/s.exec(message) ?? [];
  if (near !== undefined) {
    const offset = near === '' ? text.length - 1 : text.lastIndexOf(near);
    return { message: 'syntax error', about: 'syntax', offset: offset < 0 ? undefined : offset };
  }
  const [, name] = /'([^']+)'/.exec(message) ?? [];
  return { message, name, about: errno === 1146 ? 'table' : errno === 1054 ? 'column' : undefined };
}

const tablesQuery = `SELECT c.table_name, t.table_type, c.column_name, c.data_type
  FROM information_schema.columns c JOIN information_schema.tables t USING (table_schema, table_name)
  WHERE c.table_schema = DATABASE() ORDER BY c.table_name, c.ordinal_position`;

const catalogTypes: [RegExp, string][] = [
  [/^bigint$/, 'bigint'],
  [/^(tiny|small|medium)?int$/, 'integer'],
  [/^(float|double|decimal)$/, 'number'],
  [/char$|^(tiny|medium)?text$/, 'text'],
  [/^(date|datetime|timestamp)$/, 'formatted'],
];

/** Statements are prepared, and never run. */
export async function openLive(url: string): Promise<Engine> {
  const connection = await openPreferringTls(url, async () => {
    const opened = mysql.createConnection(optionsOf(url)).on('error', () => {});
    await configure(opened, { write: true });
    return opened;
  });
  const promised = connection.promise();

  const prepare = (text: string): Promise<FieldPacket[]> =>
    new Promise((resolve, reject) => {
      connection.prepare(text, (error, statement) => {
        if (error) return reject(error);
        resolve((statement as unknown as { columns: FieldPacket[] }).columns);
        statement.close();
      });
    });

  return {
    async describe(statements) {
      const descriptions: Description[] = [];
      for (const statement of statements) {
        try {
          const columns = (await prepare(statement.text)).map((field) => ({
            name: field.name,
            type: typeOf(field, statement.parameters.length > 0),
            notNullIn: Number(field.flags) & notNullFlag ? field.orgTable || undefined : undefined,
          }));
          descriptions.push({ columns });
        } catch (error) {
          if (!(error as mysql.QueryError).sqlState || (error as mysql.QueryError).fatal) throw error;
          return { descriptions, refusal: refusalOf(error as mysql.QueryError, statement.text) };
        }
        // Only running these would tell their columns, or what they make.
        if (/^\s*call\b|\breturning\b/i.test(statement.text) && descriptions.at(-1)?.columns.length === 0)
          descriptions.pop();
        if (changesSchema(statement) || descriptions.length <= statements.indexOf(statement)) break;
      }
      return { descriptions };
    },
    async tables() {
      const tables = new Map<string, CatalogTable>();
      for (const [name, kind, column, type] of (await promised.query(tablesQuery))[0] as [
        string,
        string,
        string,
        string,
      ][]) {
        const table = tables.get(name) ?? { name, isView: kind === 'VIEW', columns: [] };
        table.columns.push({
          name: column,
          type: catalogTypes.find(([pattern]) => pattern.test(type))?.[1] ?? 'unknown',
        });
        tables.set(name, table);
      }
      return [...tables.values()];
    },
    close: () => promised.end(),
  };
}
