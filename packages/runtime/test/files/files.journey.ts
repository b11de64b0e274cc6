import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect, eras, textOf } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import { startPostgres } from '../../../../test/support/postgres.js';
import { built, cli, linkPackages, run, scratch, typecheck, writeFiles } from '../../../../test/support/project.js';
import { compile } from '../../../compiler/src/compile.js';
import { tool } from '../../../compiler/test/actions/support.js';
import { callOf, listening, openSession, post, rpc } from '../serve/support.js';
import { clientsOf, headersOf, keysOf, linkIn } from './support.js';

const KEYS = keysOf({ ada: {}, bob: {}, cy: {}, di: {} });
const input = { name: 'string', size: 'integer' };
const project = (name: string, files: object) => ({
  'server.md': `---\n${JSON.stringify({ name, env: { KEYS: { secret: true }, TOKEN: { secret: true } }, auth: { keys: 'KEYS' }, limits: { resultBytes: '64KB' }, files })}\n---\n`,
  'tools/make.md': tool(
    { input, run: './make.ts', task: 'optional', cache: '1h', annotations: { readOnlyHint: true } },
    'Made {{output.name}}.',
  ),
  'tools/make.ts': `import type { Handler } from '../generated/tools/make.js';
    const make: Handler = ({ name, size }, { file }) =>
      file(name, (function* () { for (let left = size; left > 0; left -= 1000) yield 'x'.repeat(Math.min(left, 1000)); })());
    export default make;`,
  'tools/kinds.md': tool({ run: './kinds.js' }),
  'tools/kinds.js': `export default async (_, ctx) => [
    await ctx.file('a.png', new Uint8Array([255, 0])),
    await ctx.file('b', new Blob(['<b>'], { type: 'text/html' })),
    await ctx.file('c.txt', 'key: ' + ctx.env.TOKEN),
  ].length;`,
});

let root: string;
let postgres: Awaited<ReturnType<typeof startPostgres>>;
const TOKEN = 'hush-0123456789abcdef';
const env = { KEYS, TOKEN };

beforeAll(async () => {
  [root, postgres] = await Promise.all([built(project('shop', { bytes: '2MB', count: 8 })), startPostgres()]);
});
afterAll(() => postgres.stop());

test('a server has files only if it may make some', async () => {
  const hasFiles = async (handler: string) => {
    const { model } = await compile({
      root: scratch({ 'tools/a.md': tool({ run: './a.js' }), 'tools/a.js': handler }),
    });
    return model.files !== undefined;
  };
  expect(await hasFiles("export default (_, ctx) => ctx.file('a', '')")).toBe(true);
  expect(await hasFiles("export default function (_, { log, file }) { return file('a', ''); }")).toBe(true);
  expect(await hasFiles('export default ({ file }) => Bun.file(file)')).toBe(false);
});

test.each(eras)('over stdio, a file has a path and can be read, in %s', async (era) => {
  const { client } = await connect(root, era, { env: { ...env, MCP_STATE_DIR: join(scratch(), 'state') } });
  const result = await client.callTool({ name: 'make', arguments: { name: '../../con: é?.txt', size: 3 } });
  const { uri, place, name, mimeType } = linkIn(result);
  expect([name, mimeType]).toEqual(['_.._con_ é_.txt', 'text/plain']);
  expect(textOf(result)).toContain(place);
  expect([readFileSync(place, 'utf8'), statSync(place).mode & 0o077]).toEqual(['xxx', 0]);
  expect((await client.readResource({ uri })).contents).toEqual([{ uri, mimeType, text: 'xxx' }]);
  expect((await client.listResourceTemplates()).resourceTemplates).toEqual([]);

  const links = (await client.callTool({ name: 'kinds', arguments: {} })).content.filter(
    ({ type }) => type === 'resource_link',
  );
  const contents = await Promise.all(
    links.map(async (link) => (await client.readResource({ uri: link.uri })).contents[0]),
  );
  expect(contents).toMatchObject([
    { mimeType: 'image/png', blob: '/wA=' },
    { mimeType: 'text/html', text: '<b>' },
    { mimeType: 'text/plain' },
  ]);
  expect(readFileSync(linkIn({ content: links.slice(2) }).place, 'utf8')).not.toContain(TOKEN);
});

test("a task's result links its file, and the project typechecks", async () => {
  const { output } = await run(process.execPath, [cli, 'call', 'make', '{"name":"a.txt","size":1}', '--task'], {
    cwd: root,
    env: { ...env, MCP_STATE_DIR: join(scratch(), 'state') },
  });
  expect(output).toMatch(/a\.txt is saved at .*a\.txt/);
  linkPackages(root);
  expect((await typecheck(root)).output).toBe('');
});

describe.each(['on disk', 'in PostgreSQL'])('over HTTP, %s', (where) => {
  let call: Awaited<ReturnType<typeof clientsOf>>;
  let replica: string;
  const download = (url: string, who?: string, method = 'GET') =>
    fetch(new URL(new URL(url).pathname, replica), { method, headers: who ? headersOf(who) : {} });

  beforeAll(async () => {
    const shared = { MCP_STATE_DIR: join(scratch(), 'state') };
    const own = () =>
      where === 'on disk' ? shared : { MCP_DATABASE_URL: postgres.url, MCP_STATE_DIR: join(scratch(), 'state') };
    const [one, other] = await Promise.all([1, 2].map(() => listening(root, { ...env, ...own() })));
    [call, replica] = [await clientsOf(one.url), other.url];
  });

  test("a file is its caller's alone, on any replica", async () => {
    const result = await call('ada', 'make', { name: 'Ünï.csv', size: 600_000 });
    const { uri, place } = linkIn(result);
    expect(JSON.stringify(result)).not.toContain('/state/');
    const response = await download(place, 'ada');
    expect(await response.text()).toBe('x'.repeat(600_000));
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="_n_.csv"; filename*=UTF-8''%C3%9Cn%C3%AF.csv`,
    });
    expect((await download(place, 'ada', 'HEAD')).headers.get('content-length')).toBe('600000');
    const refused = [download(place), download(place, 'bob'), download(place.replace('/files/', '/files/signed/'))];
    expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([401, 404, 404]);
    await expect((await call.clientOf('bob')).readResource({ uri })).rejects.toThrow('no such file');
    await expect((await call.clientOf('ada')).readResource({ uri })).rejects.toThrow(`Download Ünï.csv from ${place}`);
  });

  test("a task's file has a link too", async () => {
    const session = await openSession(replica, headersOf('ada'));
    const made = await post(
      replica,
      callOf('2025-11-25', 'make', { name: 'later.txt', size: 2 }, { task: {} }),
      session,
    );
    const { taskId } = made.json.result.task;
    const { json } = await post(replica, rpc('2025-11-25', 'tasks/result', { taskId }), session);
    expect(await (await fetch(linkIn(json.result).place, { headers: headersOf('ada') })).text()).toBe('xx');
  });

  test('a result with a file is not cached, and a caller keeps only so many files', async () => {
    const links = new Set<string>();
    for (let count = 0; count < 8; count++)
      links.add(linkIn(await call('bob', 'make', { name: 'a.txt', size: 0 })).uri);
    expect(links.size).toBe(8);
    expect(textOf(await call('bob', 'make', { name: 'a.txt', size: 0 }))).toContain('may keep 8 files');
  });

  test('bytes are bounded for each caller, also among calls at once, and a refused file takes no room', async () => {
    expect(textOf(await call('cy', 'make', { name: 'a', size: 1e9 }))).toContain('may keep 2097152 bytes');
    const results = await Promise.all([1, 2, 3, 4].map(() => call('cy', 'make', { name: 'a', size: 900_000 })));
    expect(results.filter(({ isError }) => !isError).length).toBeLessThan(3);
    expect(linkIn(await call('cy', 'make', { name: 'a', size: 200_000 })).size).toBe(200_000);
    expect(linkIn(await call('di', 'make', { name: 'a', size: 2_000_000 })).size).toBe(2_000_000);
  });
});

test('a signed link needs no credentials, and a file that has expired is swept', async () => {
  const signed = await built(project('signed', { links: 'signed', ttl: '5s' }));
  const state = join(signed, '../state');
  writeFiles(state, { 'files/1/.DS_Store': '' });
  const database = new pg.Client(postgres.url);
  await database.connect();
  const places = await Promise.all(
    [{}, { MCP_DATABASE_URL: postgres.url }].map(async (more) => {
      const { url } = await listening(signed, { ...env, ...more, MCP_PUBLIC_URL: 'https://files.example/' });
      const { place } = linkIn(await (await clientsOf(url))('ada', 'make', { name: 'swept.txt', size: 1 }));
      expect(place).toMatch(/^https:\/\/files\.example\/files\/signed\//);
      const local = new URL(new URL(place).pathname, url);
      expect(await (await fetch(local)).text()).toBe('x');
      return local;
    }),
  );
  const { rows } = await database.query(
    "SELECT table_schema AS name FROM information_schema.tables WHERE table_name = 'file_chunks' AND table_schema ~ 'signed'",
  );
  await eventually(async () => {
    expect(
      readdirSync(state, { recursive: true }).filter(
        (name) => /swept|\.json/.test(String(name)) && /^files/.test(String(name)),
      ),
    ).toEqual([]);
    expect((await database.query(`SELECT FROM ${rows[0].name}.file_chunks`)).rowCount).toBe(0);
  });
  for (const place of places) expect((await fetch(place)).status).toBe(404);
  await database.end();
});
