import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { type Era, eras } from '../../../../test/support/client.js';
import { eventually } from '../../../../test/support/eventually.js';
import { run } from '../../../../test/support/project.js';
import { bearer, countIn, type Send, sendOverHttp, tasksCapability, use } from './policy-calls.js';
import {
  callers,
  countingApi,
  deploymentOf,
  kinds,
  type Name,
  policyProject,
  type Rule,
  secret,
} from './policy-project.js';
import { httpClient, launch, listening, post, rpc } from './support.js';

const [legacy, modern] = eras;
let root: string;
let api: Awaited<ReturnType<typeof countingApi>>;
beforeAll(async () => {
  [root, api] = await Promise.all([policyProject(), countingApi()]);
});

async function overHttp(era: Era, env: Record<string, string>): Promise<Send> {
  const replicas = await Promise.all([listening(root, env), listening(root, env)]);
  await launch(root, ['worker'], env).logged('worker is ready');
  for (const name of Object.keys(callers)) {
    await run(process.execPath, [join(root, 'dist/server.js'), 'handoff', 'grant', '--own', '--result', '--to', name], {
      env,
    });
  }
  let turn = 0;
  return async (as, method, params = {}) => {
    // Rate counts must span replicas. A cache is each replica's own.
    const { url } = replicas[JSON.stringify(params).includes('_rate') ? turn++ % 2 : 0];
    return sendOverHttp(url, era, as, method, params);
  };
}

async function overStdio(era: Era, env: Record<string, string>): Promise<Send> {
  const servers = new Map();
  const request = (server, method, params) => {
    const message = rpc(era, method, params);
    server.send(message);
    return server.reply(message.id);
  };
  return async (as, method, params = {}) => {
    if (!servers.has(as)) {
      servers.set(as, launch(root, as ? ['--as', JSON.stringify(callers[as])] : [], env));
      const hello = { protocolVersion: era, capabilities: {}, clientInfo: { name: 'test', version: '1' } };
      if (era === legacy) await request(servers.get(as), 'initialize', hello);
    }
    return request(servers.get(as), method, params);
  };
}

describe.each(eras.flatMap((era) => [['http', era] as const, ['stdio', era] as const]))(
  'over %s in %s',
  (transport, era) => {
    const isHttp = transport === 'http';
    let send: Send;
    let records: () => Record<string, unknown>[];
    beforeAll(async () => {
      const deployment = deploymentOf(api.origin);
      records = () => deployment.records().filter(({ name }) => name !== 'handoff_status');
      send = await (isHttp ? overHttp : overStdio)(era, deployment.env);
    });

    // Only a caller with a key can be granted a handoff's result.
    describe.each(kinds.filter((kind) => isHttp || kind !== 'handoff'))('a %s', (kind) => {
      /** Uses a document, and holds that this left one record, with that outcome. */
      async function recorded(outcome: string, as: Name | undefined, rule: Rule | 'missing') {
        const [before, requests] = [records().length, api.count()];
        const text = await use(send, era, as, kind, rule);
        await eventually(() => expect(records().length, text).toBeGreaterThan(before));
        const caller = as ? `${isHttp ? 'key' : 'as'}:${as}` : null;
        const [time, id, name, ms] = [String, String, String, Number].map((type) => expect.any(type));
        const recordedKind = kind === 'prompt' || kind === 'resource' ? kind : 'tool';
        expect(records().slice(before), text).toEqual([{ time, id, kind: recordedKind, name, caller, outcome, ms }]);
        if (outcome !== 'ok') expect(api.count(), 'the action must not run').toBe(requests);
        return text;
      }

      test('sees its caller, the state and middleware, and shows no secret', async () => {
        const text = await recorded('ok', 'bob', 'plain');
        expect(text).toMatch(/^by=bob tenant=globex wrapped=bob state=ready n=\d+ echo=\*\*\* \*\*\* /);
        expect(text).not.toContain(btoa(`user:${secret}`).slice(10, 26));
        expect(records().at(-1)?.name).toBe(`${kind}_plain`);
      });

      test('does not exist for a caller without one of its roles', async () => {
        expect(await recorded('ok', 'ada', 'roles')).toContain('by=ada');
        const hidden = await recorded('denied', 'bob', 'roles');
        expect(hidden).toMatch(/^error/);
        expect(hidden.replace('_roles', '_missing')).toBe(await recorded('not-found', 'bob', 'missing'));
      });

      test('needs its scopes', async () => {
        expect(await recorded('ok', 'ada', 'scopes')).toContain('by=ada');
        expect(await recorded('denied', 'bob', 'scopes')).toMatch(isHttp ? 'HTTP 403' : /^error.*refunds/);
      });

      test.runIf(isHttp)('is open without credentials only if it is public', async () => {
        expect(await recorded('ok', undefined, 'public')).toMatch(
          kind === 'handoff' ? 'Handed off' : 'by= tenant= wrapped=nobody',
        );
        expect(await recorded('denied', undefined, 'plain')).toBe('HTTP 401');
        expect(await recorded('denied', undefined, 'missing')).toBe('HTTP 401');
        expect(await use(send, era, 'stranger' as Name, kind, 'public')).toBe('HTTP 401');
      });

      test.runIf(!isHttp)('is open to whoever starts the server, who is no caller', async () => {
        for (const rule of ['roles', 'scopes'] as const)
          expect(await recorded('ok', undefined, rule)).toContain('by= tenant= wrapped=nobody');
      });

      test('holds each caller to its rate', async () => {
        for (const _ of [1, 2]) await recorded('ok', 'ada', 'rate');
        expect(await recorded('limited', 'ada', 'rate')).toMatch(/^error.*Try again in 3\d+ s/);
        expect(await recorded('ok', 'bob', 'rate')).toContain('by=bob');
      });

      test('is cached for each caller apart, inside its middleware', async () => {
        const [first, others, second] = [
          await recorded('ok', 'ada', 'cache'),
          await recorded('ok', 'bob', 'cache'),
          await recorded('ok', 'ada', 'cache'),
        ];
        expect([first, others]).toEqual([
          expect.stringContaining('wrapped=ada '),
          expect.stringContaining('wrapped=bob '),
        ]);
        expect(countIn(others)).toBeGreaterThan(countIn(first));
        // Over HTTP a task may run in any of three processes, each with a cache of its own.
        if (kind === 'task' && isHttp) expect(second).toContain('wrapped=ada ');
        else expect(second).toBe(first);
      });

      test('fails closed when its middleware throws', async () => {
        expect(await recorded('failed', 'ada', 'guarded')).toMatch(/^error: The call failed\. (?!.*inner)/);
      });
    });

    test('lists, searches and completions hide what roles forbid, and show what only lacks a scope', async () => {
      async function seenBy(as: Name | undefined) {
        const lists = ['tools/list', 'prompts/list', 'resources/list', 'resources/templates/list'].map((method) => [
          method,
          {},
        ]);
        const search = ['tools/call', { name: 'search_operations', arguments: { query: 'operation' } }];
        const replies = [];
        for (const [method, params] of [...lists, search])
          replies.push(await send(as, method as string, params as never));
        return new Set(
          JSON.stringify(replies).match(
            /(?:tool|task|handoff|operation|prompt|resource)_(?:roles|scopes|plain|public)\b|borrowed|page\.md/g,
          ),
        );
      }
      const [ada, bob, nobody] = [await seenBy('ada'), await seenBy('bob'), await seenBy(undefined)];
      expect([...ada].filter((name) => !bob.has(name)).sort()).toEqual(
        [...kinds.map((kind) => `${kind}_roles`), 'borrowed', 'page.md'].sort(),
      );
      for (const kind of kinds) expect(bob).toContain(`${kind}_scopes`);
      expect(nobody).toEqual(isHttp ? new Set(kinds.map((kind) => `${kind}_public`)) : ada);

      const offered = async (as: Name | undefined, ref: object) =>
        (await send(as, 'completion/complete', { ref, argument: { name: 'size', value: 's' } })).result?.completion
          .values ?? [];
      for (const rule of ['roles', 'scopes']) {
        for (const ref of [
          { type: 'ref/prompt', name: `prompt_${rule}` },
          { type: 'ref/resource', uri: `shop://resource_${rule}{?size}` },
        ]) {
          expect([await offered('ada', ref), await offered('bob', ref), await offered(undefined, ref)]).toEqual([
            ['small'],
            [],
            isHttp ? [] : ['small'],
          ]);
        }
      }
      expect(await send('bob', 'prompts/get', { name: 'borrowed' })).toHaveProperty('error');
      expect(await send('bob', 'resources/read', { uri: 'resource:///page.md' })).toHaveProperty('error');
      const described = await send('bob', 'tools/call', {
        name: 'describe_operation',
        arguments: { name: 'operation_roles' },
      });
      expect(described.result.isError).toBe(true);
    });

    test.runIf(era === modern)("a resource's cache sets the caching hints, and a change ends it", async () => {
      const read = async () =>
        (await send('ada', 'resources/read', { uri: 'shop://resource_cache?size=large' })).result;
      const first = await read();
      expect(first).toMatchObject({ ttlMs: 3_600_000, cacheScope: 'private' });
      expect((await read()).contents).toEqual(first.contents);
      await send('ada', 'tools/call', { name: 'touch' });
      expect((await read()).contents).not.toEqual(first.contents);
    });
  },
);

test.each(eras)('in %s, a subscriber hears only of the resources that they may read', async (era) => {
  const { url } = await listening(root, deploymentOf(api.origin).env);
  const uris = ['roles', 'scopes', 'plain'].map((rule) => `shop://resource_${rule}`);
  const heard = { ada: [], bob: [] };
  for (const name of ['ada', 'bob']) {
    const client = await httpClient(url, era, { headers: bearer(name) });
    client.setNotificationHandler('notifications/resources/updated', ({ params }) => void heard[name].push(params.uri));
    if (era === modern) await client.listen({ resourceSubscriptions: [...uris, 'shop://resource_guarded'] });
    else
      for (const uri of [...uris, 'shop://resource_guarded']) await client.subscribeResource({ uri }).catch(() => {});
  }
  await eventually(async () => {
    await post(url, rpc(modern, 'tools/call', { name: 'touch' }));
    // The last to be announced.
    for (const list of Object.values(heard)) expect(list).toContain('shop://resource_guarded');
  });
  expect(uris.map((uri) => [heard.ada.includes(uri), heard.bob.includes(uri)])).toEqual([
    [true, false],
    [true, false],
    [true, true],
  ]);
});

test.each(eras)("in %s, a task's result does not outlive a lost role", async (era) => {
  const { env } = deploymentOf(api.origin);
  const [before, after] = await Promise.all([
    listening(root, env),
    listening(root, { ...env, KEYS: env.KEYS.replace('role=supervisor', '') }),
  ]);
  const asTask = era === legacy ? { task: {} } : { _meta: tasksCapability };
  const { result } = (await post(before.url, rpc(era, 'tools/call', { name: 'task_roles', ...asTask }), bearer('ada')))
    .json;
  const { taskId } = result.task ?? result;
  const read = async ({ url }) => {
    const request = rpc(era, era === legacy ? 'tasks/result' : 'tasks/get', { taskId, ...(era === modern && asTask) });
    return (await post(url, request, { ...bearer('ada'), 'mcp-name': taskId })).text;
  };
  await eventually(async () => expect(await read(before)).toContain('by=ada'));
  expect(await read(after)).toMatch(/not found/i);
});
