import { beforeAll, describe, expect, it } from 'vitest';
import { eras } from '../../../../test/support/client.js';
import { built } from '../../../../test/support/project.js';
import { callOf, listening, post, rpc, tool } from './support.js';

const [legacy] = eras;
const keys = { ada: 'a'.repeat(32), bob: 'b'.repeat(32) };
const as = (name: keyof typeof keys) => ({ authorization: `Bearer ${keys[name]}` });
const logs = { _meta: { 'io.modelcontextprotocol/logLevel': 'debug' } };
let url: string;

beforeAll(async () => {
  const root = await built({
    'server.md': '---\nenv: { KEYS: { secret: true } }\nauth: { keys: KEYS }\n---',
    ...tool('who', '(_, { caller }) => caller.subject'),
    ...tool('linger', "(_, ctx) => { globalThis.lingering = ctx; return 'done'; }"),
    ...tool(
      'later',
      `async (_, ctx) => {
        const { log, notify, send } = globalThis.lingering.mcp.mcpReq;
        await log('error', 'stray log');
        await notify({ method: 'notifications/message', params: { level: 'error', data: 'stray notification' } });
        await send({ method: 'ping' }).catch(() => {});
        await ctx.mcp.mcpReq.log('info', 'own log');
        return 'done';
      }`,
    ),
  });
  ({ url } = await listening(root, { KEYS: `ada=${keys.ada},bob=${keys.bob}` }));
});

describe.each(eras)('calls with no session, one after another, in %s', (era) => {
  it('each run as their own caller', async () => {
    for (const name of ['ada', 'bob', 'ada', 'ada', 'bob'] as const) {
      const { json } = await post(url, callOf(era, 'who', {}, {}, 1), as(name));
      expect(json.result.content[0].text).toBe(name);
    }
  });

  it('do not get what an earlier call of the same id sends late', async () => {
    await post(url, callOf(era, 'linger', {}, logs, 1), as('ada'));
    const { text } = await post(url, callOf(era, 'later', {}, logs, 1), as('ada'));
    expect(text).toContain('own log');
    expect(text).not.toMatch(/stray|ping/);
  });
});

it('keeps no log level of a client that has no session', async () => {
  await post(url, callOf(legacy, 'linger'), as('bob'));
  await post(url, rpc(legacy, 'logging/setLevel', { level: 'emergency' }), as('bob'));
  expect((await post(url, callOf(legacy, 'later'), as('bob'))).text).toContain('own log');
});
