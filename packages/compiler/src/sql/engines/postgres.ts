import type { Statement } from '@inkwire/runtime/internal/sql';
import { type Script, UnsupportedError } from '@inkwire/runtime/internal/sql';
import {
  connectTo,
  extensionsOf,
  findPglite,
  isConnectionError,
  itemTypesOf,
  offsetOf,
  PostgresPool,
  pglitePackage,
  prepare,
  runBatch,
  runScripts,
  startPglite,
} from '@inkwire/runtime/internal/sql/postgres';
import type pg from 'pg';
import {
  type CatalogTable,
  changesSchema,
  type Description,
  type Descriptions,
  type Engine,
  type Refusal,
} from './engine.js';

/** By PostgreSQL's own names. The driver gives any other type as text. */
const columnTypes: Record<string, string> = {
  bool: 'boolean',
  int2: 'integer',
  int4: 'integer',
  int8: 'bigint',
  float4: 'number',
  float8: 'number',
  numeric: 'decimal',
  json: 'json',
  jsonb: 'json',
  date: 'date',
  timestamptz: 'timestamptz',
  ...Object.fromEntries(['text', 'varchar', 'bpchar', 'name'].map((name) => [name, 'text'])),
  ...Object.fromEntries(['timestamp', 'uuid', 'bytea'].map((name) => [name, 'formatted'])),
};

const typesQuery = `SELECT t.oid AS id, base.typname AS name, base.typcategory AS category, format_type(t.oid, NULL) AS shown
  FROM pg_type t JOIN pg_type base ON base.oid = coalesce(nullif(t.typbasetype, 0), t.oid) WHERE t.oid = ANY($1)`;
const notNullQuery = `SELECT attrelid AS id, attnum AS number, relname AS name FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
  WHERE attrelid = ANY($1) AND attnotnull AND relkind IN ('r', 'p')`;
const tablesQuery = `SELECT relname AS name, relkind IN ('v', 'm') AS "isView",
    (SELECT coalesce(json_agg(json_build_object('name', attname, 'type', 'unknown') ORDER BY attnum), '[]')
      FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS columns
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)' ORDER BY relname`;

async function describeOne(client: pg.ClientBase, statement: Statement): Promise<Description> {
  const { fields, parameterTypes } = await prepare(client, statement);
  const fieldTypes = fields.map(({ dataTypeID }) => dataTypeID);
  const items = await itemTypesOf(client, fieldTypes);
  const types = (await client.query(typesQuery, [[...parameterTypes, ...fieldTypes, ...items.values()]])).rows;
  const notNull = (await client.query(notNullQuery, [fields.map(({ tableID }) => tableID)])).rows;
  return {
    columns: fields.map(({ name, dataTypeID, tableID, columnID }) => {
      const item = items.get(dataTypeID);
      const type = columnTypes[types.find(({ id }) => id === (item ?? dataTypeID)).name] ?? 'formatted';
      return {
        name,
        type: item ? `${type}[]` : type,
        notNullIn: notNull.find(({ id, number }) => id === tableID && number === columnID)?.name,
      };
    }),
    parameters: parameterTypes.map((typeId) => {
      const { name, category, shown } = types.find(({ id }) => id === typeId);
      const itemName = name.replace(/^_/, '');
      // Of a type with a form of its own, such as `money` or `interval`, only the database knows what it takes.
      const type = columnTypes[itemName] ?? (category === 'E' ? 'formatted' : 'unknown');
      return { type: category === 'A' ? `${type}[]` : type, typeName: shown };
    }),
  };
}

const subjects: Record<string, Refusal['about']> = { '42P01': 'table', '42703': 'column', '42601': 'syntax' };

function refusalOf(error: pg.DatabaseError, text: string): Refusal {
  const about = subjects[error.code ?? ''];
  const [, quoted, plain] = /^(?:column|relation) (?:"([^"]+)"|(\S+))/.exec(error.message) ?? [];
  return { message: error.message, offset: offsetOf(text, error), about, name: quoted ?? plain };
}

async function describeAll(client: pg.ClientBase, statements: Statement[], isScratch: boolean): Promise<Descriptions> {
  const descriptions: Description[] = [];
  for (const statement of statements) {
    const { text, parameters } = statement;
    try {
      const description = await describeOne(client, statement);
      const isNeededLater = changesSchema(statement) && statement !== statements.at(-1);
      if ((isNeededLater && isScratch) || /^set\s+local\s+(search_path|schema)\b/i.test(text)) {
        await runBatch(client, [{ text, values: parameters.map(() => null) }]);
      }
      descriptions.push(description);
      if (isNeededLater && !isScratch) break;
    } catch (error) {
      if (isConnectionError(error)) throw error;
      return { descriptions, refusal: refusalOf(error as pg.DatabaseError, text) };
    }
  }
  return { descriptions };
}

function engineOn(client: pg.ClientBase, isScratch: boolean, close: Engine['close']): Engine {
  return {
    async describe(statements, searchPath) {
      await client.query(isScratch ? 'BEGIN' : 'BEGIN READ ONLY');
      try {
        if (searchPath) await client.query("SELECT set_config('search_path', $1, true)", [searchPath]);
        return await describeAll(client, statements, isScratch);
      } finally {
        await client.query('ROLLBACK');
      }
    },
    tables: async () => (await client.query<CatalogTable>(tablesQuery)).rows,
    close,
  };
}

export async function openScratch(scripts: readonly Script[], root: string): Promise<Engine> {
  const require = findPglite(root);
  if (!require)
    throw new UnsupportedError(`Checking PostgreSQL queries needs the package \`${pglitePackage}\`.`, {
      cause: pglitePackage,
    });
  const database = await startPglite(require, extensionsOf(scripts));
  try {
    const client = await connectTo(database);
    await runScripts(client, scripts);
    return engineOn(client, true, () => database.close());
  } catch (error) {
    await database.close();
    throw error;
  }
}

export async function openLive(url: string): Promise<Engine> {
  const pool = new PostgresPool(url, { connectionTimeoutMillis: 10_000 });
  const client = await pool.connect();
  return engineOn(client, false, async () => {
    client.release();
    await pool.end();
  });
}
