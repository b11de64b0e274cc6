import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { connect, textOf } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import { startPgbouncer } from '../../../../test/support/pgbouncer.js';
import { startPostgres } from '../../../../test/support/postgres.js';
import { built, cli, run } from '../../../../test/support/project.js';
import { tool } from '../../../compiler/test/actions/support.js';
import { clientsOf, keysOf } from '../files/support.js';
import { listening } from '../serve/support.js';

const settings = { 'app.tenant': '{{caller.claims.tenant}}' };
const server = {
  env: { DB: { secret: true }, KEYS: { secret: true } },
  auth: { keys: 'KEYS' },
  databases: { shop: { url: '{{env.DB}}', settings }, plain: { url: '{{env.DB}}' } },
};
const KEYS = keysOf({ ada: { tenant: 'acme' }, bob: { tenant: 'globex' }, eve: {} });

const litter = [
  "SELECT set_config('app.tenant', 'acme', false), set_config('role', 'reporter', false), pg_advisory_lock(7)",
];
const litterWriting = ['CREATE TEMP TABLE litter (a int UNIQUE DEFERRABLE INITIALLY DEFERRED)', ...litter];
const session = `SELECT coalesce(current_setting('app.tenant', true), '') AS tenant, current_user::text AS role,
  (SELECT count(*)::int FROM pg_class WHERE relname = 'litter') AS tables,
  (SELECT count(*)::int FROM pg_locks WHERE locktype = 'advisory') AS locks`;
const clean = { tenant: '', role: 'app', tables: 0, locks: 0 };
const on = (database: string, query: string | string[], write = false, input?: object) =>
  tool({ input, sql: { database, query, write } });
const bound = (query: string, tenant: string) => tool({ sql: { database: 'plain', query, params: { tenant } } });

const relations = `CREATE VIEW owned AS SELECT name FROM customers;
  CREATE VIEW invoked WITH (security_invoker = on) AS SELECT * FROM customers;
  CREATE VIEW "Over owned" WITH (security_invoker) AS SELECT * FROM owned;
  CREATE VIEW over_invoked AS SELECT name FROM invoked;
  CREATE MATERIALIZED VIEW kept AS SELECT * FROM invoked;
  CREATE VIEW filtered AS SELECT name FROM kept WHERE tenant = current_setting('app.tenant');
  CREATE FUNCTION tenant() RETURNS text RETURN current_setting('app.tenant');
  CREATE VIEW filtered_by_function AS SELECT name FROM customers WHERE tenant = tenant();
  CREATE TABLE parted (LIKE customers) PARTITION BY LIST (name); CREATE TABLE part PARTITION OF parted DEFAULT;
  CREATE TABLE forgotten AS TABLE customers; INSERT INTO parted TABLE customers;
  ALTER TABLE parted ENABLE ROW LEVEL SECURITY;
  CREATE POLICY own ON parted USING (tenant = tenant()); CREATE POLICY own ON forgotten USING (tenant = tenant());
  GRANT ALL ON ALL TABLES IN SCHEMA public TO app`;
const leaking = ['owned', 'public.OWNED', '"Over owned"', 'kept', 'part', 'forgotten'];
const filtering = [
  'invoked',
  'over_invoked',
  'filtered',
  'filtered_by_function',
  'parted',
  'customers AS owned',
  '(WITH kept AS (TABLE customers) TABLE kept) k',
];
const sources = [...leaking, ...filtering];

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let pooler: Awaited<ReturnType<typeof startPgbouncer>>;
let admin: pg.Client;
let root: string;

beforeAll(async () => {
  postgres = await startPostgres();
  admin = new pg.Client(postgres.url);
  await admin.connect();
  await admin.query(`CREATE ROLE reporter; CREATE ROLE app LOGIN IN ROLE reporter;
    CREATE TABLE customers (tenant text, name text); INSERT INTO customers VALUES ('acme', 'Ann'), ('globex', 'Gil');
    ALTER TABLE customers ENABLE ROW LEVEL SECURITY; GRANT ALL ON customers TO app;
    CREATE POLICY own ON customers USING (tenant = current_setting('app.tenant', true))`);
  await admin.query(relations);
  pooler = await startPgbouncer(postgres.url.replace('postgres@', 'app@'));
  root = await built({
    'server.md': `---\n${JSON.stringify(server)}\n---\n`,
    'tools/list.md': on('shop', 'SELECT name FROM customers WHERE name <> :but', false, {
      but: { type: 'string', default: '' },
    }),
    ...Object.fromEntries(
      sources.map((from, index) => [`tools/from_${index}.md`, on('shop', `SELECT name FROM ${from}`)]),
    ),
    'tools/rename.md': on('shop', "UPDATE owned SET name = 'Lost'", true),
    'tools/export.md': tool({ sql: { database: 'shop', query: 'TABLE owned', export: 'csv' } }),
    'tools/touch.md': on('shop', 'UPDATE customers SET name = name RETURNING name', true),
    'tools/plant.md': on('shop', "INSERT INTO customers VALUES ('globex', 'Spy')", true),
    'tools/by_hand.md': on('plain', ['SET LOCAL app.tenant = :tenant', 'SELECT name FROM customers'], false, {
      tenant: 'string',
    }),
    'tools/bound.md': bound('SELECT :tenant::text AS name', '{{caller.claims.tenant}}'),
    'tools/defaulted.md': bound('SELECT :tenant::text AS name', '{{default caller.claims.tenant "local"}}'),
    'tools/as_json.md': bound('SELECT :tenant::text AS name', '{{json caller.claims.tenant}}'),
    'tools/among.md': bound("SELECT 'globex' IN (:tenant) AS found", '{{caller.claims.tenant}}'),
    'tools/peek.md': on('plain', session),
    'tools/read.md': on('plain', litter),
    'tools/write.md': on('plain', litterWriting, true),
    'tools/read_failing.md': on('plain', [...litter, 'SELECT 1 / 0']),
    'tools/write_failing.md': on('plain', [litterWriting[0], 'INSERT INTO litter VALUES (1), (1)', ...litter], true),
    'tools/sleep.md': on('plain', [...litter, 'SELECT pg_sleep(120)']),
  });
});

afterAll(async () => {
  await admin?.end();
  await pooler?.stop();
  await postgres?.stop();
});

describe.each(['directly', 'behind a transaction pooler'])('%s', (way) => {
  const url = () => (way === 'directly' ? postgres.url.replace('postgres@', 'app@') : pooler.url);
  let call: Awaited<ReturnType<typeof clientsOf>>;
  const rows = async (who: string, name: string, input = {}) => JSON.parse(textOf(await call(who, name, input))).rows;

  beforeAll(async () => {
    call = await clientsOf((await listening(root, { DB: url(), KEYS })).url);
  });

  test("calls that interleave each see their own tenant's rows", async () => {
    const callers = Array.from({ length: 60 }, (_, index) => (index % 2 ? 'ada' : 'bob'));
    const results = await Promise.all(callers.map((who, index) => rows(who, index % 3 ? 'list' : 'touch')));
    expect(results).toEqual(callers.map((who) => [{ name: who === 'ada' ? 'Ann' : 'Gil' }]));
    expect(textOf(await call('ada', 'plant'))).toContain('row-level security');
    expect(await rows('ada', 'by_hand', { tenant: 'globex' })).toEqual([{ name: 'Gil' }]);
  });

  test.each(leaking)('%s, which has the rows of all tenants, is refused', async (from) => {
    expect(textOf(await call('ada', `from_${sources.indexOf(from)}`))).toContain('would not keep tenants apart');
  });

  test('so are a write and an export through such a view', async () => {
    for (const name of ['rename', 'export']) expect(textOf(await call('ada', name))).toContain('tenants apart');
    expect(await rows('bob', 'list')).toEqual([{ name: 'Gil' }]);
  });

  test.each(filtering)("%s gives the caller's rows", async (from) => {
    expect(await rows('ada', `from_${sources.indexOf(from)}`)).toEqual([{ name: 'Ann' }]);
  });

  test('a caller with no tenant gets an error, and no rows', async () => {
    expect(await call('eve', 'list')).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('tenant') }],
    });
  });

  test.each(['read', 'write', 'read_failing', 'write_failing'])(
    'no setting, role, table or lock outlives a %s',
    async (name) => {
      // Behind the pooler, this client shares the tools' one connection, and takes it whenever it is free.
      const other = new pg.Client(url());
      await other.connect();
      onTestFinished(() => other.end());
      for (let round = 0; round < 5; round++) {
        let isRunning = true;
        const running = call('ada', name).finally(() => (isRunning = false));
        while (isRunning && way !== 'directly') expect((await other.query(session)).rows).toEqual([clean]);
        expect(Boolean((await running).isError)).toBe(name.endsWith('failing'));
        expect(await rows('bob', 'peek')).toMatchObject([{ tenant: '', role: 'app', tables: 0 }]);
        await eventually(async () => expect((await other.query(session)).rows).toEqual([clean]));
      }
    },
  );

  test('nor a call that is cancelled', async () => {
    const sleeping = async () =>
      (await admin.query("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'")).rowCount;
    const cancel = new AbortController();
    call('ada', 'sleep', {}, { signal: cancel.signal }).catch(() => {});
    await eventually(async () => expect(await sleeping()).toBe(1));
    cancel.abort();
    await eventually(async () => expect(await sleeping()).toBe(0));
    await eventually(async () => expect(await rows('bob', 'peek')).toEqual([clean]));
  });
});

test('a role that policies do not hold for is refused, and so is a call with no caller', async () => {
  const { url, logged } = await listening(root, { DB: postgres.url, KEYS });
  expect(textOf(await (await clientsOf(url))('ada', 'list'))).toContain('would not keep tenants apart');
  await logged('FORCE ROW LEVEL SECURITY');
  const { client } = await connect(root, undefined, { env: { DB: pooler.url, KEYS } });
  expect(textOf(await client.callTool({ name: 'list', arguments: {} }))).toContain('signed-in caller');
});

test.each([
  ['list', ['acme'], '"Ann"'],
  ['list', ['acme', 'globex'], '`claims.tenant` has 2 values'],
  ['bound', ['acme'], '"acme"'],
  ['bound', [], 'has no `claims.tenant`'],
  ['defaulted', ['acme', 'globex'], '`claims.tenant` has 2 values'],
  ['as_json', ['acme', 'globex'], 'globex'],
  ['among', ['acme', 'globex'], 'true'],
])('a claim that is a list names no made-up tenant: %s with %j', async (name, tenant, expected) => {
  const args = [cli, 'call', name, '--as', JSON.stringify({ subject: 'ada', claims: { tenant } })];
  const { output } = await run(process.execPath, args, { cwd: root, env: { DB: pooler.url, KEYS } });
  expect(output).toContain(expected);
});
