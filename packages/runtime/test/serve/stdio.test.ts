import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { connect, eras, textOf } from '../../../../test/support/client.js';
import { built, scratch, writeFiles } from '../../../../test/support/project.js';
import { callOf, cancelOf, commonTools, launch, rpc, tool } from './support.js';

const modern = '2026-07-28';
const stateKey = 's'.repeat(32);
let root: string;

beforeAll(async () => {
  root = await built({
    'server.md': `---
name: plumbing
version: 1.2.3
env:
  TOKEN: { secret: true, description: for the API }
  REGION: { default: eu }
limits: { requestBytes: 200000 }
---
Be brief.`,
    '.env': '\ufeffTOKEN="from a file"\r\n# a comment\r\nOTHER=x\r\n',
    ...commonTools,
    ...tool(
      'noisy',
      `import { execFileSync, spawn } from 'node:child_process';
      import { once } from 'node:events';
      import { writeSync } from 'node:fs';
      console.log('at load');
      export default async (_, ctx) => {
        console.log('logged', ctx.env.TOKEN);
        process.stdout.write('written\\n');
        writeSync(1, 'by descriptor\\n');
        execFileSync(process.execPath, ['-p', '"first child"'], { stdio: 'inherit' });
        await once(spawn(process.execPath, ['-p', '"second child"'], { stdio: ['ignore', 'inherit'] }), 'exit');
        return 'quiet';
      };`,
    ),
    ...tool(
      'stray',
      `() => {
        Promise.reject(new Error('stray rejection'));
        setImmediate(() => { throw new Error('stray exception'); });
        setInterval(() => {}, 1000);
        return 'fine';
      }`,
    ),
    ...tool('stuck', '() => new Promise(() => {})', 'timeout: 50ms'),
    ...tool('big', `() => 'x'.repeat(300_000)`),
    ...tool(
      'count',
      `(_, ctx) => { ctx.progress(1, 2); ctx.progress(2, 2); return 'counted'; }`,
      'progress: "At {{done}}"',
    ),
    ...tool('constructor', `() => 'built'`),
    ...tool(
      'surroundings',
      `import { execFileSync } from 'node:child_process';
      export default (_, ctx) => ({
        env: ctx.env,
        child: JSON.parse(execFileSync(process.execPath, ['-p', 'JSON.stringify(process.env)'])),
        loaded: process.moduleLoadList.filter((name) => /^NativeModule (http|crypto)$/.test(name)),
      });`,
    ),
  });
});

async function surroundings(folder: string, env = {}, file?: string) {
  const server = launch(folder, [], env, file);
  server.send(callOf(modern, 'surroundings', {}, {}, 1));
  return JSON.parse(textOf((await server.reply(1)).result));
}

describe.each(eras)('over stdio in %s', (era) => {
  let session: Awaited<ReturnType<typeof connect>>;
  let raw: ReturnType<typeof launch>;
  const call = (name: string, args = {}) => session.client.callTool({ name, arguments: args });
  beforeAll(async () => {
    raw = launch(root);
    session = await connect(root, era);
  });

  it('lists every tool in one order, whatever was called before, and announces no change', async () => {
    raw.send(callOf(era, 'stuck'), callOf(era, 'constructor', {}, {}, 'built'), rpc(era, 'tools/list', {}, 'list'));
    const names = (await raw.reply('list')).result.tools.map(({ name }: { name: string }) => name);
    expect(names).toEqual((await session.client.listTools()).tools.map(({ name }) => name));
    expect(names).toEqual(names.toSorted());
    expect(textOf((await raw.reply('built')).result)).toBe('built');
    expect(raw.output.stdout).not.toContain('list_changed');
    expect(session.client.getInstructions()).toBe('Be brief.');
  });

  it('refuses bad arguments and unknown tools', async () => {
    expect(await call('echo', { text: 1 })).toMatchObject({ isError: true });
    expect(textOf(await call('echo'))).toMatch(/Invalid arguments.*text/s);
    await expect(call('absent')).rejects.toMatchObject({ code: -32602 });
    await expect(call('toString')).rejects.toMatchObject({ code: -32602 });
  });

  it('sends what a handler prints to stderr, with secrets masked', async () => {
    raw.send(callOf(era, 'noisy', {}, {}, 'noisy'));
    expect(textOf((await raw.reply('noisy')).result)).toBe('quiet');
    for (const text of ['at load', 'logged ***', 'written', 'by descriptor', 'first child', 'second child'])
      await raw.logged(text);
  });

  it('outlives stray rejections and exceptions', async () => {
    raw.send(callOf(era, 'hold', { id: 'a' }, {}, 'held'), callOf(era, 'stray'));
    for (const text of ['stray rejection', 'stray exception', 'holding a']) await raw.logged(text);
    raw.send(callOf(era, 'release', { id: 'a' }));
    expect(textOf((await raw.reply('held')).result)).toBe('released a');
  });

  it('gives a tool error at the deadline', async () => {
    expect(await call('stuck')).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('timed out') }],
    });
  });

  it('cuts a result of 300 KB, and says so', async () => {
    expect(textOf(await call('big'))).toMatch(/^x{100000}\n.*200000/);
  });

  it('stops the cancelled call alone, and never answers it', async () => {
    raw.send(callOf(era, 'hold', { id: 'b' }, {}, 'b'), callOf(era, 'hold', { id: 'c' }, {}, 'c'));
    await raw.logged('holding c');
    raw.send(cancelOf('b'));
    await raw.logged('aborted b');
    raw.send(callOf(era, 'release', { id: 'b' }), callOf(era, 'release', { id: 'c' }));
    expect(textOf((await raw.reply('c')).result)).toBe('released c');
    expect(raw.messages().filter(({ id }) => id === 'b')).toEqual([]);
  });

  it.each([0, ''])('takes %j for a progress token', async (progressToken) => {
    const id = `progress ${progressToken}`;
    raw.send(callOf(era, 'count', {}, { _meta: { progressToken } }, id));
    await raw.reply(id);
    const related = raw
      .messages()
      .filter((message) => message.id === id || message.params?.progressToken === progressToken);
    expect(related.map(({ params, result }) => params?.message ?? textOf(result))).toEqual(['At 1', 'At 2', 'counted']);
  });

  it('has no tasks', async () => {
    expect(JSON.stringify(session.client.getServerCapabilities())).not.toContain('tasks');
    raw.send(callOf(era, 'echo', { text: 'plain' }, { task: { ttl: 1000 } }, 'task'));
    expect(textOf((await raw.reply('task')).result)).toBe('plain');
    for (const method of ['tasks/get', 'tasks/result', 'tasks/list', 'tasks/cancel', 'tasks/update']) {
      raw.send(rpc(era, method, { taskId: 'x' }, method));
      expect((await raw.reply(method)).error.code).toBe(-32601);
    }
  });

  it('answers malformed and oversized lines with errors, and goes on', async () => {
    const { id, ...huge } = callOf(era, 'echo', { text: 'é'.repeat(300_000), id: 5 }, {}, 'first');
    raw.send('{"broken', '', { id: 'shapeless' }, { id, ...huge }, { ...huge, id: 'last' }, 'x'.repeat(300_000));
    raw.send(`${JSON.stringify(callOf(era, 'echo', { text: 'é'.repeat(90_000) }, {}, 'after'))}\r`);
    expect(textOf((await raw.reply('after')).result)).toBe('é'.repeat(90_000));
    expect(
      raw
        .messages()
        .slice(-6, -1)
        .map((message) => [message.id, message.error.code]),
    ).toEqual([
      [undefined, -32700],
      ['shapeless', -32600],
      ['first', -32600],
      ['last', -32600],
      [undefined, -32600],
    ]);
  });

  it('aborts its work and exits when stdin closes, with a timer open', async () => {
    raw.send(callOf(era, 'stray'), callOf(era, 'hold', { id: 'z' }));
    await raw.logged('holding z');
    raw.child.stdin.end();
    expect(await raw.exited).toBe(0);
    expect(raw.output.stderr).toContain('aborted z');
  });

  it('answers a request that was piped in, even without a line break', async () => {
    const piped = launch(root);
    piped.child.stdin.end(JSON.stringify(callOf(era, 'big')));
    expect(await piped.exited).toBe(0);
    expect(textOf(piped.messages()[0].result)).toContain('xxx');
  });
});

describe('the opening', () => {
  const legacy = '2025-11-25';
  const clientInfo = { name: 'test', version: '1' };
  const initialize = rpc(legacy, 'initialize', { protocolVersion: legacy, capabilities: {}, clientInfo }, 'opening');

  it.each([
    ['nothing', []],
    ['a malformed line', ['{"broken']],
    ['a probe', [rpc(modern, 'server/discover')]],
  ])('after %s, a handshake and all that is piped in behind it are served', async (_, before) => {
    const piped = launch(root);
    const cancelled = [callOf(legacy, 'hold', { id: 'gone' }, {}, 'gone'), cancelOf('gone')];
    piped.send(...before, initialize, ...cancelled, callOf(legacy, 'echo', { text: 'last' }, {}, 'last'));
    piped.child.stdin.end();
    expect(await piped.exited).toBe(0);
    const [opened, ...others] = piped.messages().slice(before.length);
    expect(opened.result.protocolVersion).toBe(legacy);
    expect(others.map(({ result }) => textOf(result))).toEqual(['last']);
  });

  it.each(['the end of the input', 'SIGTERM'])('%s before any message ends the server cleanly', async (cause) => {
    const idle = launch(root);
    idle.send('{"broken');
    await idle.reply(undefined);
    if (cause === 'SIGTERM') idle.child.kill();
    else idle.child.stdin.end();
    expect([await idle.exited, idle.output.stderr]).toEqual([0, '']);
  });
});

it('prints nothing when it has become busy, and changes a flag of V8', async () => {
  const busy = launch(root);
  busy.send(...Array.from({ length: 150 }, (_, id) => callOf(modern, 'echo', { text: 'a' }, {}, id)));
  await busy.reply(149);
  busy.child.stdin.end();
  expect([await busy.exited, busy.output.stderr]).toEqual([0, '']);
  expect(busy.messages().map(({ result }) => textOf(result))).toEqual(Array(150).fill('a'));
});

describe('the environment', () => {
  it("comes from the project's .env, and keeps keys from handlers and their children", async () => {
    writeFiles(join(root, '..'), { '.env': 'REGION=working-directory' });
    const { env, child, loaded } = await surroundings(root, {
      MCP_STATE_KEY: stateKey,
      MCP_CALLER_KEY: 'k',
      TOKEN: '',
    });
    expect(env).toEqual({ TOKEN: 'from a file', REGION: 'eu' });
    expect(child.OTHER).toBe('x');
    expect(Object.keys(child).filter((name) => name.endsWith('_KEY'))).toEqual([]);
    expect(loaded).toEqual([]);
  });

  it('wins over .env', async () => {
    expect((await surroundings(root, { TOKEN: 'given' })).env.TOKEN).toBe('given');
  });

  it("is never a stranger's, where dist/ was copied, and a missing variable is named", async () => {
    const stranger = scratch({ '.env': 'TOKEN=theirs', 'generated/lock.json': '{ "server": "another" }' });
    cpSync(join(root, 'dist'), join(stranger, 'dist'), { recursive: true });
    const refused = launch(stranger);
    expect(await refused.exited).toBe(1);
    expect(refused.output).toEqual({ stdout: '', stderr: expect.stringContaining('TOKEN (for the API)') });
    writeFiles(stranger, { 'dist/.env': 'TOKEN=beside' });
    expect((await surroundings(stranger)).env.TOKEN).toBe('beside');
  });

  it('must not have a short state key', async () => {
    const refused = launch(root, [], { MCP_STATE_KEY: 'short' });
    expect(await refused.exited).toBe(1);
    expect(refused.output.stderr).toContain('32 bytes');
  });
});

describe('the command line', () => {
  it('has help that lists the variables', async () => {
    const help = launch(root, ['--help']);
    expect(await help.exited).toBe(0);
    expect(help.output.stdout).toMatch(/plumbing 1\.2\.3.*--http.*TOKEN \(required\) {2}for the API/s);
  });

  it.each(['--htp', 'worker', '--port 1', '--http --port 1e3'])('refuses %s', async (args) => {
    const wrong = launch(root, args.split(' '));
    expect(await wrong.exited).toBe(2);
    expect(wrong.output.stderr).toContain('Try --help.');
  });
});
