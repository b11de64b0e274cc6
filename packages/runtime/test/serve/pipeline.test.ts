import * as sdk from '@modelcontextprotocol/server';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { textOf } from '../../../../test/support/client.js';
import { openApp } from '../../src/core/app/open-app.js';
import type { Call, Journal, ProgressUpdate } from '../../src/core/call.js';
import type { ActionContext } from '../../src/core/context.js';
import { pipelineOf } from '../../src/core/pipeline/pipeline.js';
import { toToolResult } from '../../src/core/render/tool-result.js';
import type { Tool } from '../../src/core/tool.js';
import { nodePlatform } from '../../src/node/platform/node-platform.js';
import { ask } from '../ask.js';

const secret = 'p@ss word/+"é';
const app = openApp(
  { sdk, info: { name: 'test', version: '1' }, tools: [], env: { TOKEN: { secret: true }, DB: { secret: true } } },
  nodePlatform({ root: '.', variables: { TOKEN: secret, DB: 'postgres://ada:hunter%402@127.0.0.1/db' } }),
);
const question = {
  message: 'How many?',
  requestedSchema: {
    type: 'object' as const,
    properties: { count: { type: 'integer' as const } },
    required: ['count'],
  },
};
const never = () => new Promise(() => {});
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const newJournal = (): Journal => ({ steps: {}, answers: {} });

let log = '';
beforeEach(() => {
  log = '';
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => {
    log += text;
    return true;
  });
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function pass(ms: number) {
  await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(ms);
}

async function attempt(action: (ctx: ActionContext) => unknown, fields: Partial<Tool> = {}, run: Partial<Call> = {}) {
  const runnable = {
    name: 'work',
    input: { json: {} },
    action: (_: unknown, ctx: ActionContext) => action(ctx),
    ...fields,
  };
  const base = { signal: new AbortController().signal, caller: undefined, headers: {}, journal: newJournal() };
  const call = { kind: 'tool' as const, runnable, arguments: {}, input: { who: 'Ada' }, ...base, ...run };
  const outcome = await pipelineOf(app).run(call);
  if (outcome.type === 'question') return { asked: Object.keys(outcome.requests).join() };
  const result = toToolResult(outcome as never);
  return { ...result, text: textOf(result) };
}

function listener() {
  const updates: ProgressUpdate[] = [];
  return { updates, onProgress: (update: ProgressUpdate) => void updates.push(update) };
}

describe('progress', () => {
  it('evaluates no message when nobody listens', async () => {
    const message = vi.fn(() => 'text');
    await attempt((ctx) => ctx.progress(1, 2, message) ?? ctx.progress(2, 2), { progress: message });
    expect(message).not.toHaveBeenCalled();
  });

  it('sends the first at once and the last before the result, and makes no message in between', async () => {
    const { updates, onProgress } = listener();
    const progress = vi.fn(({ input, done, total }) => `${input.who}: ${done} of ${total}`);
    await attempt(
      ({ progress: report }) => {
        report(0, 1000);
        expect(updates).toHaveLength(1);
        for (let done = 1; done <= 1000; done++) report(done, 1000);
      },
      { progress },
      { onProgress },
    );
    expect(updates).toEqual([
      { progress: 0, total: 1000, message: 'Ada: 0 of 1000' },
      { progress: 1000, total: 1000, message: 'Ada: 1000 of 1000' },
    ]);
    expect(progress).toHaveBeenCalledTimes(2);
  });

  it('sends about ten a second', async () => {
    const { updates, onProgress } = listener();
    const action = async (ctx: ActionContext) => {
      for (let done = 1; done <= 200; done++) await sleep(10).then(() => ctx.progress(done));
    };
    await Promise.all([attempt(action, {}, { onProgress }), pass(2100)]);
    expect(updates.length).toBeGreaterThanOrEqual(20);
    expect(updates.length).toBeLessThanOrEqual(22);
  });

  it('only ever rises, across a question too', async () => {
    const { updates, onProgress } = listener();
    const journal = newJournal();
    const action = (ctx: ActionContext) => {
      for (const done of [2, 2, 1, Number.NaN, Number.POSITIVE_INFINITY]) ctx.progress(done, Number.NaN);
      ask(ctx, 'count', question);
      ctx.progress(3);
    };
    await attempt(action, {}, { onProgress, journal });
    journal.answers.count = { action: 'decline' };
    await attempt(action, {}, { onProgress, journal });
    expect(updates).toEqual([{ progress: 2 }, { progress: 3 }]);
  });

  it('masks and shortens a message, and survives one that throws', async () => {
    const { updates, onProgress } = listener();
    const action = (ctx: ActionContext) => {
      ctx.progress(1, undefined, `${secret}${'😀'.repeat(200)}`);
      ctx.progress(2, undefined, () => JSON.parse('{'));
      return 'done';
    };
    expect(await attempt(action, {}, { onProgress })).toMatchObject({ text: 'done' });
    expect(updates).toEqual([{ progress: 1, message: `***${'😀'.repeat(98)}…` }, { progress: 2 }]);
  });

  it('sends nothing after the result or a cancel', async () => {
    const { updates, onProgress } = listener();
    await attempt((ctx) => void setTimeout(() => ctx.progress(9), 500), {}, { onProgress });
    const cancel = new AbortController();
    const action = (ctx: ActionContext) => {
      ctx.progress(1);
      ctx.progress(2);
      cancel.abort();
      return never();
    };
    await Promise.all([attempt(action, {}, { onProgress, signal: cancel.signal }), pass(1000)]);
    expect(updates).toEqual([{ progress: 1 }]);
  });
});

describe('the deadline', () => {
  it.each([
    [{ timeoutMs: 30_000 }, 30],
    [{}, 300],
    [{ task: { support: 'optional' as const } }, 3600],
    [{ handoff: {} }, 3600],
  ])('of %j ends a handler that never settles after %d s', async (fields, seconds) => {
    let ctx: ActionContext | undefined;
    const settled = vi.fn();
    attempt((given) => {
      ctx = given;
      return never();
    }, fields).then(settled);
    await pass(seconds * 1000 - 1);
    expect(settled).not.toHaveBeenCalled();
    await pass(1);
    expect(settled.mock.calls[0]?.[0]).toMatchObject({ isError: true, text: expect.stringContaining(`${seconds} s`) });
    expect(ctx?.signal.aborted).toBe(true);
  });

  it('counts the work before a question, and not the wait for its answer', async () => {
    const journal = newJournal();
    const action = (after: number) => async (ctx: ActionContext) => {
      await ctx.step('first', () => sleep(600));
      ask(ctx, 'count', question);
      return sleep(after).then(() => 'done');
    };
    const round = async (after: number) =>
      (
        await Promise.all([
          attempt(action(after), { timeoutMs: 1000 }, { journal: structuredClone(journal) }),
          pass(60_000),
        ])
      )[0];
    await Promise.all([attempt(action(0), { timeoutMs: 1000 }, { journal }), pass(60_000)]);
    journal.answers.count = { action: 'accept', content: { count: 1 } };
    expect(await round(300)).toMatchObject({ text: 'done' });
    expect(await round(500)).toMatchObject({ isError: true });
  });

  it("stands still while a handler's own elicitation is open", async () => {
    const mcp = { mcpReq: { id: 1, elicitInput: () => sleep(60_000) } } as never;
    const action = (after: number) => async (ctx: ActionContext) => {
      await sleep(600);
      await ctx.mcp?.mcpReq.elicitInput(question);
      return sleep(after).then(() => 'done');
    };
    const rounds = Promise.all(
      [300, 500].map((after) =>
        attempt(action(after), { timeoutMs: 1000 }, { request: { mcp, connection: { era: 'modern' } } as never }),
      ),
    );
    await pass(70_000);
    expect(await rounds).toMatchObject([{ text: 'done' }, { isError: true }]);
  });

  it('reaches a copy of ctx, which shows nothing of the app', async () => {
    const { text } = await attempt((ctx) =>
      Object.keys({ ...ctx })
        .sort()
        .join(' '),
    );
    expect(text).toBe('caller connection env error file headers log mcp progress raw receipt signal state');
  });

  it('costs a quick call no timer and no listener', async () => {
    const { signal } = new AbortController();
    const listen = vi.spyOn(signal, 'addEventListener');
    await attempt(async () => 'quick', {}, { signal });
    await pass(0);
    expect([listen.mock.calls.length, vi.getTimerCount()]).toEqual([0, 0]);
  });
});

describe('steps', () => {
  it('marks each one while it acts, and never runs a finished one again', async () => {
    const journal = newJournal();
    const marks: string[] = [];
    const checkpoint = async ({ acting, steps }: Journal) => void marks.push(`${acting} ${Object.keys(steps)}`);
    const work = vi.fn(() => undefined);
    const action = async (ctx: ActionContext) => {
      await ctx.step('__proto__', work);
      const { content } = ask(ctx, 'constructor', question);
      return ctx.step('last', () => content?.count);
    };
    expect(await attempt(action, {}, { journal, checkpoint })).toEqual({ asked: 'constructor' });
    const stored = {
      ...JSON.parse(JSON.stringify(journal)),
      answers: { constructor: { action: 'accept', content: { count: 7 } } },
    };
    expect(await attempt(action, {}, { journal: stored, checkpoint })).toMatchObject({ text: '7' });
    expect(work).toHaveBeenCalledOnce();
    expect(marks).toEqual(['true ', 'false __proto__', 'true __proto__', 'false __proto__,last']);
  });

  it('starts nothing after a cancel or a checkpoint that failed', async () => {
    const work = vi.fn();
    const cancel = new AbortController();
    const action = async (ctx: ActionContext) => {
      await ctx.step('first', () => cancel.abort());
      await ctx.step('second', work);
    };
    expect(await attempt(action, {}, { signal: cancel.signal })).toMatchObject({ isError: true });
    expect(await attempt(work, {}, { signal: cancel.signal })).toMatchObject({ isError: true });
    expect(await attempt(work, {}, { checkpoint: () => Promise.reject(new Error('taken')) })).toMatchObject({
      isError: true,
    });
    expect(work).not.toHaveBeenCalled();
  });
});

describe('a result', () => {
  const text = (value: string) => ({ type: 'text' as const, text: value });

  it('holds no secret, in text or in data, raw or rendered', async () => {
    const echoed = { next: `/page/2?key=${encodeURIComponent(secret)}`, [secret]: 1 };
    const hidden = { next: '/page/2?key=***', '***': 1 };
    const expected = { structuredContent: hidden, text: JSON.stringify(hidden) };
    expect(await attempt(() => echoed, { output: { json: { type: 'object' } } })).toMatchObject(expected);
    expect(await attempt((ctx) => ctx.raw({ structuredContent: echoed } as never))).toMatchObject(expected);
  });

  it('holds no half of a secret where it is cut', async () => {
    const { text } = await attempt(() => `${'x'.repeat(app.limits.resultText - 6)}${secret} and more`);
    expect(text).toContain('x*** an\n[Cut');
  });

  it('keeps a word that is also a short password, unless it is an error', async () => {
    expect((await attempt(() => 'hunter@2')).text).toBe('hunter@2');
    expect((await attempt((ctx) => ctx.raw({ content: [text('hunter@2')], isError: true }))).text).toBe('***');
  });

  it('is held to the limits when it is raw, and keeps its other fields', async () => {
    const long = await attempt((ctx) => ctx.raw({ content: [text('x'.repeat(300_000))], _meta: { page: 1 } }));
    expect(long).toMatchObject({ _meta: { page: 1 }, text: expect.stringContaining('200000 of 300000') });
    const image = { type: 'image' as const, mimeType: 'image/png', data: 'A'.repeat(5_000_000) };
    expect(await attempt((ctx) => ctx.raw({ content: [image] }))).toMatchObject({ isError: true });
  });

  it.each([{ content: [], structuredContent: { size: 1n } }, { content: [{ type: 'nope' }] }, 'text', undefined])(
    'is a tool error for the raw result %o',
    async (result) => {
      expect((await attempt((ctx) => ctx.raw(result as never))).text).toContain('The call failed');
    },
  );
});

describe('failures', () => {
  const throwing = (error: unknown) => () => Promise.reject(error);

  it.each([new Error('inner detail'), 'inner detail', { inner: 'inner detail' }])(
    'keep %s for the log',
    async (error) => {
      const { text = '' } = await attempt(throwing(error));
      expect(text).not.toContain('inner');
      expect(JSON.parse(log)).toMatchObject({
        level: 'error',
        tool: 'work',
        reference: /reference (\w+)/.exec(text)?.[1],
      });
      expect(log).toContain('inner detail');
    },
  );

  it.each([
    secret,
    encodeURIComponent(secret),
    encodeURIComponent(secret).toLowerCase(),
    new URLSearchParams({ '': secret }).toString().slice(1),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(encodeURIComponent(secret)),
    new URL(`http://host/${secret}`).pathname.slice(1),
    'hunter@2',
    'callers-own-token',
  ])('mask %s', async (form) => {
    const run = { headers: { authorization: 'Bearer callers-own-token' } };
    expect((await attempt((ctx) => Promise.reject(ctx.error(`<${form}>`)), {}, run)).text).toBe('<***>');
    await attempt(throwing(Object.assign(new Error(`<${form}>`), { url: `<${form}>` })), {}, run);
    await attempt((ctx) => ctx.log.info(`<${form}>`, { nested: [`<${form}>`] }), {}, run);
    expect(new Set(log.replaceAll('<anonymous>', '').match(/<.*?>/g))).toEqual(new Set(['<***>']));
  });

  it('mask a long secret of many lines that was learnt while running', async () => {
    const pem = Array.from({ length: 200 }, (_, line) => `key's+line/${line}`).join('\n');
    app.addSecret(pem);
    await attempt(throwing(new Error('outer', { cause: Object.assign(new Error(pem), { pem }) })));
    expect(log).toContain('***');
    expect(log).not.toContain('line/');
  });

  it('include an output, raw or not, that breaks its schema', async () => {
    const output = { json: { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] } };
    expect(await attempt(() => ({ total: 'x' }), { output })).toMatchObject({ isError: true });
    expect(await attempt((ctx) => ctx.raw({ content: [] }), { output })).toMatchObject({ isError: true });
    expect(await attempt(() => ({ total: 1 }), { output })).toMatchObject({ structuredContent: { total: 1 } });
  });

  it('do not include log fields that JSON cannot hold', async () => {
    const loop: Record<string, unknown> = { size: 1n };
    loop.self = loop;
    await attempt((ctx) => ctx.log.warn('odd', loop));
    expect(JSON.parse(log)).toMatchObject({
      level: 'warn',
      message: 'odd',
      fields: expect.stringContaining('Circular'),
    });
  });
});
