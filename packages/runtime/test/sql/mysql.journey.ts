import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect, textOf } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import { startMysql } from '../../../../test/support/mysql.js';
import { built } from '../../../../test/support/project.js';
import type { Session } from '../../../compiler/test/actions/support.js';
import { callerOf, contractFiles, contractTests, query } from './contract.js';
import { losingCommitReply } from './proxy.js';

const write = { write: true };
let root: string;

beforeAll(async () => {
  root = await built({
    ...contractFiles('mysql'),
    'tools/values.md': query('SELECT * FROM kinds WHERE id = :id', { id: 'string' }),
    'tools/listed.md': query('SELECT id FROM kinds WHERE id IN (:ids) OR id BETWEEN :id AND :id', {
      'ids(array)': 'string',
      id: 'string',
    }),
    'tools/priced.md': query('SELECT count(*) AS found FROM kinds WHERE price = :price', { price: 'number' }),
    'tools/create.md': query('CREATE TABLE sneaked (a int)'),
    'tools/half.md': query(['CREATE TABLE half (a int)', 'SELECT nothing FROM half'], undefined, write),
    'tools/litter.md': query(
      ['SET @tenant = :tenant', 'CREATE TEMPORARY TABLE litter (a int)', "SELECT GET_LOCK('a', 0), @tenant AS tenant"],
      { tenant: 'string' },
      write,
    ),
    'tools/litter_reading.md': query("SELECT @tenant := 'acme', GET_LOCK('a', 0)"),
    'tools/cipher.md': query("SHOW SESSION STATUS LIKE 'Ssl_cipher'"),
    'tools/peek.md': query('SELECT @tenant AS tenant'),
    'tools/peek_writing.md': query('SELECT @tenant AS tenant', undefined, write),
    'tools/sleep.md': query(["INSERT INTO people (name) VALUES ('Lost')", 'SELECT SLEEP(120)'], undefined, write),
  });
});

describe.each(['MariaDB', 'MySQL'] as const)('%s', (kind) => {
  let server: Awaited<ReturnType<typeof startMysql>>;
  let session: Session;
  const { call, outputOf, names } = callerOf(() => session);

  beforeAll(async () => {
    server = await startMysql(kind);
    await server.query(`SET GLOBAL ${kind === 'MySQL' ? 'cte_max_recursion_depth' : 'max_recursive_iterations'} = 4000000000;
      CREATE TABLE kinds (id bigint PRIMARY KEY, price decimal(10, 2), fine decimal(30, 20), ratio float, flag bit(1),
        doc json, day date, at datetime(6), bytes blob, name text);
      INSERT INTO kinds (id) VALUES (9007199254740992);
      INSERT INTO kinds VALUES (9007199254740993, 12.10, 0.12345678901234567890, 0.1, 1, '{"n": 12345678901234567890}',
        '2027-01-02', '2027-01-02 03:04:05.123456', 'hi', 'é😀')`);
    session = await connect(root, undefined, { env: { DATABASE: server.url, TZ: 'Asia/Tokyo' } });
    await outputOf('setup');
  });
  afterAll(() => server?.stop());

  contractTests(() => session);

  test('values lose nothing on their way in or out', async () => {
    expect((await outputOf('values', { id: '9007199254740993' })).rows).toEqual([
      {
        id: '9007199254740993',
        price: 12.1,
        fine: '0.12345678901234567890',
        ratio: 0.1,
        flag: 1,
        doc: { n: '12345678901234567890' },
        day: '2027-01-02',
        at: '2027-01-02T03:04:05.123456',
        bytes: 'aGk=',
        name: 'é😀',
      },
    ]);
    const id = '9007199254740993';
    expect((await outputOf('listed', { ids: [id, '1', '2'], id })).rows).toEqual([{ id }]);
    expect((await outputOf('priced', { price: 12.1 })).rows).toEqual([{ found: 1 }]);
  });

  test('a reading tool cannot change the schema', async () => {
    expect(textOf(await call('create'))).toMatch(/read.only/i);
    expect(await server.query("SHOW TABLES LIKE 'sneaked'")).toEqual([]);
  });

  test('no variable, temporary table or lock outlives its call', async () => {
    for (const tenant of ['a', 'b', 'c']) {
      expect((await outputOf('litter', { tenant })).rows).toMatchObject([{ tenant }]);
      await outputOf('litter_reading');
      for (const name of ['peek', 'peek_writing']) expect((await outputOf(name)).rows).toEqual([{ tenant: null }]);
      await eventually(async () =>
        expect(await server.query("SELECT IS_FREE_LOCK('a') AS free")).toEqual([{ free: 1 }]),
      );
    }
  });

  test('cancel stops the query in the database, and undoes its writes', async () => {
    const sleeping = "SELECT 1 FROM information_schema.processlist WHERE info LIKE 'SELECT SLEEP%'";
    const cancel = new AbortController();
    call('sleep', {}, { signal: cancel.signal }).catch(() => {});
    await eventually(async () => expect(await server.query(sleeping)).toHaveLength(1));
    cancel.abort();
    await eventually(async () => expect(await server.query(sleeping)).toHaveLength(0));
    expect(await names()).toEqual(['Ada', 'Bob']);
  });

  test('an error after a change to the schema, which commits, says so', async () => {
    expect(textOf(await call('half'))).toContain('may have happened');
  });

  test('a lost reply to COMMIT says that the write may have happened', async () => {
    // The proxy must be able to read the COMMIT.
    const other = await connect(root, undefined, {
      env: { DATABASE: `${await losingCommitReply(server.url)}?ssl-mode=DISABLED` },
    });
    const text = textOf(await callerOf(() => other).call('add_two', { a: 'Zed', b: 'Zoe' }));
    expect(text).toContain('may have happened: a write to the database (INSERT INTO people)');
    await eventually(async () => expect(await names()).toContain('Zed'));
    await outputOf('remove', { start: 'Z' });
  });

  test('the server outlives the loss of its connections', async () => {
    const others = await server.query(
      "SELECT id AS id FROM information_schema.processlist WHERE db = 'shop' AND id <> CONNECTION_ID()",
    );
    for (const { id } of others) await server.query(`KILL ${id}`).catch(() => {});
    await eventually(async () => expect(await names()).toEqual(['Ada', 'Bob']));
  });

  test('by default, encrypts where the server can', async () => {
    const encrypts = (await server.query("SHOW VARIABLES LIKE 'have_ssl'"))[0]?.Value !== 'DISABLED';
    expect((await outputOf('cipher')).rows[0].Value !== '').toBe(encrypts);
    const plain = await connect(root, undefined, { env: { DATABASE: `${server.url}?ssl-mode=DISABLED` } });
    expect((await callerOf(() => plain).outputOf('cipher')).rows[0].Value).toBe('');
  });

  test('`ssl-mode=REQUIRED` encrypts, or fails', async () => {
    const other = await connect(root, undefined, { env: { DATABASE: `${server.url}?ssl-mode=REQUIRED` } });
    // Only MySQL makes a certificate for itself.
    const encrypts = (await server.query("SHOW VARIABLES LIKE 'have_ssl'"))[0]?.Value !== 'DISABLED';
    expect(textOf(await callerOf(() => other).call('find'))).toContain(encrypts ? 'Ada' : 'could not be opened');
  });
});
