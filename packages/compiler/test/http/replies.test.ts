import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { connect, eras, newClient, textOf } from '../../../../test/support/client.js';
import { built, linkPackages, typecheck } from '../../../../test/support/project.js';
import { formOf, reply, replyJson, upstream } from '../../../../test/support/upstream.js';
import { document } from '../openapi/api-files.js';

const key = 'k3y-of-the-s3rver';
const url = '{{env.API}}/things';
const json = { 'content-type': 'application/json' };
const tool = (http: object, rest = {}, body = '') =>
  document({ description: 'A request.', http: { url, ...http }, ...rest }, body);
const post = (http: object = {}) => ({ method: 'POST', url, ...http });
const multipart = { 'Content-Type': 'multipart/form-data' };
const paged = (paginate: unknown) =>
  tool({ query: { c: '{{input.from}}', key: '{{env.KEY}}' }, paginate }, { input: { 'from?': 'string' } });

const files = {
  'server.md': document({
    env: { API: {}, KEY: { secret: true }, HOOK: { secret: true }, DOCS: { secret: true } },
    limits: { resultText: 3000 },
  }),
  'tools/get.md': tool(
    { query: { 'page[after]': '{{input.after}}', n: '{{input.limit}}' } },
    { input: { 'after?': 'string', 'limit?': 'integer' } },
  ),
  'tools/tickets.md': tool({}, {}, '{{#each output.tickets}}{{id}}{{else}}No tickets.{{/each}}'),
  'tools/table.md': tool({}, {}, '{{#if output.data.tickets}}{{table output.data.tickets}}{{else}}No tickets.{{/if}}'),
  'tools/all.md': tool({}, {}, '{{#each output}}{{id}}{{else}}No tickets.{{/each}}'),
  'tools/ticket.md': tool({}, {}, '{{#with output}}{{id}}{{else}}No ticket.{{/with}}'),
  'tools/health.md': tool({}, {}, '{{#if output.fault}}Down.{{else}}Up.{{/if}}'),
  'tools/ping.md': tool({}, {}, 'Answered {{reply.status}}.'),
  'tools/job.md': tool({}, {}, '{{#if (eq reply.status 202)}}Pending.{{else}}{{output.result}}{{/if}}'),
  'tools/search.md': tool(post(), {}, '{{#each output.tickets}}{{id}}{{else}}No tickets.{{/each}}'),
  'tools/save.md': tool(post(), {}, '{{#if output.errors}}{{join output.errors}}{{else}}Saved.{{/if}}'),
  'tools/import.md': tool(post(), {}, '{{#each output.errors}}{{this}}{{else}}Imported.{{/each}}'),
  'tools/sparse.md': tool(
    {},
    { output: { 'tickets?(array)': { id: 'integer' } } },
    '{{#each output.tickets}}{{id}}{{else}}No tickets.{{/each}}',
  ),
  'tools/stepped.md': document(
    { description: 'A step.', steps: [{ id: 'found', http: { url } }] },
    '{{#each steps.found.tickets}}{{id}}{{else}}No tickets.{{/each}}',
  ),
  'tools/watch.md': tool({}, { timeout: '1s' }),
  'tools/docs.md': tool({ url: '{{env.DOCS}}/issue/7' }),
  'tools/hook.md': tool({ method: 'POST', url: '{{env.HOOK}}' }),
  'tools/far.md': tool({ url: 'http://api.invalid/x' }),
  'tools/far_secure.md': tool({ url: 'https://api.invalid/x' }),
  'tools/order.md': tool(post(), { output: { at: { type: 'string', format: 'uuid' } } }),
  'tools/refund.md': document({
    description: 'Two writes.',
    steps: ['pay', 'notify'].map((id) => ({ id, http: post({ url: `{{env.API}}/${id}` }) })),
  }),
  'tools/charge.md': document({
    description: 'Two charges.',
    steps: ['first', 'second'].map((id) => ({ id, http: post({ idempotencyKey: true }) })),
  }),
  'tools/once.md': tool({ retry: false }),
  'tools/patient.md': tool(post({ retry: { times: 3, on: [429, 500] } })),
  'tools/explained.md': tool(
    { errors: { 404: 'No thing {{input.id}}.', '5xx': 'Down ({{reply.status}}): {{reply.body.why}}' }, retry: 0 },
    { input: { id: 'integer' } },
  ),
  'tools/typed_list.md': tool({}, { output: { type: 'array', items: { type: 'integer' } } }),
  'tools/typed_page.md': tool({ paginate: { link: true, maxPages: 1 } }, { output: { 'ids(array)': 'integer' } }),
  'tools/by_link.md': paged('link'),
  'tools/by_cursor.md': paged({ cursor: 'meta.next', param: 'c', maxPages: 2 }),
  'tools/by_last_id.md': paged({ cursor: 'data[-1].id', more: 'has_more' }),
  'tools/by_page.md': paged({ page: 'p' }),
  'tools/by_offset.md': paged({ offset: 'skip', items: 'found.list' }),
  'tools/by_next.md': paged({ next: '[@odata.nextLink]' }),
  'tools/upload.md': tool(post({ headers: multipart, body: { file: '{{input.data}}', note: '{{input.note}}' } }), {
    input: { note: 'string', data: { type: 'string', contentEncoding: 'base64', contentMediaType: 'application/pdf' } },
  }),
  'tools/forward.md': document({
    description: 'Uploads what a handler made.',
    input: { form: 'string' },
    steps: [
      { id: 'made', run: './make.js' },
      { id: 'sent', http: post({ headers: multipart, body: { file: '{{steps.made}}' } }) },
    ],
  }),
  'tools/make.js': `const bytes = Buffer.from([255, 0, 1]);
export default ({ form }) => ({
  buffer: bytes,
  stored: JSON.parse(JSON.stringify(bytes)),
  described: { data: '/wAB', mimeType: 'application/pdf', name: 'a.pdf' },
  url: 'data:application/pdf;name=a.pdf;base64,/wAB',
})[form];`,
};

let api: Awaited<ReturnType<typeof upstream>>;
let proxy: typeof api;
let root: string;
let env: Record<string, string>;
let client: Awaited<ReturnType<typeof connect>>['client'];

beforeAll(async () => {
  [api, proxy, root] = await Promise.all([upstream(), upstream(), built(files)]);
  env = {
    API: api.origin,
    KEY: key,
    HOOK: `${api.origin}/services/T04Xk29fQz7Lm3`,
    DOCS: `${api.origin}/rest/api/latest`,
    HTTP_PROXY: proxy.origin.replace('//', '//ada:s3same@'),
    https_proxy: proxy.origin,
  };
  ({ client } = await connect(root, undefined, { env }));
});

async function call(name: string, input = {}, ...responses: Parameters<typeof api.expect>) {
  api.expect(...responses);
  proxy.expect();
  const result = await client.callTool({ name, arguments: input });
  const [first, note] = result.content.map((block) => block.text);
  return { isError: Boolean(result.isError), text: textOf(result), first, note };
}

const urls = () => api.requests.map((request) => request.url.replace(`key=${key}`, 'KEY'));
const linked = (value: unknown, next: string) => replyJson(value, 200, { link: `<${next}>; rel="next"` });

test('the generated project typechecks', async () => {
  linkPackages(root);
  expect((await typecheck(root)).output).toBe('');
});

describe('a reply that is no answer', () => {
  test.each([
    ['cut JSON', reply('{"tickets":[{"id":1},{"i', json)],
    ['empty JSON', reply('', json)],
  ])('is an error, and not an empty list: %s', async (_what, response) => {
    expect(await call('tickets', {}, response)).toMatchObject({
      isError: true,
      text: expect.not.stringContaining('No tickets'),
    });
  });

  test.each([
    ...['tickets', 'table', 'search', 'stepped'].flatMap((name) =>
      ['{}', 'null', '[]', '{"error":"busy"}', '{"data":{}}'].map((text) => [name, text]),
    ),
    ['table', '{"data":{"tickets":null},"errors":[{"message":"Denied"}]}'],
    ['all', '{"error":"busy"}'],
    ['sparse', '{"error":"busy"}'],
    ['health', '{}'],
    ['ticket', '{}'],
  ])('is one with none of the fields that the body reads: %s, %s', async (name, text) => {
    expect(await call(name, {}, reply(text, json))).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^The reply has no /),
      first: expect.stringContaining(`/things.\n${text}`),
    });
  });

  test.each(['tickets', 'all', 'search', 'sparse', 'stepped'])('is an empty one of any type: %s', async (name) => {
    for (const headers of [{}, { 'content-type': 'text/html' }]) {
      expect(await call(name, {}, reply('', headers))).toMatchObject({
        isError: true,
        text: expect.stringContaining('Its reply is empty.'),
      });
    }
  });

  test.each([
    ['tickets', replyJson({ tickets: [] }), 'No tickets.'],
    ['tickets', replyJson({ tickets: null }), 'No tickets.'],
    ['tickets', reply('', {}, 204), 'No tickets.'],
    ['table', replyJson({ data: { tickets: [] } }), 'No tickets.'],
    ['all', replyJson([]), 'No tickets.'],
    ['all', reply('', {}, 204), 'No tickets.'],
    ['ticket', replyJson(null), 'No ticket.'],
    ['sparse', replyJson({}), 'No tickets.'],
    ['health', replyJson({ uptime: 3 }), 'Up.'],
    ['ping', reply('', {}), 'Answered 200.'],
    ['job', reply('', {}, 202), 'Pending.'],
    ['import', replyJson({ count: 2 }), 'Imported.'],
    ['save', replyJson({}), 'Saved.'],
  ])('is not one that says what the body says: %s, %#', async (name, response, text) => {
    expect(await call(name, {}, response)).toMatchObject({ isError: false, text });
  });

  test('is not JSON lines, or JSON under a vendor type', async () => {
    expect((await call('get', {}, reply('{"a":1}\n{"a":2}\n', json))).text).toBe('{"a":1}\n{"a":2}\n');
    expect(
      (await call('tickets', {}, reply('{"tickets":[{"id":1}]}', { 'content-type': 'application/vnd.acme.v2' }))).text,
    ).toBe('1');
  });
});

test("text under a vendor's type is text", async () => {
  expect((await call('get', {}, reply('+a é', { 'content-type': 'application/vnd.acme.diff' }))).text).toBe('+a é');
});

test('an endless reply gives the whole lines that had arrived, marked as partial', async () => {
  const endless = (response) => response.writeHead(200, json).write('{"cpu":1}\n{"cpu":2}\n{"cp');
  expect(await call('watch', {}, endless)).toMatchObject({
    isError: false,
    first: '{"cpu":1}\n{"cpu":2}\n',
    note: expect.stringContaining('[Partial:'),
  });
});

test('of a secret URL, only what is secret is masked in results', async () => {
  const echo = { self: '/rest/api/latest/issue/7', hook: '/services/T04Xk29fQz7Lm3' };
  await call('hook');
  expect(JSON.parse((await call('docs', {}, replyJson(echo))).text)).toEqual({ ...echo, hook: '/services/***' });
});

describe('an error after a write', () => {
  const busy = replyJson({}, 429, { 'retry-after': '30' });

  test('says what has happened, and invites no retry', async () => {
    const { text } = await call('refund', {}, replyJson({}, 201), busy);
    expect(text).toContain('This has already happened: POST /pay (step `pay`). Do not repeat');
    expect(text).not.toMatch(/Try again|may have/);
  });

  test('is not claimed where the API refused', async () => {
    expect((await call('refund', {}, busy)).text).toMatch(/^(?!.*happened).*Try again in 30 s\.$/s);
  });

  test.each([
    ['a reply that does not fit `output`', replyJson({ at: 'noon' }, 201), 'has already'],
    ['a reply that is cut', reply('{"at', json, 201), 'has already'],
    ['a 500', replyJson({}, 500), 'may have'],
  ])('follows %s', async (_what, response, words) => {
    expect(await call('order', {}, response)).toMatchObject({
      isError: true,
      text: expect.stringContaining(`This ${words} happened: POST /things.`),
    });
  });
});

test('a POST with an idempotency key is retried under that key, which no other step or call has', async () => {
  const keys = () => api.requests.map(({ headers }) => headers['idempotency-key']);
  expect((await call('charge', {}, (response) => response.destroy())).isError).toBe(false);
  const [first, retried, second] = keys();
  await call('charge');
  expect([retried, new Set([first, second, ...keys()]).size]).toEqual([first, 4]);
  expect(first).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
});

test('`retry` turns retries off, and repeats a POST only while it was refused', async () => {
  const status = (code: number) => replyJson({}, code, { 'retry-after': '0' });
  expect([(await call('once', {}, status(503))).isError, api.requests.length]).toEqual([true, 1]);
  expect([(await call('patient', {}, status(429), status(500))).isError, api.requests.length]).toEqual([true, 2]);
});

test('`errors` words a status, or a class of them', async () => {
  expect(await call('explained', { id: 7 }, replyJson({}, 404))).toMatchObject({ isError: true, text: 'No thing 7.' });
  expect((await call('explained', { id: 7 }, replyJson({ why: 'upgrade' }, 502))).text).toBe('Down (502): upgrade');
  expect((await call('explained', { id: 7 }, replyJson({}, 403))).text).toContain('answered 403');
});

describe('one page of several', () => {
  test('says how to get the next, in the names of the arguments', async () => {
    expect(await call('get', { limit: 1 }, linked([1], '/things?n=1&page%5Bafter%5D=a+b'))).toMatchObject({
      first: '[1]',
      note: '[More results follow. For the next page, repeat the call with after: "a b".]',
    });
  });

  test('says if the tool cannot get it, and shows other paging headers', async () => {
    expect((await call('get', {}, linked([1], '/things?n=5&cursor=x'))).note).toContain(
      'no argument for the next page',
    );
    expect((await call('get', {}, replyJson([1], 200, { 'x-total-count': '9', 'x-request-id': 'r' }))).note).toMatch(
      /: x-total-count: 9\]$/,
    );
  });
});

describe('`paginate`', () => {
  test('follows links, with the key that they leave out', async () => {
    expect((await call('by_link', {}, linked([1], '?c=2'), replyJson([2]))).text).toBe('[1,2]');
    expect(urls()).toEqual(['/things?KEY', '/things?c=2&KEY']);
  });

  test('follows no link to another origin, and says so', async () => {
    const { first, note } = await call('by_link', {}, linked([1], `${proxy.origin}/things`));
    expect([first, note, proxy.requests]).toEqual(['[1]', expect.stringContaining('another origin'), []]);
  });

  test('stops at its bound, and says how to go on', async () => {
    const page = (id: number) => replyJson({ data: [id], meta: { next: `n${id}` } });
    expect(await call('by_cursor', {}, page(1), page(2), page(3))).toMatchObject({
      first: '{"data":[1,2],"meta":{"next":"n2"}}',
      note: expect.stringMatching(/Not complete.* 2 pages.*from: "n2"/),
    });
  });

  test.each([
    ['fails', replyJson({}, 403), 'answered 403'],
    ['is a login page', reply('<html>', { 'content-type': 'text/html' }), 'has no list'],
    ['links back', linked([], '/things?c=2'), 'earlier page'],
  ])('keeps what it has if the next page %s', async (_what, response, words) => {
    expect(await call('by_link', {}, linked([1], '/things?c=2'), response)).toMatchObject({
      first: '[1]',
      note: expect.stringContaining(words),
    });
  });

  test.each([
    ['by_page', [[1], [2], []], '[1,2]', ['p=2', 'p=3']],
    ['by_offset', [{ found: { list: [1, 2] } }, { found: { list: [] } }], '{"found":{"list":[1,2]}}', ['skip=2']],
    [
      'by_last_id',
      [
        { data: [{ id: 'a' }], has_more: true },
        { data: [{ id: 'b' }], has_more: false },
      ],
      '{"data":[{"id":"a"},{"id":"b"}],"has_more":false}',
      ['cursor=a'],
    ],
    ['by_next', [{ value: [1], '@odata.nextLink': `?key=${key}&s=1` }, { value: [2] }], '{"value":[1,2]}', ['s=1']],
  ])('%s', async (name, pages, text, queries) => {
    expect((await call(name, {}, ...pages.map((page) => replyJson(page)))).text).toBe(text);
    expect(urls().slice(1)).toEqual(queries.map((query) => `/things?KEY&${query}`));
  });
});

describe('a long JSON result', () => {
  const items = Array.from({ length: 500 }, (_, id) => ({ id, name: 'é"'.repeat(10) }));

  test('is cut at a whole item, keeps its small fields, and says what is missing', async () => {
    const { first, note, text } = await call('get', {}, replyJson({ items, total: 500 }));
    const kept = JSON.parse(first);
    expect(kept).toEqual({ items: items.slice(0, kept.items.length), total: 500 });
    expect(note).toMatch(
      `the last ${500 - kept.items.length} of 500 items of \`items\` are left out. Ask for less: a lower \`limit\``,
    );
    expect([first.length > 2500, text.length <= 3000]).toEqual([true, true]);
  });

  test('of a write does not ask for the call again', async () => {
    expect((await call('patient', {}, replyJson(items))).note).toContain('do not repeat it');
  });
});

describe('a part of a multipart body is a file', () => {
  const sentFile = async () => {
    const file = (await formOf(api.requests[0])).get('file') as File;
    return [[...new Uint8Array(await file.arrayBuffer())], file.type, file.name];
  };

  test('if its argument is declared as Base64', async () => {
    await call('upload', { data: '/wAB', note: '/wAB' });
    expect(await sentFile()).toEqual([[255, 0, 1], 'application/pdf', 'file']);
    expect((await formOf(api.requests[0])).get('note')).toBe('/wAB');
  });

  test.each([
    ['buffer', 'application/octet-stream', 'file'],
    ['stored', 'application/octet-stream', 'file'],
    ['described', 'application/pdf', 'a.pdf'],
    ['url', 'application/pdf', 'a.pdf'],
  ])('if a step gives it as %s', async (form, type, name) => {
    await call('forward', { form });
    expect(await sentFile()).toEqual([[255, 0, 1], type, name]);
  });
});

describe('a proxy', () => {
  test('gets the request, with its own login', async () => {
    expect((await call('far')).text).toBe('{"ok":true}');
    expect(proxy.requests).toMatchObject([
      { url: 'http://api.invalid/x', headers: { 'proxy-authorization': `Basic ${btoa('ada:s3same')}` } },
    ]);
  });

  test('is asked for a tunnel to an https address', async () => {
    const asked: string[] = [];
    proxy.server.on('connect', (request, socket) => {
      asked.push(request.url);
      socket.end('HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n');
    });
    expect([(await call('far_secure')).isError, asked]).toEqual([true, ['api.invalid:443']]);
  });

  test('is not used for loopback', async () => {
    await call('get');
    expect([api.requests.length, proxy.requests]).toEqual([1, []]);
  });
});

test.each(eras)('a %s host that shows data alone gets the note on further pages in the data', async (era) => {
  const host = (await connect(root, era, { env, client: newClient(era, {}, 'claude-code') })).client;
  // The client now checks each result against the listed schema.
  await host.listTools();
  async function dataOf(name: string, response: ReturnType<typeof linked>, caller = host) {
    api.expect(response);
    return (await caller.callTool({ name, arguments: {} })).structuredContent;
  }
  const _note = expect.stringMatching(/^\[.*next/);
  expect(await dataOf('typed_list', linked([1], '/things?p=2'))).toEqual({ _note, result: [1] });
  expect(await dataOf('typed_page', linked({ ids: [1] }, '/things?p=2'))).toEqual({ _note, ids: [1] });
  expect(await dataOf('typed_page', replyJson({ ids: [1] }))).toEqual({ ids: [1] });
  expect(await dataOf('typed_page', linked({ ids: [1] }, '/things?p=2'), client)).toEqual({ ids: [1] });
});

test('only a server that sends requests carries the code for proxies', async () => {
  const hasProxies = (project: string) =>
    readdirSync(join(project, 'dist'))
      .filter((name) => name.endsWith('.js'))
      .some((name) => readFileSync(join(project, 'dist', name), 'utf8').includes('Proxy-Authorization'));
  const plain = await built({ 'tools/hello.md': document({ description: 'Greets.' }, 'Hello.') });
  expect([root, plain].map(hasProxies)).toEqual([true, false]);
});
