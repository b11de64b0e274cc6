import { beforeAll, describe, expect, test } from 'vitest';
import { connect, newClient, textOf } from '../../../../test/support/client.js';
import { built, linkPackages, scratch, typecheck } from '../../../../test/support/project.js';
import { reply, replyJson, upstream } from '../../../../test/support/upstream.js';
import { compile } from '../../src/index.js';

const api = await upstream();
const doc = (keys: object, body = '') => `---\n${JSON.stringify({ description: 'A tool.', ...keys })}\n---\n${body}`;
const url = '{{env.API}}/x';
const fetched = (more = {}) => ({ id: 'a', http: { url }, ...more });
const send = (value: string) => ({ id: 'b', http: { method: 'POST', url, body: { value } } });
const afterFetch = (...steps: object[]) => doc({ steps: [fetched(), ...steps] }, 'done');
const server = '---\nenv: { API: {} }\n---\n';

const files = {
  'server.md': server,
  'tools/value.md': afterFetch(send('{{steps.a.order.total}}')),
  'tools/item.md': afterFetch(send('{{steps.a.rows.[0].total}}')),
  'tools/loop.md': afterFetch(send('{{#each steps.a.rows}}{{total}};{{/each}}')),
  'tools/looked_up.md': afterFetch(send('{{lookup steps.a "total"}}')),
  'tools/defaulted.md': afterFetch(send('{{default steps.a.total steps.a.sum}}')),
  'tools/guarded.md': afterFetch(send('{{#if steps.a.total}}{{steps.a.total}}{{else}}none{{/if}}')),
  'tools/gate.md': afterFetch({ ...send('x'), if: 'steps.a.approved' }),
  'tools/negated.md': afterFetch({ ...send('x'), if: '{{#unless steps.a.blocked}}yes{{/unless}}' }),
  'tools/asked.md': afterFetch({ id: 'ok', ask: { message: 'Refund {{steps.a.rows.[0].total}}?' } }, send('x')),
  'tools/command.md': afterFetch({ id: 'b', exec: ['node', '-p', '1', '--', '{{steps.a.name}}'] }),
  'tools/limit.md': afterFetch(
    { if: 'not steps.a.rows.[0]', fail: 'No such order.' },
    { if: 'and steps.a.rows.length (gt steps.a.rows.[0].total 500)', fail: '{{steps.a.rows.[0].total}} is too much.' },
    send('x'),
  ),
  'tools/declared.md': doc(
    { steps: [fetched({ output: { id: 'integer', 'note?': 'string' } }), send('{{steps.a.note}}')] },
    '{{json steps.a}}',
  ),
  'tools/zod_step.md': doc({ steps: [fetched({ output: './schemas.ts#Order' })] }, '{{steps.a.id}} {{json output}}'),
  'tools/schemas.ts': "import { z } from 'zod';\nexport const Order = z.object({ id: z.number() });\n",
  'tools/list.md': doc({ http: { url } }, '{{#each output.data}}{{id}}{{else}}None.{{/each}}'),
  'tools/bare_list.md': doc({ http: { url } }, '{{#each output}}{{id}}{{else}}None.{{/each}}'),
  'tools/step_list.md': doc({ steps: [fetched()] }, '{{#if steps.a.rows}}Some.{{else}}None.{{/if}}'),
  'tools/later_list.md': doc({ steps: [fetched(), { id: 'ok', ask: { message: 'Go on?' } }] }, '{{steps.a.rows}}'),
  'tools/typed_list.md': doc({ http: { url }, output: { 'rows?(array)': 'any' } }, '{{default output.rows "None."}}'),
  'tools/page.md': doc({ http: { url } }, '{{output.length}}: {{output}}'),
  'tools/tenant.md': doc({ http: { url, query: { tenant: '{{caller.claims.tenant}}' } } }),
  'tools/whoami.md': doc({}, '{{#if caller}}{{caller.subject}} {{join caller.roles}}{{else}}Nobody{{/if}}'),
  'tools/wipe.md': doc({ confirm: 'Sure, {{default caller.subject "you"}}?' }, 'Wiped.'),
  'prompts/me.md': doc({ input: {} }, 'I am {{default caller.id "unknown"}}.'),
  'resources/me.md': doc({}, 'I am {{default caller.id "unknown"}}.'),
};

let root: string;
let client: Awaited<ReturnType<typeof connect>>['client'];
const questions: string[] = [];
beforeAll(async () => {
  root = await built(files);
  client = newClient('2026-07-28', { capabilities: { elicitation: {} } });
  client.setRequestHandler('elicitation/create', ({ params }) => {
    questions.push(params.message);
    return { action: 'accept', content: { confirm: true } };
  });
  await connect(root, '2026-07-28', { client, env: { API: api.origin } });
});

async function call(name: string, respond = replyJson({})) {
  api.expect(respond);
  questions.length = 0;
  const result = await client.callTool({ name, arguments: {} });
  const sent = api.requests[1] && JSON.parse(String(api.requests[1].body));
  return { text: textOf(result), failed: result.isError === true, sent };
}

describe('a step that reads an earlier one', () => {
  test.each([
    ['value', { order: { totl: 1 } }, '`steps.a.order` has no field `total`'],
    ['value', { order: null }, '`steps.a.order` has no field `total`'],
    ['item', { rows: [] }, '`steps.a.rows` has no item 0'],
    ['loop', { rows: [{ total: 1 }, {}] }, 'has no field `total`'],
    ['loop', {}, 'has no field `rows`'],
    ['looked_up', {}, 'has no field `total`'],
    ['defaulted', {}, 'has no field `sum`'],
    ['gate', { aproved: true }, 'has no field `approved`'],
    ['negated', { blockd: true }, 'has no field `blocked`'],
    ['asked', { rows: [] }, 'has no item 0'],
    ['command', {}, 'has no field `name`'],
    ['limit', { rows: [] }, 'No such order.'],
    ['limit', { rows: [{ total: '1000.00' }] }, '1000.00 is too much.'],
    ['limit', { rows: [{ total: null }] }, 'has no answer: a value is missing'],
    ['declared', { id: 'one' }, 'failed'],
  ])('%s stops at %j', async (name, data, message) => {
    expect(await call(name, replyJson(data))).toEqual({ failed: true, text: expect.stringContaining(message) });
    expect(questions).toEqual([]);
  });

  test.each([
    ['value', { order: { total: null } }, { value: null }],
    ['item', { rows: [{ total: 0 }] }, { value: 0 }],
    ['loop', { rows: [{ total: 1 }, { total: 2 }] }, { value: '1;2;' }],
    ['defaulted', { total: 3 }, { value: 3 }],
    ['defaulted', { sum: 4 }, { value: 4 }],
    ['guarded', {}, { value: 'none' }],
    ['gate', { approved: false }, undefined],
    ['limit', { rows: [{ total: '60.5' }] }, { value: 'x' }],
    ['declared', { id: 1, note: null }, {}],
  ])('%s goes on with %j', async (name, data, sent) => {
    expect(await call(name, replyJson(data))).toMatchObject({ failed: false, sent });
  });

  test('sees only what the step declares', async () => {
    expect((await call('declared', replyJson({ id: 1, key: 'k' }))).text).toBe('{"id":1}');
    expect((await call('zod_step', replyJson({ id: 1, key: 'k' }))).text).toBe('1 {"id":1}');
  });
});

describe('a body that reads fields', () => {
  const login = reply('<html>Sign in</html>', { 'content-type': 'text/html' });
  const picture = reply(Uint8Array.of(0xff, 0), { 'content-type': 'image/png' });

  test.each(['list', 'bare_list', 'step_list', 'later_list', 'typed_list'])(
    '%s fails on text and on bytes',
    async (name) => {
      expect(await call(name, login)).toMatchObject({ failed: true });
      expect(await call(name, picture)).toMatchObject({ failed: true });
    },
  );

  test('may find none in data, and may print text whole', async () => {
    expect((await call('list', replyJson({ data: [] }))).text).toBe('None.');
    expect((await call('page', login)).text).toBe('20: <html>Sign in</html>');
  });
});

test('with no caller, an action fails and other templates print nothing', async () => {
  expect(await call('tenant')).toMatchObject({ failed: true, text: expect.stringContaining('signed-in caller') });
  expect(api.requests).toEqual([]);
  expect((await call('whoami')).text).toBe('Nobody');
  await call('wipe');
  expect(questions).toEqual(['Sure, you?']);
  expect((await client.getPrompt({ name: 'me' })).messages[0].content).toMatchObject({ text: 'I am unknown.' });
  const [{ uri }] = (await client.listResources()).resources;
  expect((await client.readResource({ uri })).contents).toMatchObject([{ text: 'I am unknown.' }]);
});

test('the generated code has no type error', async () => {
  linkPackages(root);
  expect((await typecheck(root)).output).toBe('');
});

test.each([
  [[fetched({ output: { ok: 'boolean' } }), { ...send('x'), if: 'steps.a.okay' }], 'unknown-path'],
  [[fetched(), { if: 'gt steps.a.total "many"', fail: 'No.' }], 'helper-arguments'],
  [[fetched(), { fail: 'No.' }], 'invalid-step'],
  [[{ http: { url } }], 'invalid-step'],
  [[{ id: 'a', ask: { message: 'Sure?' }, output: 'string' }], 'invalid-step'],
  [[send('{{caller.subjet}}')], 'unknown-path'],
])('%j is a compile error', async (steps, code) => {
  const { diagnostics } = await compile({ root: scratch({ 'server.md': server, 'tools/t.md': doc({ steps }) }) });
  expect(diagnostics.map((diagnostic) => diagnostic.code)).toEqual([code]);
});
