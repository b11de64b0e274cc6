import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { beforeAll, describe, expect, test } from 'vitest';
import { appsCapabilities, connect, type Era, eras, newClient, textOf } from '../../../../test/support/client.js';
import { built } from '../../../../test/support/project.js';
import { httpClient, listening, post, rpc, tool } from './support.js';

const secret = 'a-long-secret-value';
const rows = 'output:\n  rows(array): { id: integer, note: string }\nannotations: { readOnlyHint: true }';
const table = 'view: { table: output.rows, actions: [{ label: Wipe, tool: wipe }] }';
const handler =
  '(_, ctx) => ({ rows: [{ id: (globalThis.runs = (globalThis.runs ?? 0) + 1), note: ctx.env.KEY, cost: 9 }] })';
const keys = ['ada', 'bob'].map((name) => `${name}-0123456789abcdef0123456789abcdef`);
const env = { KEY: secret, KEYS: `ada=${keys[0]} role=boss, bob=${keys[1]}` };

let root: string;
beforeAll(async () => {
  root = await built({
    'server.md':
      '---\nenv: { KEY: { secret: true }, KEYS: { secret: true } }\nauth: { keys: KEYS }\nmiddleware: [./mark.js]\nlimits: { resultBytes: 2000 }\n---',
    'mark.js': `export default async (call, next) => {
      const output = await next();
      return output.rows ? { rows: output.rows.map((row) => ({ ...row, note: 'seen ' + row.note })) } : call.name.endsWith('_view') ? '' : output;
    };`,
    ...tool('orders', handler, `${rows}\n${table}\ncache: 1h\ntask: optional`, 'Some orders.'),
    ...tool('payroll', handler, `${rows}\n${table}\nroles: [boss]`, 'Some pay.'),
    ...tool('plain', handler, rows, 'No view.'),
    ...tool('large', "() => ({ rows: [{ id: 1, note: 'x'.repeat(2000) }] })", `${rows}\n${table}`, 'Large.'),
    ...tool('wipe', '() => ({ wiped: 1 })', 'visibility: app\nroles: [boss]', 'Wiped.'),
    'resources/note.md': '---\nuri: note://a\n_meta: { vendor: { a: 1 } }\n---\nA note.',
  });
});

const person = { id: 7, name: 'Ada', pay: 90, desk: { floor: 2, code: '1234' } };
const team = `() => ({ budget: 5, team: { lead: 'Bob', people: [${JSON.stringify(person)}] } })`;
let staff: string;
beforeAll(async () => {
  const actions = '[{ label: Greet, tool: greet, with: { who: ["no. {{id}}"] } }]';
  staff = await built({
    ...tool(
      'columns',
      team,
      `view: { table: output.team.people, columns: [name, desk.floor], actions: ${actions} }`,
      'A team.',
    ),
    ...tool('chart', team, 'view: { chart: bar, data: output.team.people, x: name, y: pay }', 'A team.'),
    ...tool('both', team, 'view: { table: output.team.people, columns: [id], chart: bar, x: name, y: pay }', 'A team.'),
    ...tool(
      'two',
      `() => ({ all: [${JSON.stringify(person)}], top: { paid: [${JSON.stringify(person)}] } })`,
      'view: { table: output.all, columns: [id], chart: bar, data: output.top.paid, x: name, y: pay }',
      'A team.',
    ),
    ...tool('every', team, 'view: { table: output.team.people }', 'A team.'),
    ...tool('greet', `() => 'Hello.'`, 'input: { who(array): string }'),
  });
});

const withApps = (era: Era, options = {}) => newClient(era, { capabilities: appsCapabilities, ...options });
const dataOf = (result) => result._meta?.['inkwire/view'];
const namesOf = (items) => items.map(({ name }) => name).sort();
const expected = { output: { rows: [{ id: 1, note: 'seen ***' }] } };

describe.each(eras)('%s', (era) => {
  test('a view gets the output pruned, masked and after middleware, from the cache too', async () => {
    const { client } = await connect(root, era, { env, client: withApps(era) });
    for (const _ of ['miss', 'hit']) {
      const result = await client.callTool({ name: 'orders' });
      expect([textOf(result), result.structuredContent, dataOf(result)]).toEqual(['Some orders.', undefined, expected]);
    }
    expect(dataOf(await client.callTool({ name: 'plain' }))).toBeUndefined();
    expect(dataOf(await client.callTool({ name: 'wipe' }))).toEqual({ output: { wiped: 1 } });
    const large = await client.callTool({ name: 'large' });
    expect([textOf(large), dataOf(large)]).toEqual(['Large.', { error: expect.stringContaining('over 2000 bytes') }]);
  });

  test('a table or a chart gets only the rows and fields that it uses', async () => {
    const { client } = await connect(staff, era, { client: withApps(era) });
    const outputOf = async (name: string) => dataOf(await client.callTool({ name })).output;
    expect(await outputOf('columns')).toEqual({ team: { people: [{ name: 'Ada', 'desk.floor': 2, id: 7 }] } });
    expect(await outputOf('chart')).toEqual({ team: { people: [{ name: 'Ada', pay: 90 }] } });
    expect(await outputOf('both')).toEqual({ team: { people: [{ id: 7, name: 'Ada', pay: 90 }] } });
    expect(await outputOf('two')).toEqual({ all: [{ id: 7 }], top: { paid: [{ name: 'Ada', pay: 90 }] } });
    expect(await outputOf('every')).toEqual({ team: { people: [person] } });
  });

  test('a client without Apps gets no data, no view and no tool that is meant for views', async () => {
    const { client } = await connect(root, era, { env });
    expect(dataOf(await client.callTool({ name: 'orders' }))).toBeUndefined();
    expect(namesOf((await client.listTools()).tools)).toEqual(['large', 'orders', 'payroll', 'plain']);
    const _meta = { vendor: { a: 1 } };
    expect((await client.listResources()).resources).toMatchObject([{ uri: 'note://a', _meta }]);
    expect((await client.readResource({ uri: 'note://a' })).contents).toMatchObject([{ _meta }]);
  });

  test("a view and its row actions have their tools' roles", async () => {
    const { url } = await listening(root, env);
    const [ada, bob] = await Promise.all(
      keys.map((key) => httpClient(url, era, { client: withApps(era), headers: { authorization: `Bearer ${key}` } })),
    );
    const metas = Object.fromEntries((await ada.listTools()).tools.map(({ name, _meta }) => [name, _meta?.ui]));
    expect(metas.wipe).toEqual({ visibility: ['app'] });
    const uri = metas.payroll.resourceUri;
    const [page] = (await ada.readResource({ uri })).contents;
    expect(page).toMatchObject({ mimeType: 'text/html;profile=mcp-app', _meta: { ui: { prefersBorder: true } } });
    expect(page.text).toMatch(/^<!doctype html>.*ui\/initialize.*<\/html>$/s);

    await expect(bob.readResource({ uri })).rejects.toThrow(/not found/i);
    expect(namesOf((await bob.listResources()).resources)).toEqual(['large_view', 'note', 'orders_view']);
    expect(dataOf(await ada.callTool({ name: 'orders' })).hiddenTools).toBeUndefined();
    expect(dataOf(await bob.callTool({ name: 'orders' })).hiddenTools).toEqual(['wipe']);
  });
});

test("a task's result has the same data, for a client with Apps alone", async () => {
  for (const [capabilities, data] of [
    [appsCapabilities, expected],
    [{}, undefined],
  ]) {
    const tasks = new TasksClientExtension();
    await connect(root, '2026-07-28', { env, client: newClient('2026-07-28', { capabilities, extensions: [tasks] }) });
    const { task } = await tasks.callTool({ name: 'orders' });
    const { result } = await tasks.waitFor(task.taskId, { pollIntervalMs: 20 });
    expect([textOf(result), dataOf(result)]).toEqual(['Some orders.', data]);
  }
});

test('so has that of a task under the 2025 revision', async () => {
  const { url } = await listening(root, env);
  const headers = { authorization: `Bearer ${keys[0]}` };
  const ask = async (method: string, params: Record<string, unknown>) =>
    post(url, rpc('2025-11-25', method, params), headers);
  const hello = {
    protocolVersion: '2025-11-25',
    capabilities: appsCapabilities,
    clientInfo: { name: 't', version: '1' },
  };
  headers['mcp-session-id'] = (await ask('initialize', hello)).headers['mcp-session-id'];
  const { task } = (await ask('tools/call', { name: 'orders', task: {} })).json.result;
  expect(dataOf((await ask('tasks/result', { taskId: task.taskId })).json.result)).toEqual(expected);
});

test('the script holds no view, and a running server outlives the file that does', async () => {
  const files = readdirSync(join(root, 'dist'))
    .filter((name) => name !== 'node_modules')
    .map((name) => join(root, 'dist', name));
  const holders = files.filter((file) => readFileSync(file, 'utf8').includes('ui/initialize'));
  expect(holders).toEqual([expect.stringMatching(/views-\w+\.json$/)]);
  const { client } = await connect(root, '2026-07-28', { env, client: withApps('2026-07-28') });
  const { uri } = (await client.listResources()).resources.at(-1);
  rmSync(holders[0]);
  expect((await client.readResource({ uri })).contents[0].text).toContain('ui/initialize');
});
