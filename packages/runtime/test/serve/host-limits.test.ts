import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { beforeAll, expect, test } from 'vitest';
import { connect, eras, newClient } from '../../../../test/support/client.js';
import { built } from '../../../../test/support/project.js';
import { replyJson, upstream } from '../../../../test/support/upstream.js';
import { hosts, modelView } from '../../../compiler/src/entries/hosts.js';
import { tool } from './support.js';

const reads = 'annotations: { readOnlyHint: true }';
let root: string;
let api: Awaited<ReturnType<typeof upstream>>;
beforeAll(async () => {
  api = await upstream();
  root = await built({
    'tools/page.md': `---\ndescription: A page.\nhttp: { url: "${api.origin}/ids" }\noutput: { ids(array): integer }\ntask: optional\n---\n`,
    ...tool('text', `() => 'Order 7 is on time. '.repeat(4500)`, reads),
    ...tool('wide', `() => '注文は予定どおりです。'.repeat(8000)`, reads),
    ...tool(
      'json',
      `() => ({ total: 9000, items: Array.from({ length: 9000 }, (_, id) => ({ id, name: '茶' })) })`,
      reads,
    ),
  });
});

const known = hosts.filter(({ client }) => client);

test.each(known.map((host, index) => [host.id, eras[index % eras.length], host] as const))(
  '%s gets, in %s, as much as it passes on whole, and is told of the rest',
  async (_, era, host) => {
    const { client } = await connect(root, era, { client: newClient(era, {}, host.client) });
    for (const name of ['text', 'wide', 'json']) {
      const result = await client.callTool({ name });
      const { text, cut } = modelView(host, { server: 'shop', name, arguments: {} }, result);
      expect([name, cut, text.includes('[Cut: the last')]).toEqual([name, false, true]);
      expect(Buffer.byteLength(text)).toBeGreaterThan(host.resultText.most * 0.9);
      if (name === 'json') expect(JSON.parse(result.content[0].text).total).toBe(9000);
    }
  },
);

test('any other client has the usual limit', async () => {
  const { client } = await connect(root);
  expect((await client.callTool({ name: 'text' })).content[0].text).toHaveLength(90_000);
});

test.each([
  ['Visual Studio Code', { _note: expect.stringContaining('next'), ids: [1] }],
  ['another', { ids: [1] }],
])("a task's data tells %s of further pages, if it shows no text", async (name, data) => {
  const tasks = new TasksClientExtension();
  await connect(root, '2026-07-28', { client: newClient('2026-07-28', { extensions: [tasks] }, name) });
  api.expect(replyJson({ ids: [1] }, 200, { link: '</ids?p=2>; rel="next"' }));
  const { task } = await tasks.callTool({ name: 'page' });
  const { result } = await tasks.waitFor(task.taskId, { pollIntervalMs: 20 });
  expect(result.structuredContent).toEqual(data);
});
