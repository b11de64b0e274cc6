import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { connect, eras, textOf } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import { built, inkwire } from '../../../../test/support/project.js';
import { answering, callOf, launch, listening, post, tool } from './support.js';

const [adaKey, bobKey] = ['a'.repeat(24), 'b'.repeat(24)];
const as = (key: string) => ({ authorization: `Bearer ${key}` });
const env = { KEYS: `ada=${adaKey} files role=admin claim.tenant=acme, bob=${bobKey}`, TOKEN: 'a-token-of-the-server' };
const yes = { action: 'accept', content: { confirm: true } };
const recordsIn = (log: string) =>
  log
    .split('\n')
    .filter((line) => line.includes('"message":"audit"'))
    .map((line) => JSON.parse(line));

let root: string;
beforeAll(async () => {
  root = await built({
    'server.md': `---
env: { KEYS: { secret: true }, TOKEN: { secret: true }, BREAK: { default: '' } }
auth: { keys: KEYS }
limits: { requestBytes: 4KB }
setup: ./setup.js
middleware: [./trace.js]
audit: true
routes:
  POST /hook: { run: ./digest.js, public: true }
  GET /orders/:id: ./whose.js
  GET /orders/latest: { run: ./whose.js, roles: [admin] }
  DELETE /orders/:id: { run: ./whose.js, scopes: [files] }
  GET /broken: ./broken.js
---`,
    'setup.js': `export default ({ env }) => {
      if (env.BREAK) throw new Error('no pool for ' + env.TOKEN);
      return { opened: true, close() { console.error('state closed'); } };
    };`,
    'trace.js': `import { isQuestion } from 'inkwire/runtime';
      export default async (call, next) => {
        console.error('trace', call.id, call.name, 'enter');
        try {
          return await next();
        } catch (error) {
          console.error('trace', call.id, call.name, isQuestion(error) ? 'question' : 'failure');
          return 'a fallback';
        }
      };`,
    'digest.js': `import { createHash } from 'node:crypto';
      export default async (request) => new Response(createHash('sha256').update(Buffer.from(await request.arrayBuffer())).digest('hex'));`,
    'whose.js':
      'export default (_, { caller, params, state }) => Response.json({ ...caller, params, opened: state.opened });',
    'broken.js': `export default () => { throw new Error('inner detail'); };`,
    'forgets.js': 'export default async (_, next) => { await next(); };',
    'tools/asks.md':
      '---\ndescription: Asks.\nconfirm: Start?\nsteps:\n  - { id: sure, ask: { message: Sure? } }\n---\nDone.',
    ...tool('fails', `(_, ctx) => { throw ctx.error('No.'); }`),
    ...tool('silent', `() => 'the output'`, 'middleware: [../forgets.js]'),
    ...tool(
      'slow',
      `async () => { console.error('began'); await new Promise((done) => setTimeout(done, 300)); console.error('ended'); return 'late'; }`,
    ),
    ...tool(
      'flaky',
      `(() => { let n = 0; return () => ({ n: ++n === 1 ? 'not a number' : n }); })()`,
      'output: { n: integer }\ncache: 1h\nannotations: { readOnlyHint: true }',
    ),
    'stock.js': 'export const stock = { left: 5 };',
    'tools/left.js': "import { stock } from '../stock.js'; export default () => String(stock.left);",
    'tools/left.md': '---\ndescription: Counts.\nrun: ./left.js\ncache: 1h\nannotations: { readOnlyHint: true }\n---',
    'tools/take.js': `import { stock } from '../stock.js';
      export default ({ crash }) => { stock.left--; if (crash) throw new Error('afterwards'); return 'taken'; };`,
    'tools/take.md': '---\ndescription: Takes one.\ninput:\n  crash?: boolean\nrun: ./take.js\n---',
    ...tool('admin', '(_, { caller }) => caller', 'roles: [admin]'),
  });
});

describe.each(eras)('middleware in %s', (era) => {
  test('starts after confirm, keeps its id across a question, and cannot answer in place of the user', async () => {
    const asked: string[] = [];
    const { client, log } = await connect(root, era, { env, client: answering(era, yes, asked) });
    expect(textOf(await client.callTool({ name: 'asks' }))).toBe('Done.');
    expect(asked).toEqual(['Start?', 'Sure?']);
    await eventually(() => expect(recordsIn(log())).toMatchObject([{ name: 'asks', outcome: 'ok', caller: null }]));
    const { id } = recordsIn(log())[0];
    expect(log().match(/^trace .*/gm)).toEqual(
      ['enter', 'question', 'enter'].map((event) => `trace ${id} asks ${event}`),
    );

    expect(textOf(await client.callTool({ name: 'fails' }))).toBe('a fallback');
    await eventually(() => expect(log()).toContain('fails failure'));
  });

  test('never runs for a declined call, which has one record whatever the log level', async () => {
    const options = { env: { ...env, MCP_LOG_LEVEL: 'error' }, client: answering(era, { action: 'decline' }) };
    const { client, log } = await connect(root, era, options);
    expect(await client.callTool({ name: 'asks' })).toMatchObject({ isError: true });
    await eventually(() => expect(recordsIn(log())).toMatchObject([{ name: 'asks', outcome: 'declined' }]));
    expect(log()).not.toContain('trace');
  });
});

describe('over HTTP', () => {
  let server: Awaited<ReturnType<typeof listening>>;
  const send = (path: string, init: RequestInit = {}) => fetch(new URL(path, server.url), init);
  const call = async (name: string) => (await post(server.url, callOf(eras[1], name), as(adaKey))).json.result;
  beforeAll(async () => {
    server = await listening(root, env);
  });

  test('a middleware that forgets to return gives no empty success', async () => {
    expect(textOf(await call('silent'))).toBe('a fallback');
    await server.logged('silent failure');
  });

  test('an output that fails its check is not cached', async () => {
    expect([(await call('flaky')).isError, textOf(await call('flaky')), textOf(await call('flaky'))]).toEqual([
      true,
      '{"n":2}',
      '{"n":2}',
    ]);
  });

  test("a caller's change, even one that ends in a failure, outdates what is cached for them alone", async () => {
    const text = async (key: string, name: string, args = {}) =>
      textOf((await post(server.url, callOf(eras[1], name, args), as(key))).json.result);
    const seen = async () => [await text(adaKey, 'left'), await text(bobKey, 'left')];
    expect(await seen()).toEqual(['5', '5']);
    await text(adaKey, 'take');
    expect(await seen()).toEqual(['4', '5']);
    await text(bobKey, 'take', { crash: true });
    expect(await seen()).toEqual(['4', '3']);
    await text(adaKey, 'fails');
    expect(await seen()).toEqual(['4', '3']);
  });

  test("a route gets the body's exact bytes, whatever scheme its sender uses for Authorization", async () => {
    const body = Buffer.from([0xef, 0xbb, 0xbf, 0x7b, 0x20, 0xff, 0x0d, 0x0a]);
    const response = await send('/hook', { method: 'POST', body, headers: { authorization: 'Signature x' } });
    expect(await response.text()).toBe(createHash('sha256').update(body).digest('hex'));
  });

  test('a route has the limits of /mcp', async () => {
    const body = 'x'.repeat(5000);
    const streamed = { body: new Blob([body]).stream(), duplex: 'half' };
    for (const init of [{ body }, streamed])
      expect((await send('/hook', { method: 'POST', ...init })).status).toBe(413);
    expect((await send('/hook', { method: 'POST', headers: { origin: 'https://other.example' } })).status).toBe(403);
  });

  test('a route is behind auth, with its caller, its parameters and the state', async () => {
    expect(await (await send('/orders/a%2Fb?x=1', { headers: as(adaKey) })).json()).toEqual({
      id: 'key:ada',
      subject: 'ada',
      roles: ['admin'],
      scopes: ['files'],
      claims: { tenant: 'acme' },
      params: { id: 'a/b' },
      opened: true,
    });
  });

  test.each([
    ['GET', '/orders/1', undefined, 401],
    ['GET', '/orders/latest', adaKey, 200],
    ['GET', '/orders/latest', bobKey, 404],
    ['DELETE', '/orders/1', adaKey, 200],
    ['DELETE', '/orders/1', bobKey, 403],
    ['PUT', '/orders/1', adaKey, 405],
    ['PUT', '/orders/1', undefined, 401],
    ['GET', '/hook', undefined, 405],
    ['HEAD', '/orders/1', adaKey, 200],
    ['HEAD', '/orders/1', undefined, 401],
    ['HEAD', '/orders/latest', bobKey, 404],
    ['GET', '/orders/%zz', adaKey, 404],
    ['GET', '/broken', adaKey, 500],
  ])('%s %s with the key %s is answered with %d', async (method, path, key, status) => {
    const response = await send(path, { method, headers: key ? as(key) : {} });
    expect(response.status).toBe(status);
    expect(await response.text()).not.toContain('inner');
  });

  test('at shutdown, a question with no answer gets its record, and the state closes after the last call', async () => {
    expect(await call('asks')).toMatchObject({ resultType: 'input_required' });
    const late = call('slow');
    await server.logged('began');
    server.child.kill('SIGTERM');
    expect(textOf(await late)).toBe('late');
    await server.exited;
    expect(server.output.stderr).toMatch(/ended[\s\S]*"name":"slow"[\s\S]*"outcome":"abandoned"[\s\S]*state closed/);
  });
});

test.each([[[]], [['--http', '--port', '0']]])(
  'an exception in setup stops the start with %j, and is named without its secret',
  async (args) => {
    const { exited, output } = launch(root, args, { ...env, BREAK: 'yes' });
    expect(await exited).toBe(1);
    expect(output.stderr).toContain('setup.js failed: no pool for ***');
    expect(output.stderr).not.toContain(env.TOKEN);
  },
);

test('call --as tries a tool as someone', async () => {
  Object.assign(process.env, env);
  const as = (caller: object) => inkwire(root, 'call', 'admin', '--as', JSON.stringify(caller));
  expect((await as({ subject: 'ada', roles: ['admin'], claims: { a: 1 } })).stdout).toContain('"claims":{"a":1}');
  expect(await as({ subject: 'bob' })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs the role admin'),
  });
  expect((await as({ id: 'key:ada', subject: 'ada' })).stderr).toContain('`id` is not one of');
});
