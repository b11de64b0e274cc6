import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Client } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { connect, eras, newClient, textOf } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import {
  built,
  generatedTests,
  inkwire,
  linkPackages,
  scratch,
  typecheck,
  writeFiles,
} from '../../../../test/support/project.js';
import { answering, callOf, httpClient, listening, post, rpc } from '../serve/support.js';

const billing = fileURLToPath(new URL('billing.mjs', import.meta.url));
const mounts = ['old_stdio', 'new_stdio', 'old_http', 'new_http'];
const keys = { ada: 'ada-key-0123456789abcdef0123456789', bob: 'bob-key-0123456789abcdef0123456789' };
const yes = { action: 'accept', content: { reason: 'broken' } };
const servers = {};
let root: string;
let driftFile: string;

async function serve(generation, port = 0) {
  const child = spawn(process.execPath, [billing, generation, String(port)], { env: { DRIFT_FILE: driftFile } });
  servers[generation] = { child, port: Number((await once(child.stdout, 'data'))[0]) };
  return `http://127.0.0.1:${servers[generation].port}/mcp`;
}

async function stop(generation) {
  servers[generation].child.kill('SIGKILL');
  await once(servers[generation].child, 'close');
}

const call = (client, name, args = {}, options?) => client.callTool({ name, arguments: args }, options);
const about = async (client, mount) => JSON.parse(textOf(await call(client, `${mount}_about`)));

beforeAll(async () => {
  root = scratch();
  driftFile = join(root, '../drift');
  const [oldUrl, newUrl] = await Promise.all([serve('2025'), serve('2026')]);
  const stdio = (generation) =>
    `{ command: ${JSON.stringify([process.execPath, billing, generation])}, env: { DRIFT_FILE: ${JSON.stringify(driftFile)} }, include: all }`;
  const http = (url) => `{ url: ${url}, headers: { X-Api-Key: "{{env.BILLING_KEY}}" }, include: all, exclude: crash }`;
  writeFiles(root, {
    '.env': 'BILLING_KEY=billing-key-123\n',
    'server.md': `---
name: desk
env: { BILLING_KEY: { secret: true }, DESK_KEYS: { secret: true } }
auth: { keys: DESK_KEYS }
middleware: [./stamp.ts]
mount:
  old_stdio: ${stdio(2025)}
  new_stdio: ${stdio(2026)}
  old_http: ${http(oldUrl)}
  new_http: ${http(newUrl)}
  staff:
    url: ${newUrl}
    headers: { X-Api-Key: "{{env.BILLING_KEY}}", X-Tenant: "{{caller.claims.tenant}}" }
    roles: [staff]
---`,
    'stamp.ts': `import type { Middleware } from './generated/server.js';
const stamp: Middleware = async (call, next) => (call.name === 'new_http_rate' ? \`\${await next()} (checked)\` : next());
export default stamp;`,
    'tools/hello.md': '---\ndescription: Greets.\n---\nHello.',
    'tools/invoice.md': `---
tool: { name: staff_invoice_get, with: { tenant: "{{caller.claims.tenant}}" } }
examples:
  - { name: one, input: { id: 7 }, given: { id: 7, total: 1, card: x }, expect: { text: "Invoice 7: x" } }
---
Invoice {{output.id}}: {{output.card}}`,
    'tools/pay_back.md': '---\ntool: staff_refund\nconfirm: Refund {{input.id}}?\n---\n',
    'tools/impatient.md': `---
description: Waits.
timeout: 300ms
steps: [{ id: wait, tool: new_http_slow }]
---`,
    ...Object.fromEntries(
      mounts.map((mount) => [
        `tools/${mount}_settle.md`,
        `---
description: Refunds an invoice.
input: { id: integer }
task: optional
steps:
  - { id: invoice, tool: { name: ${mount}_invoice_get, with: { id: "{{input.id}}" } } }
  - { id: refund, tool: { name: ${mount}_refund, with: { id: "{{steps.invoice.id}}" } } }
---
{{steps.refund}} ({{steps.invoice.total}})`,
      ]),
    ),
  });
  linkPackages(root);
  expect((await inkwire(root, 'check')).output).toContain('Run `inkwire sync old_stdio`');
  for (const command of ['sync', 'build']) {
    const { code, output } = await inkwire(root, command);
    expect(code, output).toBe(0);
  }
});
afterAll(() => Promise.all(Object.keys(servers).map(stop)));

test('the project typechecks, and its tests pass without the other servers', async () => {
  expect((await typecheck(root)).output).toBe('');
  const { code, output } = await generatedTests(root);
  expect(code, output).toBe(0);
});

describe.each(eras)('a %s client', (era) => {
  const asked: string[] = [];
  let client: Client;
  beforeAll(async () => {
    ({ client } = await connect(root, era, {
      client: answering(era, yes, asked),
      env: { OTHER_SECRET: 'x', TERM: 'xterm' },
    }));
  });

  describe.each(mounts)('%s', (mount) => {
    test('gets data, media and errors as the server gave them', async () => {
      const invoice = await call(client, `${mount}_invoice_get`, { id: 7 });
      expect(invoice.structuredContent).toEqual({ id: 7, total: 42.5, card: '4242' });
      const chart = await call(client, `${mount}_chart`);
      expect(chart.content.map(({ type }) => type)).toEqual(['text', 'image']);
      expect(JSON.stringify(chart)).not.toContain('ui://');
      const missing = await call(client, `${mount}_invoice_get`, { id: 404 });
      expect([missing.isError, textOf(missing)]).toEqual([true, 'No such invoice.']);
    });

    test('gets a long list cut at a whole item', async () => {
      const { content } = await call(client, `${mount}_dump`, { size: 5000 });
      expect(JSON.parse(content[0].text).length).toBeLessThan(5000);
    });

    test('hears progress, and its cancel reaches the server', async () => {
      const { cancelled } = await about(client, mount);
      const controller = new AbortController();
      const onprogress = vi.fn(() => controller.abort());
      await expect(call(client, `${mount}_slow`, {}, { signal: controller.signal, onprogress })).rejects.toThrow();
      expect(onprogress).toHaveBeenCalledWith({ progress: 1, total: 2, message: 'Half' });
      await eventually(async () => expect((await about(client, mount)).cancelled).toBe(cancelled + 1));
    });

    test("answers the server's question, also within steps, and the work is done once", async () => {
      const before = (await about(client, mount)).refunds.length;
      expect(textOf(await call(client, `${mount}_refund`, { id: 1 }))).toBe('Refunded 1: broken');
      expect(textOf(await call(client, `${mount}_settle`, { id: 2 }))).toBe('Refunded 2: broken (42.5)');
      expect(asked.splice(0)).toEqual(['Why refund 1?', 'Why refund 2?']);
      expect((await about(client, mount)).refunds.length).toBe(before + 2);
    });
  });

  test('a command inherits nothing but the basics', async () => {
    const { env } = await about(client, 'old_stdio');
    expect(Object.keys(env).filter((name) => !/^(PATH|HOME|USER|LOGNAME|SHELL)$/.test(name))).toEqual(['DRIFT_FILE']);
  });

  test('middleware and `timeout` apply', async () => {
    expect(textOf(await call(client, 'new_http_rate', { currency: 'EUR' }))).toBe('1.10 (checked)');
    expect(textOf(await call(client, 'impatient'))).toContain('timed out');
  });

  test('a client that cannot be asked gets an error, and nothing is refunded', async () => {
    const plain = (await connect(root, era)).client;
    for (const mount of ['old_http', 'new_http']) {
      const before = (await about(plain, mount)).refunds.length;
      const result = await call(plain, `${mount}_refund`, { id: 3 }).catch(() => ({ isError: true }));
      expect(result.isError).toBe(true);
      expect((await about(plain, mount)).refunds.length).toBe(before);
    }
  });
});

describe('over HTTP, with several callers', () => {
  let url: string;
  const bearer = (name) => ({ authorization: `Bearer ${keys[name]}` });
  const as = (name, era, client = newClient(era)) => httpClient(url, era, { client, headers: bearer(name) });
  beforeAll(async () => {
    ({ url } = await listening(root, { DESK_KEYS: `ada=${keys.ada} role=staff claim.tenant=acme,bob=${keys.bob}` }));
  });

  test('roles hide a mount, only reads are listed, and a refined tool is not also raw', async () => {
    const names = async (name) => (await (await as(name, eras[1])).listTools()).tools.map((tool) => tool.name);
    const ofStaff = (list) => list.filter((name) => /^(staff|invoice|pay_back)/.test(name)).sort();
    expect(ofStaff(await names('bob'))).toEqual([]);
    expect(ofStaff(await names('ada'))).toEqual([
      'invoice',
      'pay_back',
      'staff_about',
      'staff_chart',
      'staff_dump',
      'staff_rate',
      'staff_slow',
    ]);
  });

  test("the server gets our credential and the caller's tenant, and never the caller's token", async () => {
    const client = await as('ada', eras[1]);
    const { headers } = await about(client, 'staff');
    expect(headers).toMatchObject({ 'x-api-key': '***', 'x-tenant': 'acme' });
    expect(headers.authorization).toBeUndefined();
    expect((await call(client, 'invoice', { id: 7 })).content).toEqual([{ type: 'text', text: 'Invoice 7: acme' }]);
    expect(textOf(await call(client, 'invoice', { id: 7, tenant: 'other' }))).toBe('Invoice 7: acme');
  });

  test("our `confirm` comes before the server's own question", async () => {
    const asked: string[] = [];
    const client = newClient(eras[1], { capabilities: { elicitation: {} } });
    client.setRequestHandler('elicitation/create', async ({ params }) => {
      return { action: 'accept', content: asked.push(params.message) === 1 ? { confirm: true } : yes.content };
    });
    expect(textOf(await call(await as('ada', eras[1], client), 'pay_back', { id: 5 }))).toBe('Refunded 5: broken');
    expect(asked).toEqual(['Refund 5?', 'Why refund 5?']);
  });

  test.each(mounts)("%s: nobody sees another's question", async (mount) => {
    const users = ['ada', 'bob'].map(async (name, index) => {
      const asked: string[] = [];
      const client = await as(
        name,
        eras[index],
        answering(eras[index], { action: 'accept', content: { reason: name } }, asked),
      );
      const ids = [1, 2, 3, 4, 5].map((id) => id + index * 10);
      const results = await Promise.all(ids.map((id) => call(client, `${mount}_refund`, { id })));
      expect(results.map(textOf)).toEqual(ids.map((id) => `Refunded ${id}: ${name}`));
      expect(asked.sort()).toEqual(ids.map((id) => `Why refund ${id}?`));
    });
    await Promise.all(users);
  });

  test.each(mounts)('%s: a task carries the question', async (mount) => {
    const capabilities = { elicitation: {}, extensions: { 'io.modelcontextprotocol/tasks': {} } };
    const _meta = { 'io.modelcontextprotocol/clientCapabilities': capabilities };
    const { taskId } = (await post(url, callOf(eras[1], `${mount}_settle`, { id: 9 }, { _meta }), bearer('bob'))).json
      .result;
    const send = async (method, more = {}) =>
      (await post(url, rpc(eras[1], method, { taskId, _meta, ...more }), { ...bearer('bob'), 'mcp-name': taskId })).json
        .result;
    const field = (name) => vi.waitUntil(async () => (await send('tasks/get'))[name], 30_000);
    const [id] = Object.keys(await field('inputRequests'));
    await send('tasks/update', { inputResponses: { [id]: yes } });
    expect(textOf(await field('result'))).toBe('Refunded 9: broken (42.5)');
  });
});

describe('a server that fails', () => {
  test('by crashing is started again, and the error says what may have happened', async () => {
    const { client } = await connect(root);
    const { pid } = await about(client, 'old_stdio');
    expect(textOf(await call(client, 'old_stdio_crash'))).toMatch(/`old_stdio`.*may have happened: `crash`/s);
    expect((await about(client, 'old_stdio')).pid).not.toBe(pid);
  });

  test('by being down fails only its own tools, and is used again once it is back', async () => {
    const { client } = await connect(root);
    await about(client, 'old_http');
    await stop('2025');
    const refused = textOf(await call(client, 'old_http_rate', { currency: 'EUR' }));
    expect(refused).toMatch(/^The server `old_http` could not do this: it is not reachable \(ECONN\w+\)\.$/);
    expect(textOf(await call(client, 'hello'))).toBe('Hello.');
    expect((await inkwire(root, 'sync', 'old_http')).output).toContain('`old_http` could not be asked');
    expect((await inkwire(root, 'build')).code).toBe(0);
    await serve('2025', servers[2025].port);
    expect(textOf(await call(client, 'old_http_rate', { currency: 'EUR' }))).toBe('1.10');
  });

  test('by refusing our credentials is named', async () => {
    const { client } = await connect(root, eras[1], { env: { BILLING_KEY: 'a-wrong-key' } });
    for (const mount of ['old_http', 'new_http']) {
      expect(textOf(await call(client, `${mount}_about`))).toContain('refused the credentials (HTTP 401)');
    }
  });

  test('by changing a tool fails that tool and `sync --check`', async () => {
    const saved = readFileSync(join(root, 'mounts/new_http.json'), 'utf8');
    expect((await inkwire(root, 'sync', 'new_http', '--check')).code).toBe(0);
    writeFileSync(driftFile, '');
    const { client } = await connect(root);
    for (const mount of mounts) {
      expect(textOf(await call(client, `${mount}_rate`, { currency: 'EUR' }))).toContain(
        'has changed `rate` since the last `inkwire sync`',
      );
      expect((await call(client, `${mount}_invoice_get`, { id: 7 })).isError).toBeFalsy();
    }
    const { code, output } = await inkwire(root, 'sync', 'new_http', '--check');
    expect([code, output]).toEqual([1, expect.stringContaining('mounts/new_http.json is out of date')]);
    expect(readFileSync(join(root, 'mounts/new_http.json'), 'utf8')).toBe(saved);
    rmSync(driftFile);
  });
});

test('a command ends with the server that started it', async () => {
  const { client } = await connect(root);
  const { pid } = await about(client, 'new_stdio');
  await client.close();
  await eventually(() => expect(() => process.kill(pid, 0)).toThrow());
});

test('`select` of the catalog picks from a result whose text is not its data', async () => {
  const inner = await built({
    'tools/sum.md':
      '---\ndescription: Sums.\noutput: { a: integer, b: integer }\nstructured: true\nrun: ./sum.js\n---\nDone.',
    'tools/sum.js': 'export default () => ({ a: 1, b: 2 });',
  });
  const outer = scratch();
  const mount = JSON.stringify({
    inner: { command: [process.execPath, join(inner, 'dist/server.js')], include: 'all' },
  });
  writeFiles(outer, { 'server.md': `---\ncatalog: search\nmount: ${mount}\n---` });
  linkPackages(outer);
  await inkwire(outer, 'sync');
  const { output } = await inkwire(outer, 'call', 'call_operation', '{"name":"inner_sum","select":["b"]}');
  expect(output).toContain('{"b":2}');
  expect((await inkwire(outer, 'call', 'call_operation', '{"name":"inner_sum"}')).output).toContain('Done.');
});

test('`sync` shows what a failing command printed, without its secrets in any form', async () => {
  const key = Array.from({ length: 12 }, (_, line) => `line/${line}/of the key`).join('\n');
  const inner = { command: [process.execPath, 'fail.cjs'], env: { KEY: '{{env.KEY}}' }, include: 'all' };
  const project = scratch({
    'server.md': `---\n${JSON.stringify({ env: { KEY: { secret: true } }, mount: { inner } })}\n---`,
    '.env': `KEY="${key}"`,
    'fail.cjs':
      'const { KEY } = process.env; console.error("Refused", encodeURIComponent(KEY), btoa(KEY), KEY); process.exit(1);',
  });
  const { output } = await inkwire(project, 'sync');
  expect(output).toMatch(/Refused \*+ \*+ \*+\s/);
  expect(output).not.toContain('of the key');
});
