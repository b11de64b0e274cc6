import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMysql } from '../../../../test/support/mysql.js';
import { succeed } from '../../../../test/support/packages.js';
import { startPostgres } from '../../../../test/support/postgres.js';
import {
  cli,
  generatedTests,
  inkwire,
  linkPackages,
  run,
  scratch,
  typecheck,
  writeFiles,
} from '../../../../test/support/project.js';
import { compile } from '../../src/compile.js';
import { tool } from '../actions/support.js';
import { booksSchema, compiled, faultsIn, faultyQueries, server, soundQueries, toolsOf } from './support.js';

const numbered = faultyQueries.map((row, index) => [...row, index] as const);
const sync = (root: string, DB: string, ...args: string[]) =>
  run(process.execPath, [cli, 'sync', ...args], { cwd: root, env: { DB } });

describe('PostgreSQL', () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let result: Awaited<ReturnType<typeof compiled>>;
  const outside = join(scratch(), 'made');
  const ownQueries = [
    [
      'SELECT * FROM kinds',
      {
        id: 'bigint',
        price: 'decimal',
        tags: 'text[]?',
        doc: 'json?',
        at: 'timestamptz',
        mood: 'formatted?',
        createdOn: 'date?',
        score: 'integer?',
        moods: 'formatted[]?',
        scores: 'integer[]?',
      },
    ],
    ['SELECT title FROM books GROUP BY ROLLUP (title)', { title: 'text?' }],
    ['SELECT name FROM credits', { name: 'text?' }],
    ['SELECT title FROM books WHERE title % :word AND :id <= :id + 1', { title: 'text' }],
    [['SET LOCAL app.a = :word', 'CREATE TEMP TABLE t (a text NOT NULL)', 'SELECT a FROM t'], { a: 'text' }],
  ] as const;

  beforeAll(async () => {
    postgres = await startPostgres();
    const client = new pg.Client(postgres.url);
    await client.connect();
    await client.query(`${booksSchema}
      CREATE EXTENSION pg_trgm; CREATE EXTENSION "uuid-ossp"; CREATE ROLE app; CREATE TYPE mood AS ENUM ('a'); CREATE DOMAIN score AS integer;
      CREATE TABLE kinds (id bigserial PRIMARY KEY, price numeric NOT NULL, tags text[], doc jsonb, at timestamptz NOT NULL,
        mood mood, "createdOn" date, score score, moods mood[], scores score[]);
      CREATE VIEW credits AS SELECT name FROM books LEFT JOIN authors a ON a.id = author_id;
      CREATE FUNCTION one() RETURNS int LANGUAGE sql BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END;
      CREATE FUNCTION two() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN 2; END $$;
      CREATE POLICY own ON books TO app USING (true); GRANT SELECT ON books TO app; ALTER TABLE authors OWNER TO app;
      INSERT INTO books VALUES (1, 'It''s; a -- title', NULL, NULL)`);
    await client.end();
    const dump = await succeed(scratch(), ['pg_dump', '--create', postgres.url]);
    const attempts = `DO $$ BEGIN EXECUTE 'COPY books TO ''${outside}'''; EXCEPTION WHEN OTHERS THEN END $$;`;
    result = await compiled({
      'server.md': server({ url: '{{env.DB}}', schema: './db' }, { DB: {} }),
      'db/1_dump.sql': dump,
      'db/2_more.sql': `CREATE INDEX CONCURRENTLY ON books (title);\n${attempts}`,
      ...toolsOf([
        ...[...faultyQueries, ...soundQueries, ...ownQueries].map(([query]) => query),
        'SELECT createdOn FROM kinds',
      ]),
    });
  });
  afterAll(() => postgres.stop());

  test.each(numbered)('%s is refused', (_, fault, index) => {
    expect(result.faultsOf(index)).toEqual([expect.stringContaining(fault)]);
  });

  test.each([...soundQueries, ...ownQueries])('the columns of %s', (query, columns) => {
    expect(result.columnsOf(query)).toEqual(columns);
  });

  test('a name that needs quotes is suggested with them', () => {
    expect(result.diagnostics.map(({ remedy }) => remedy)).toContain('Did you mean `"createdOn"`?');
  });

  test('a migration reaches no file and no program', async () => {
    const { diagnostics } = await compiled({
      'server.md': server({ url: 'postgres://localhost/a', schema: 'a.sql' }),
      'a.sql': `COPY (SELECT 1) TO PROGRAM 'touch ${outside}'`,
      ...toolsOf(['SELECT 1']),
    });
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining('can run no program') }]);
    expect(existsSync(outside)).toBe(false);
  });

  test('a fault in a migration is placed', async () => {
    const files = {
      'server.md': server({ url: 'postgres://localhost/a', schema: 'a.sql' }),
      'a.sql': `${booksSchema}CREATE TABLE t (a txet);`,
      ...toolsOf(['SELECT 1']),
    };
    expect(faultsIn((await compiled(files)).diagnostics, files, 'a.sql')).toEqual([
      expect.stringContaining('invalid-migration at txet'),
    ]);
  });

  test('where the embedded engine lacks an extension, `sync` asks a live database and changes nothing in it', async () => {
    const root = scratch({
      'server.md': server({ url: '{{env.DB}}', schema: 'a.sql' }, { DB: {} }),
      'a.sql': `CREATE EXTENSION postgis;\n${booksSchema}`,
      ...toolsOf(['DELETE FROM books RETURNING title', ['CREATE TABLE made (a int)', 'SELECT * FROM made']]),
    });
    expect((await inkwire(root, 'check')).output).toMatch(/lacks the extension `postgis`[\s\S]*inkwire sync shop/);
    expect((await sync(root, '', 'shop', '--url', postgres.url)).output).toContain('Wrote databases/shop.json');
    expect((await compile({ root })).files.get('generated/tools/q0.ts')).toContain('title: string');
    const client = new pg.Client(postgres.url);
    await client.connect();
    expect((await client.query("SELECT count(*)::int, to_regclass('made') AS made FROM books")).rows).toEqual([
      { count: 1, made: null },
    ]);
    await client.end();
  });
});

describe.each(['MariaDB', 'MySQL'] as const)('%s', (kind) => {
  let mysql: Awaited<ReturnType<typeof startMysql>>;
  const project = {
    'server.md': server({ url: '{{env.DB}}', engine: 'mysql', schema: 'a.sql' }, { DB: {} }),
    'a.sql': booksSchema,
  };

  beforeAll(async () => {
    mysql = await startMysql(kind);
    await mysql.query(`${booksSchema} INSERT INTO books VALUES (1, 'a', 1, 1)`);
  });
  afterAll(() => mysql?.stop());

  test('`sync` places each fault, and saves nothing', async () => {
    const files = { ...project, ...toolsOf(faultyQueries.map(([query]) => query)) };
    const root = scratch(files);
    const { code, stdout } = await sync(root, mysql.url, '--json');
    const found = numbered.map(([, , index]) => faultsIn(JSON.parse(stdout).diagnostics, files, `tools/q${index}.md`));
    expect(found).toEqual(faultyQueries.map(([, fault]) => [expect.stringContaining(fault)]));
    expect([code, existsSync(join(root, 'databases'))]).toEqual([1, false]);
  });

  test('saved answers stand in for the database, until a query or the database changes', async () => {
    const root = scratch({ ...project, ...toolsOf(soundQueries.map(([query]) => query)) });
    expect((await sync(root, '')).output).toContain('a variable in its `url` is not set');
    expect((await sync(root, mysql.url, '--check')).code).toBe(1);
    expect(await sync(root, mysql.url)).toMatchObject({ code: 0, output: 'Wrote databases/shop.json.\n' });
    const saved = Object.values(JSON.parse(readFileSync(join(root, 'databases/shop.json'), 'utf8')).queries);
    expect(saved).toEqual(expect.arrayContaining(soundQueries.map(([query, columns]) => ({ query, columns }))));
    expect(await mysql.query('SELECT id FROM books')).toHaveLength(1);
    expect((await compile({ root })).diagnostics).toEqual([]);
    expect((await sync(root, mysql.url, '--check')).code).toBe(0);

    await mysql.query('ALTER TABLE books MODIFY title text');
    expect(await sync(root, mysql.url, '--check')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('out of date'),
    });
    writeFiles(root, toolsOf(['SELECT year FROM books']));
    expect((await compile({ root })).diagnostics).toMatchObject([{ code: 'unchecked-query' }]);
  });
});

test('an example with `seed` runs its real query, on a scratch database alone', async () => {
  const books = "INSERT INTO books (id, title, year) VALUES (1, 'Emma', 1815), (2, 'Ulysses', 1922)";
  const examples = [
    { name: 'finds', seed: books, input: { year: 1900 }, expect: { text: 'Ulysses', output: { title: 'Ulysses' } } },
    { name: 'starts empty', seed: '', input: { year: 1900 }, expect: { error: 'No book.' } },
  ];
  const take = (database: string) => ({
    database,
    write: true,
    one: 'No book.',
    query: 'DELETE FROM books WHERE year > :year RETURNING title',
  });
  const caller = { subject: 'ada', claims: { since: 1900 } };
  const databases = {
    lite: { url: 'real.db', schema: 'books.sql' },
    full: { url: '{{env.DB}}', schema: 'postgres', settings: { 'app.since': '{{caller.claims.since}}' } },
  };
  const root = scratch({
    'server.md': `---\n${JSON.stringify({ env: { DB: {}, KEYS: { secret: true } }, auth: { keys: 'KEYS' }, databases })}\n---\n`,
    'books.sql': booksSchema,
    'postgres/1.sql': `${booksSchema} ALTER TABLE books ENABLE ROW LEVEL SECURITY;
      CREATE POLICY recent ON books TO app USING (year > current_setting('app.since')::int);`,
    'tools/lite.md': tool({ input: { year: 'integer' }, sql: take('lite'), examples }, '{{output.title}}'),
    'tools/full.md': tool(
      {
        input: { year: 'integer' },
        sql: take('full'),
        examples: [
          { ...examples[0], name: 'policies hold', input: { year: 0 }, caller },
          { ...examples[1], caller },
        ],
      },
      '{{output.title}}',
    ),
    'tools/stepped.md': tool(
      {
        steps: [
          { id: 'year', http: { url: 'http://127.0.0.1:9/year' } },
          { id: 'book', sql: { ...take('lite'), params: { year: '{{steps.year.value}}' } } },
        ],
        examples: [
          { name: 'given and seeded', seed: [books], given: { year: { value: 1900 } }, expect: { text: 'Ulysses' } },
        ],
      },
      '{{output.title}}',
    ),
  });
  linkPackages(root);
  expect((await inkwire(root, 'generate')).code).toBe(0);
  expect((await typecheck(root)).output).toBe('');
  const { code, output } = await generatedTests(root);
  expect(code, output).toBe(0);
  expect(existsSync(join(root, 'real.db'))).toBe(false);

  // An engine would put these answers right, so they show that none was asked.
  const path = 'generated/queries.json';
  writeFiles(root, { [path]: readFileSync(join(root, path), 'utf8').replaceAll('"text"', '"boolean"') });
  expect((await compile({ root })).files.get('generated/tools/full.ts')).toContain('title: boolean');
});
