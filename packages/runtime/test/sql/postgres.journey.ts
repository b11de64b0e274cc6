import { chmodSync, chownSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connect, textOf } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import { succeed } from '../../../../test/support/packages.js';
import { startPostgres } from '../../../../test/support/postgres.js';
import { built } from '../../../../test/support/project.js';
import { type Session, tool } from '../../../compiler/test/actions/support.js';
import { callerOf, contractFiles, contractTests, endless, query } from './contract.js';
import { losingCommitReply } from './proxy.js';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let root: string;
let session: Session;
const { call, outputOf, names } = callerOf(() => session);

const values = `SELECT 12.50 AS price, 0.12345678901234567890 AS fine, ARRAY[1, 12345678901234567890.5, NULL] AS list,
  '{"n": 12345678901234567890, "s": "1234567890123456789", "x": 1.5}'::jsonb AS json, DATE '2027-01-02' AS day,
  TIMESTAMP '2027-01-02 03:04:05.123456' AS local, TIMESTAMPTZ '2027-01-02 03:04:05+00' AS instant, 'NaN'::float8 AS nan,
  'hi'::bytea AS bytes, 2 = ANY(:ids) AS found, :data::jsonb -> 'a' AS part, INTERVAL '1 day' AS span`;

const arrays = `SELECT ARRAY['calm', 'so, "so"', NULL]::mood[] AS moods, '{}'::mood[] AS none, NULL::mood[] AS absent,
  '{{1},{2}}'::score[] AS scores, ARRAY[TIME '03:04'] AS times, 'calm'::mood AS mood, '1 2'::int2vector AS vector`;

beforeAll(async () => {
  postgres = await startPostgres();
  root = await built({
    ...contractFiles('postgres'),
    'tools/values.md': query(["SET LOCAL timezone = 'UTC'", values], { 'ids(array)': 'integer', data: 'any' }),
    'tools/lists.md': query('SELECT :a::jsonb AS json, :b::text[] AS array', { a: 'any', b: 'any' }),
    'tools/arrays.md': query(arrays),
    'tools/export_arrays.md': query(arrays, undefined, { export: 'jsonl' }),
    'tools/mistyped.md': query('SELECT nothing FROM people WHERE name IN (:a)', { a: 'any' }),
    'tools/unlock.md': query(['SET LOCAL transaction_read_only = off', 'DELETE FROM people']),
    'tools/configure.md': query("SELECT set_config('default_transaction_read_only', 'on', false)"),
    'tools/spin_writing.md': query(
      ["INSERT INTO people (name) VALUES ('Lost')", `${endless} SELECT count(*) FROM n`],
      undefined,
      { write: true },
    ),
    'tools/typed.md': query(
      `SELECT DATE '2027-01-03' - :days AS day, '["a", "b"]'::jsonb -> :days AS item, jsonb_build_object('n', :n, 's', :s) AS json,
        to_jsonb(:flag) AS flag, (SELECT sum(id) FROM unnest(:ids) AS id) AS sum, '7'::text = :code AS same, 0.1::real = :ratio AS near`,
      {
        days: 'integer',
        n: 'number',
        s: 'string',
        flag: 'boolean',
        'ids(array)': 'integer',
        code: 'integer',
        ratio: 'number',
      },
    ),
    'tools/set_age.md': query("UPDATE people SET age = :age WHERE name = 'Ada'", { age: 'number' }, { write: true }),
    'tools/plan.md': query(
      ['SET LOCAL enable_seqscan = off', 'EXPLAIN SELECT * FROM pg_attribute WHERE attrelid = 1 AND attnum = :n'],
      { n: 'number' },
    ),
    'tools/scaled.md': tool({
      output: { 'rows(array)': { a: 'number' } },
      sql: { database: '{{env.DATABASE}}', query: 'SELECT 1.123456789012345678::numeric(38, 18) AS a' },
    }),
    'tools/encrypted.md': query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()'),
    'tools/changing.md': query('SELECT * FROM changing WHERE id = :id', { id: 'integer' }),
    'tools/huge.md': query("SELECT repeat('x', 50000000)"),
    'tools/late.md': tool({ timeout: '500ms', sql: { database: '{{env.DATABASE}}', query: 'SELECT pg_sleep(120)' } }),
  });
  session = await connect(root, undefined, { env: { DATABASE: postgres.url, TZ: 'Asia/Tokyo' } });
  await outputOf('setup');
});

afterAll(() => postgres.stop());

contractTests(() => session);

async function activeQueries() {
  const client = new pg.Client(postgres.url);
  await client.connect();
  const active =
    "SELECT FROM pg_stat_activity WHERE state = 'active' AND query ~ 'RECURSIVE|pg_sleep' AND pid <> pg_backend_pid()";
  const { rowCount } = await client.query(active);
  await client.end();
  return rowCount;
}

const activeBecomes = (count: number) => eventually(async () => expect(await activeQueries()).toBe(count));

test('values lose nothing on their way to JSON', async () => {
  expect((await outputOf('values', { ids: [1, 2], data: { a: [1] } })).rows).toEqual([
    {
      price: 12.5,
      fine: '0.12345678901234567890',
      list: [1, '12345678901234567890.5', null],
      json: { n: '12345678901234567890', s: '1234567890123456789', x: 1.5 },
      day: '2027-01-02',
      local: '2027-01-02T03:04:05.123456',
      instant: '2027-01-02T03:04:05+00:00',
      nan: 'NaN',
      bytes: 'aGk=',
      found: true,
      part: [1],
      span: '1 day',
    },
  ]);
});

test('an array of enums, domains or any other type is a list, also in an export', async () => {
  const admin = new pg.Client(postgres.url);
  await admin.connect();
  await admin.query(
    `CREATE TYPE mood AS ENUM ('calm', 'so, "so"'); CREATE DOMAIN whole AS int; CREATE DOMAIN score AS whole`,
  );
  await admin.end();
  const lists = { moods: ['calm', 'so, "so"', null], none: [], scores: [[1], [2]], times: ['03:04:00'] };
  const row = { ...lists, absent: null, mood: 'calm', vector: '1 2' };
  const { content } = await call('export_arrays');
  expect(JSON.parse(readFileSync(JSON.parse(content[0].text).file.path, 'utf8'))).toEqual(row);
  expect((await outputOf('arrays')).rows).toEqual([row]);
});

test('each parameter has its declared type wherever the query allows it', async () => {
  const input = { days: 1, n: 1.5, s: 'a', flag: true, ids: [1, 2], code: 7, ratio: 0.1 };
  expect((await outputOf('typed', input)).rows).toEqual([
    { day: '2027-01-02', item: 'b', json: { n: 1.5, s: 'a' }, flag: true, sum: 3, same: true, near: true },
  ]);
  expect(textOf(await call('plan', { n: 1 }))).toMatch(/Index Cond[^}]*attnum/);
});

test('no digit is rounded away on its way into an integer column, or out of a decimal one', async () => {
  expect(textOf(await call('set_age', { age: 36.5 }))).toContain('invalid input syntax');
  expect(textOf(await call('scaled'))).toContain('more digits than a number can hold');
});

test('a lost reply to COMMIT says that the write may have happened', async () => {
  const other = await connect(root, undefined, { env: { DATABASE: await losingCommitReply(postgres.url) } });
  const text = textOf(await callerOf(() => other).call('add_two', { a: 'Zed', b: 'Zoe' }));
  expect(text).toContain('may have happened: a write to the database (INSERT INTO people)');
  await eventually(async () => expect(await names()).toContain('Zed'));
  await outputOf('remove', { start: 'Z' });
});

test('`sslmode` means what it does to libpq', async () => {
  const encrypts = (parameters: string[]) =>
    Promise.all(
      parameters.map(async (parameter) => {
        const other = await connect(root, undefined, { env: { DATABASE: `${postgres.url}?${parameter}` } });
        const result = await callerOf(() => other).call('encrypted');
        await other.client.close();
        return result.isError ? 'fails' : JSON.parse(textOf(result)).rows[0].ssl;
      }),
    );
  expect(await encrypts(['sslmode=prefer', 'sslmode=require'])).toEqual([false, 'fails']);

  const [certificate, key] = ['server.crt', 'server.key'].map((name) => join(postgres.data, name));
  const request = ['req', '-new', '-x509', '-nodes', '-subj', '/CN=db.example', '-out', certificate, '-keyout', key];
  await succeed(root, ['openssl', ...request]);
  chmodSync(key, 0o600);
  chownSync(key, statSync(postgres.data).uid, statSync(postgres.data).gid);
  const admin = new pg.Client(postgres.url);
  await admin.connect();
  await admin.query('ALTER SYSTEM SET ssl = on');
  await admin.query('SELECT pg_reload_conf()');
  await eventually(async () => expect((await admin.query('SHOW ssl')).rows).toEqual([{ ssl: 'on' }]));
  await admin.end();
  const known = `sslrootcert=${certificate}`;
  expect(
    await encrypts([
      '',
      'sslmode=require',
      'sslmode=allow',
      `sslmode=verify-ca&${known}`,
      'sslmode=verify-ca',
      `sslmode=verify-full&${known}`,
    ]),
  ).toEqual([true, true, false, true, 'fails', 'fails']);
});

test('a query that ran before follows changes to its table', async () => {
  const admin = new pg.Client(postgres.url);
  await admin.connect();
  expect(textOf(await call('changing', { id: 1 }))).toContain('does not exist');
  for (const [change, row] of [
    ['CREATE TABLE changing AS SELECT 1 AS id', { id: 1 }],
    ['ALTER TABLE changing ADD added int DEFAULT 2', { id: 1, added: 2 }],
    ['ALTER TABLE changing ALTER id TYPE text', { id: '1', added: 2 }],
  ] as const) {
    await admin.query(change);
    const outputs = await Promise.all([1, 2, 3, 4].map(() => outputOf('changing', { id: 1 })));
    expect(outputs.map(({ rows }) => rows)).toEqual(Array(4).fill([row]));
  }
  await admin.end();
});

test('a list is JSON or an array, whichever its place takes', async () => {
  expect(textOf(await call('mistyped', { a: [] }))).toContain('column "nothing" does not exist');
  for (const list of [[], ['a', 'b"']]) {
    expect((await outputOf('lists', { a: list, b: list })).rows).toEqual([{ json: list, array: list }]);
  }
});

test('a reading query can neither lift the guard nor leave a setting behind', async () => {
  expect((await call('unlock')).isError).toBe(true);
  for (let count = 0; count < 12; count++) await outputOf('configure');
  expect(await outputOf('remove', { start: 'Z' })).toMatchObject({ rowCount: 0 });
  expect(await names()).toEqual(['Ada', 'Bob']);
});

test('one huge value is not read to its end', async () => {
  expect(textOf(await call('huge'))).toContain('more than 200000 bytes');
});

test('cancel stops the query in the database, and undoes its writes', async () => {
  const cancel = new AbortController();
  call('spin_writing', {}, { signal: cancel.signal }).catch(() => {});
  await activeBecomes(1);
  cancel.abort();
  await activeBecomes(0);
  expect(await names()).toEqual(['Ada', 'Bob']);
});

test('so does the deadline, and a client that leaves', async () => {
  expect((await call('late')).isError).toBe(true);
  await activeBecomes(0);
  const other = await connect(root, undefined, { env: { DATABASE: postgres.url } });
  other.client.callTool({ name: 'spin', arguments: {} }).catch(() => {});
  await activeBecomes(1);
  await other.client.close();
  await activeBecomes(0);
});

test('the server outlives a restart of the database', async () => {
  const running = call('spin');
  await activeBecomes(1);
  await postgres.restart();
  expect(textOf(await running)).toContain('connection was lost');
  expect(await names()).toEqual(['Ada', 'Bob']);
});

test('a failed login shows neither user nor password', async () => {
  const other = await connect(root, undefined, {
    env: { DATABASE: postgres.url.replace('postgres@', 'nobody:hush-hush@') },
  });
  const result = await other.client.callTool({ name: 'find', arguments: {} });
  expect(result.isError).toBe(true);
  expect(textOf(result)).not.toContain('nobody');
  expect(textOf(result) + other.log()).not.toContain('hush-hush');
});
