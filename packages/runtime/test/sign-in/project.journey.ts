// One project with `login` and `connections`, in each place where people use it.

import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { beforeAll, describe, expect, test } from 'vitest';
import { eras, newClient, textOf } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import {
  cli,
  generatedTests,
  inkwire,
  linkPackages,
  run,
  scratch,
  typecheck,
} from '../../../../test/support/project.js';
import { serve } from '../../../../test/support/upstream.js';
import { readJson, start as startAsHost } from '../../../cli/test/hosts/support.js';
import { nodeListener } from '../../src/node/http/listener.js';
import { callOf, httpClient, launch, listening, post } from '../serve/support.js';
import { gitHubMock } from './mocks.js';
import { bearer, loadBalancer, registered, stateKey, textBrowser } from './support.js';

const [legacy, modern] = eras;
const redirectUri = 'http://127.0.0.1:9/done';
const request = '{ url: "{{env.HUB}}/api/v3/user", headers: { Authorization: "Bearer {{connections.hub.token}}" } }';
const files = {
  'server.md': `---
name: orders
env:
  PUBLIC_URL: {}
  GITHUB: {}
  HUB: { default: "http://127.0.0.1:9" }
  DESK: { default: "http://127.0.0.1:9" }
  CLIENT_ID: {}
  CLIENT_SECRET: { secret: true }
  API_KEYS: { secret: true }
  SHARED: { secret: true }
auth:
  login:
    provider: github
    url: "{{env.GITHUB}}"
    clientId: "{{env.CLIENT_ID}}"
    clientSecret: "{{env.CLIENT_SECRET}}"
    allow: anyone
  audience: "{{env.PUBLIC_URL}}"
  keys: API_KEYS
connections:
  hub:
    authorizeUrl: "{{env.HUB}}/login/oauth/authorize"
    tokenUrl: "{{env.HUB}}/login/oauth/access_token"
    clientId: "{{env.CLIENT_ID}}"
    clientSecret: "{{env.CLIENT_SECRET}}"
mount:
  desk: { url: "{{env.DESK}}", headers: { Authorization: "Bearer {{connections.hub.token}}" } }
openapi:
  file: api.json
  baseUrl: "{{env.HUB}}/api/v3"
  credentials: { key: SHARED, personal: { connection: hub } }
---`,
  'api.json': JSON.stringify({
    openapi: '3.1.0',
    info: { title: 't', version: '1' },
    security: [{ key: [] }, { personal: [] }],
    paths: { '/user': { get: { operationId: 'get_user', responses: { 200: { description: 'ok' } } } } },
    components: {
      securitySchemes: {
        key: { type: 'apiKey', in: 'header', name: 'key' },
        personal: { type: 'http', scheme: 'bearer' },
      },
    },
  }),
  'tools/me.md': `---\ndescription: Me.\ntask: optional\nhttp: ${request}\n---\nI am {{output.login}}`,
  'tools/steps.md': `---\ndescription: Steps.\nsteps:\n  - { id: note, run: ./note.ts }\n  - { id: me, http: ${request} }\n---\nI am {{steps.me.login}}`,
  'tools/note.ts': "export default () => console.error('first step');",
  'tools/command.md': `---
description: A command.
exec:
  command: [node, -p, "process.env.TOKEN.slice(0, 4) + ' ' + process.env.TOKEN"]
  env: { TOKEN: "{{connections.hub.token}}" }
---
{{output.stdout}}`,
  'tools/size.md':
    '---\ndescription: Size.\nrun: ./size.ts\nexamples: [{ name: runs, input: {}, expect: { text: characters } }]\n---',
  'tools/size.ts': `import type { Handler } from '../generated/tools/size.js';
export default (async (_, { connection }) => (await connection('hub')).token.length + ' characters') satisfies Handler;`,
  'tools/leave.md': '---\ndescription: Leave.\nrun: ./leave.ts\n---',
  'tools/leave.ts': `import type { Handler } from '../generated/tools/leave.js';
export default (async (_, ctx) => { await (await ctx.connection('hub')).disconnect(); return 'left'; }) satisfies Handler;`,
  'tools/own.md': '---\ndescription: Own request.\nrun: ./own.ts\n---',
  'tools/own.ts': `import type { Handler } from '../generated/tools/own.js';
export default (async (_, ctx) => {
  const send = ({ token }: { token: string }) => fetch(ctx.env.HUB + '/api/v3/user', { headers: { Authorization: 'Bearer ' + token } });
  const hub = await ctx.connection('hub');
  let response = await send(hub);
  if (response.status === 401 && (await hub.renew())) response = await send(await ctx.connection('hub'));
  return 'I am ' + Object(await response.json()).login;
}) satisfies Handler;`,
  'tools/where.md': '---\ndescription: Where.\n---\nAt {{env.PUBLIC_URL}}',
  'own.test.ts': `import { startServer } from 'inkwire/testing';
import { expect, test } from 'vitest';
import { definition } from './generated/server.js';
test('a test gives the token', async () => {
  const server = await startServer(definition, { connections: { hub: 'twelve-chars' } });
  const { client } = await server.connect({ subject: 'ada' });
  expect(JSON.stringify(await client.callTool({ name: 'size' }))).toContain('12 characters');
  await server.close();
});`,
};

/** Another MCP server, which takes the hub's tokens. */
async function desk(request: Request) {
  const account = hub.state.tokens.get(request.headers.get('authorization')?.slice('Bearer '.length) ?? '');
  if (!account) return new Response(null, { status: 401 });
  return createMcpHandler(() => {
    const server = new McpServer({ name: 'desk', version: '1' });
    server.registerTool('me', { description: 'Me.', annotations: { readOnlyHint: true } }, () => ({
      content: [{ type: 'text', text: `I am ${account.login}` }],
    }));
    return server;
  }).fetch(request);
}

let root: string;
let deskUrl: string;
let [gitHub, hub]: Awaited<ReturnType<typeof gitHubMock>>[] = [];
beforeAll(async () => {
  root = scratch(files);
  linkPackages(root);
  [gitHub, hub] = await Promise.all([gitHubMock(), gitHubMock()]);
  deskUrl = await serve(nodeListener(desk, { ownsProcess: false }));
  hub.state.tokens.set('sync-token', hub.state.account);
  const sync = [cli, 'sync', 'desk', '--header', 'Authorization: Bearer sync-token'];
  expect(await run(process.execPath, sync, { cwd: root, env: { DESK: deskUrl } })).toMatchObject({ code: 0 });
  expect(await inkwire(root, 'build')).toMatchObject({ code: 0 });
});

test('its generated code typechecks', async () => expect(await typecheck(root)).toMatchObject({ code: 0, output: '' }));

test("its generated tests and the owner's pass with no sign-in", async () => {
  const { code, output } = await generatedTests(root);
  expect(code, output).toBe(0);
  expect(output).toMatch(/Test Files +[2-9] passed/);
});

test('`inkwire call` needs none of the settings of sign-in, and takes a token from a variable', async () => {
  const call = async (env: object, ...args: string[]) =>
    (await run(process.execPath, [cli, 'call', ...args], { cwd: root, env })).output;
  hub.state.tokens.set('owner-token', { ...hub.state.account, login: 'owner' });
  const env = {
    SHARED: 'shared-key',
    HUB: hub.url,
    MCP_CONNECTION_HUB: 'owner-token',
    MCP_STATE_DIR: join(root, '../stdio'),
  };
  expect(await call(env, 'me', '--as', '{"subject":"ada"}')).toContain('I am owner');
  expect(await call({ SHARED: 'shared-key' }, 'size')).toContain('comes from MCP_CONNECTION_HUB');
  expect(await call({ SHARED: 'shared-key' }, 'where')).toContain('PUBLIC_URL is not set');
});

test('`--help` lists the key that sign-in needs, and says which variables only HTTP needs', async () => {
  const { output } = await run(process.execPath, ['dist/server.js', '--help'], { cwd: root });
  expect(output).toMatch(
    /GITHUB \(required with --http\).*SHARED \(required\).*MCP_STATE_KEY \(required with --http\)/s,
  );
});

test("a bundle asks for the connection's token and for nothing of sign-in, and its server uses the answer", async () => {
  const out = scratch();
  const packed = await inkwire(root, 'pack', '--for', 'claude-code', '--out', out);
  expect(packed.code, packed.output).toBe(0);
  const { userConfig } = readJson(out, '.claude-plugin/plugin.json');
  // The tool `where` reads PUBLIC_URL too.
  expect(Object.keys(userConfig).sort()).toEqual(['DESK', 'HUB', 'MCP_CONNECTION_HUB', 'PUBLIC_URL', 'SHARED']);
  expect(userConfig.MCP_CONNECTION_HUB).toMatchObject({ sensitive: true, required: true });
  hub.state.tokens.set('packed-token', { ...hub.state.account, login: 'packer' });
  const client = await startAsHost(readJson(out, '.mcp.json').mcpServers.orders, {
    CLAUDE_PLUGIN_ROOT: out,
    'user_config.SHARED': 'shared-key',
    'user_config.HUB': hub.url,
    'user_config.PUBLIC_URL': 'http://localhost/mcp',
    'user_config.MCP_CONNECTION_HUB': 'packed-token',
  });
  expect(textOf(await client.callTool({ name: 'me' }))).toBe('I am packer');
});

test('a Worker is refused, with the reason', async () => {
  expect(await inkwire(root, 'pack', '--for', 'cloudflare')).toMatchObject({
    code: 1,
    output: expect.stringContaining('`auth.login` and `connections` need Node'),
  });
});

describe('over HTTP, with SQLite', () => {
  const apiKey = 'a'.repeat(20);
  let balancer: Awaited<ReturnType<typeof loadBalancer>>;
  let server: Awaited<ReturnType<typeof listening>>;
  let env: Record<string, string>;
  let url: string;
  let lastId = 100;

  async function start(change = {}) {
    server?.child.kill();
    await server?.exited;
    server = await listening(root, { ...env, ...change });
    balancer.replicas[0] = server.url;
  }
  beforeAll(async () => {
    balancer = await loadBalancer();
    url = `${balancer.origin}/mcp`;
    const client = { CLIENT_ID: 'orders', CLIENT_SECRET: 'the-client-secret' };
    env = {
      ...client,
      PUBLIC_URL: url,
      GITHUB: gitHub.url,
      HUB: hub.url,
      DESK: deskUrl,
      SHARED: 'shared-key',
      API_KEYS: `ci=${apiKey}`,
      MCP_STATE_KEY: stateKey,
      MCP_CONNECTION_HUB: 'owner-token',
    };
    await start();
  });

  const textAs = async (token: string, tool: string) =>
    textOf((await post(url, callOf(modern, tool), bearer(token))).json.result);

  async function newPerson(login: string) {
    for (const { state } of [gitHub, hub]) state.account = { id: ++lastId, login, emails: [], memberships: {} };
    const [browser, client] = [textBrowser(redirectUri), await registered(balancer.origin, redirectUri)];
    const { access_token } = await client.redeem(
      (await browser.allow(client.authorizeUrl())).url.searchParams.get('code') ?? '',
    );
    const call = (tool: string) => textAs(access_token, tool);
    const follow = async (text: string) =>
      expect((await browser.open(/http[^\s"]+/.exec(text)?.[0] ?? text)).text).toContain('hub is connected');
    return { headers: bearer(access_token), call, follow };
  }

  test('each kind of action gets the token, and steps ask before the first one runs', async () => {
    const { call, follow } = await newPerson('ada');
    expect(await call('get_user')).toContain('Connect your hub account');
    expect(await call('size')).not.toContain('may have');
    const refusal = await call('steps');
    expect(server.output.stderr).not.toContain('first step');
    await follow(refusal);
    expect([await call('steps'), await call('size')]).toEqual(['I am ada', '40 characters']);
    expect(await call('get_user')).toContain('ada');
    expect(await call('command')).toMatch(/^gho_ (?!gho_)/);
    expect([await call('leave'), await call('size')]).toEqual(['left', expect.stringContaining('Connect your')]);
  });

  test("an API key's holder gets neither a link nor the owner's token", async () => {
    expect(await textAs(apiKey, 'me')).toContain('only someone who has signed in');
  });

  test.each(['me', 'desk_me', 'own'])(
    '%s asks again for a token that is refused, and cannot be refreshed',
    async (tool) => {
      const { call, follow } = await newPerson('bob');
      await follow(await call(tool));
      // First on a new connection to the service, then on one that has worked.
      for (let round = 0; round < 2; round++) {
        hub.state.tokens.clear();
        await follow(await call(tool));
        expect(await call(tool)).toBe('I am bob');
      }
    },
  );

  test.each(eras)('a user who declines in %s ends the call', async (era) => {
    const client = newClient(era, { capabilities: { elicitation: { url: {} } } });
    client.setRequestHandler('elicitation/create', () => ({ action: 'decline' }));
    await httpClient(url, era, { client, headers: (await newPerson('cy')).headers });
    expect(textOf(await client.callTool({ name: 'size' }))).toBe('The user chose not to connect hub.');
  });

  test.each([[{ url: {} }], [{ form: {} }]])('a task of a client with %j connects', async (elicitation) => {
    const { headers, follow } = await newPerson('dee');
    const tasks = new TasksClientExtension();
    await httpClient(url, modern, {
      client: newClient(modern, { capabilities: { elicitation }, extensions: [tasks] }),
      headers,
    });
    async function runTask() {
      const { task } = (await tasks.callTool({ name: 'me', arguments: {} })) as { task: { taskId: string } };
      const ended = await tasks.waitFor(task.taskId, {
        pollIntervalMs: 50,
        async onUpdate(update) {
          if (update.status !== 'input_required') return;
          await tasks.update(task.taskId, { 'connect.hub': { action: 'accept' } });
          await follow(JSON.stringify(update.inputRequests));
        },
      });
      return textOf((ended as { result: object }).result);
    }
    if ('form' in elicitation) await follow(await runTask());
    expect(await runTask()).toBe('I am dee');
  });

  test('a task of 2025-11-25 connects', async () => {
    const { headers, follow } = await newPerson('eve');
    const client = newClient(legacy, { capabilities: { elicitation: { url: {} } } });
    client.setRequestHandler('elicitation/create', ({ params }) =>
      follow(JSON.stringify(params)).then(() => ({ action: 'accept' })),
    );
    await httpClient(url, legacy, { client, headers });
    const anything = { '~standard': { version: 1, vendor: 'test', validate: (value: never) => ({ value }) } } as const;
    const { task } = await client.request(
      { method: 'tools/call', params: { name: 'me', arguments: {}, task: {} } },
      anything,
    );
    expect(textOf(await client.request({ method: 'tasks/result', params: { taskId: task.taskId } }, anything))).toBe(
      'I am eve',
    );
  });

  test('state survives a restart, is encrypted, and goes to no other token endpoint', async () => {
    const { call, follow } = await newPerson('fay');
    await follow(await call('me'));
    await start();
    expect(await call('me')).toBe('I am fay');
    await start({ HUB: gitHub.url });
    expect(await call('me')).toContain('Connect your');
    server.child.kill();
    await eventually(() => expect(server.child.exitCode).toBe(0));
    expect(readFileSync(join(root, '../state/sign_in.db'), 'latin1')).not.toMatch(/gho_\w{8}-|"login"/);
  });

  test.each([
    [{ MCP_STATE_KEY: '' }, 'needs MCP_STATE_KEY'],
    [{ CLIENT_SECRET: '' }, 'Missing variables: CLIENT_SECRET'],
    [{ PUBLIC_URL: 'http://orders.example/mcp' }, '`auth.audience` must be an https URL'],
    [{ HUB: 'http://hub.example' }, '`connections.hub.authorizeUrl` must be an https URL'],
  ])('the start is refused with %j', async (change, reason) => {
    const refused = launch(root, ['--http', '--port', '0'], { ...env, ...change });
    expect(await refused.exited).toBe(1);
    expect(refused.output.stderr).toContain(reason);
  });
});

test('`dev` names the URL to sign in at, where that is not the one that it serves', async () => {
  const plain = scratch({
    'server.md': '---\nauth: { issuer: "http://127.0.0.1:9", audience: "http://localhost:3000/mcp" }\n---',
    'tools/a.md': '---\ndescription: A.\n---\nA.',
  });
  const dev = launch(
    dirname(cli),
    ['-C', plain, 'dev', '--http', '--port', '0'],
    { MCP_STATE_DIR: join(plain, '../state') },
    basename(cli),
  );
  await dev.logged('To sign in, clients must use http://localhost:3000/mcp');
  dev.child.kill();
  await dev.exited;
});
