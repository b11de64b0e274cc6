import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, eras, newClient, textOf } from '../../../test/support/client.js';
import { eventually } from '../../../test/support/eventually.js';
import { commitAll, succeed } from '../../../test/support/packages.js';
import { cli, inkwire, scratch, writeFiles } from '../../../test/support/project.js';
import { handled, tool } from './documents.js';

const slow = (word) => `import { existsSync } from 'node:fs';
export default async (_input, ctx) => {
  ctx.progress(1);
  while (!existsSync(new URL('../go', import.meta.url))) await new Promise((resolve) => setTimeout(resolve, 20));
  return '${word} ' + process.pid;
};`;

async function startDev(root, era, transportKind) {
  const seen = { log: '', tools: [], prompts: [], errors: [] };
  const names = (list) => ({
    debounceMs: 0,
    onChanged: (_error, items) => (seen[list] = items?.map(({ name }) => name)),
  });
  const client = newClient(era, {
    capabilities: { elicitation: { form: {} } },
    listChanged: { tools: names('tools'), prompts: names('prompts') },
  });
  client.onerror = (error) => seen.errors.push(error.message);
  const keep = (chunk) => {
    seen.log += chunk;
  };
  if (transportKind === 'stdio') {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [cli, '-C', root, 'dev'],
      stderr: 'pipe',
    });
    transport.stderr?.on('data', keep);
    // Before its folder is removed, which it would take for an edit.
    onTestFinished(() => client.close());
    await client.connect(transport);
  } else {
    const child = spawn(process.execPath, [cli, '-C', root, 'dev', '--http', '--port', '0']);
    onTestFinished(async () => {
      await client.close();
      child.kill();
      expect(await once(child, 'close')).toEqual([0, null]);
    });
    child.stderr.on('data', keep);
    await eventually(() => expect(seen.log).toMatch(/http:\S+\/mcp/));
    await client.connect(new StreamableHTTPClientTransport(new URL(/http:\S+/.exec(seen.log)[0])));
  }
  const call = async (name, options = {}) => textOf(await client.callTool({ name, arguments: {} }, options));
  return { client, seen, call, pid: client.transport.pid };
}

const ways = eras.flatMap((era) => ['stdio', 'http'].map((transport) => [era, transport]));

test.each(ways)('a %s client over %s stays connected through edits', async (era, transport) => {
  const root = scratch({
    'tools/hello.md': tool('One'),
    'tools/wipe.md': tool('Wiped by the old code', 'confirm: Wipe?'),
    ...handled('slow', slow('old')),
    ...handled('crash', 'export default () => process.exit(3);'),
  });
  const { client, seen, call } = await startDev(root, era, transport);
  expect(await call('hello')).toContain('One');

  // A call and a question are under way while the server is replaced.
  const [onprogress, asked] = [vi.fn(), vi.fn()];
  client.setRequestHandler('elicitation/create', () => new Promise(asked));
  const [running, asking] = [call('slow', { onprogress }), call('wipe')];
  await eventually(() => expect(onprogress.mock.calls.length * asked.mock.calls.length).toBe(1));
  rmSync(join(root, 'tools/wipe.md'));
  writeFiles(root, { 'tools/slow.ts': slow('new'), 'tools/added.md': tool('Added'), 'prompts/first.md': 'First.' });
  await eventually(() =>
    expect(seen).toMatchObject({ tools: ['added', 'crash', 'hello', 'slow'], prompts: ['first'] }),
  );
  writeFiles(root, { go: '' });
  asked.mock.calls[0][0]({ action: 'accept', content: { confirm: true } });
  expect(await asking).toContain('old code');
  const [word, pid] = (await running).split(' ');
  expect([word, await call('slow')]).toEqual(['old', expect.stringContaining('new')]);
  await eventually(() => expect(() => process.kill(Number(pid), 0)).toThrow());

  writeFiles(root, { 'tools/hello.md': tool('{{input.nothing}}') });
  await eventually(() => expect(seen.log).toMatch(/tools\/hello\.md:5:\d+ error/));
  expect(await call('hello')).toContain('One');
  expect(seen.errors).toEqual([]);

  await expect(call('crash')).rejects.toThrow();
  expect(await call('hello')).toContain('One');
});

test('handlers and what they import are watched, and stack traces point at them', async () => {
  const root = scratch(handled('fail', 'export default () => "fine";'));
  const { seen, call } = await startDev(root, '2026-07-28', 'stdio');
  writeFiles(root, { 'tools/fail.ts': 'export { fail as default } from "../src/fail.js";' });
  await eventually(() => expect(seen.log).toContain('unresolved-import'));
  expect(await call('fail')).toBe('fine');

  writeFiles(root, { 'src/fail.ts': 'await 0;\nexport function fail(): never {\n  throw new Error("boom");\n}' });
  await eventually(() => expect(seen.log).toContain('Reloaded'));
  await call('fail');
  await eventually(() => expect(seen.log).toContain(`${join(root, 'src/fail.ts')}:3:`));

  writeFiles(root, {
    'server.md': '---\nenv:\n  WORD: { description: A word }\n---\n',
    'src/fail.ts': 'export const fail = (_, ctx) => ctx.env.WORD;',
  });
  await eventually(() => expect(seen.log).toMatch(/Missing variables: WORD[\s\S]*last good server/));
  writeFiles(root, { '.env': 'WORD=set' });
  await eventually(async () => expect(await call('fail')).toBe('set'));
  expect(existsSync(join(root, 'dist'))).toBe(false);
});

test('faults between files are reported, and a file that only an edit brought in is watched', async () => {
  const root = scratch({
    ...handled('a', 'import { word } from "../src/word.js";\nexport default () => word;'),
    'src/word.ts': 'export const word = "one";',
  });
  const { seen, call } = await startDev(root, '2025-11-25', 'stdio');
  async function save(files, news = 'Reloaded') {
    seen.log = '';
    writeFiles(root, files);
    await eventually(() => expect(seen.log).toContain(news));
  }
  expect(await call('a')).toBe('one');
  await save({ 'src/word.ts': 'export const other = 1;' }, 'last good');
  expect(seen.log).toMatch(/tools\/a\.ts:1:\d+ error/);
  await save({ 'src/word.ts': 'export { default as word } from "./old.cjs";' }, 'unresolved-import');
  await save({ 'src/old.cjs': 'module.exports = "two";' });
  expect(await call('a')).toBe('two');
  await save({ 'tools/a.ts': 'export const handler = () => "a";' }, 'no default export');
  expect(await call('a')).toBe('two');
});

test.runIf(process.platform === 'linux')(
  'the process that stands by runs the newest code, is replaced if it dies, and ends with `dev`',
  async () => {
    const saying = (word) => handled('say', `export default () => '${word} ' + process.pid;`);
    const root = scratch(saying('one'));
    const { client, call, pid } = await startDev(root, '2025-11-25', 'stdio');
    const children = () => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim().split(' ');
    async function standby() {
      const [, serving] = (await call('say')).split(' ');
      await eventually(() => expect(children()).toEqual([serving, expect.any(String)]));
      return children()[1];
    }

    const first = await standby();
    writeFiles(root, saying('two'));
    await eventually(async () => expect(await call('say')).toBe(`two ${first}`));

    process.kill(Number(await standby()), 'SIGKILL');
    await eventually(() => expect(children()).toHaveLength(1));
    writeFiles(root, saying('three'));
    await eventually(async () => expect(await call('say')).toContain('three'));

    const last = await standby();
    await client.close();
    await eventually(() => expect(existsSync(`/proc/${last}`)).toBe(false));
  },
);

test('a handler loads files, URLs and native packages as it does after `build`', async () => {
  const root = scratch({
    'data/word.mjs': 'export default await Promise.resolve("loaded");',
    ...handled(
      'load',
      `import Database from 'libsql';
       const urls = [new URL('../data/word.mjs', import.meta.url).href, 'data:text/javascript,export default "é"'];
       export default async () => {
         const modules = await Promise.all(urls.map((url) => import(url)));
         return [...modules.map((module) => module.default), typeof Database, 'import(x)'].join(' ');
       };`,
    ),
  });
  const { call } = await startDev(root, '2026-07-28', 'stdio');
  expect(await call('load')).toBe('loaded é function import(x)');
  await inkwire(root, 'build');
  const { client } = await connect(root);
  expect(textOf(await client.callTool({ name: 'load', arguments: {} }))).toBe('loaded é function import(x)');
});

test('Git can switch branches that commit generated/, because nothing is written from half a checkout', async () => {
  const root = scratch(handled('which', 'export default () => "main";'));
  const git = (...args) => succeed(root, ['git', ...args]);
  await inkwire(root, 'generate');
  await commitAll(root);
  await git('checkout', '-b', 'other');
  writeFiles(root, {
    ...handled('which', 'export default () => "other";'),
    ...handled('extra', 'export default () => "extra";'),
    '.gitattributes': 'tools/extra.ts filter=slow\n',
  });
  await inkwire(root, 'generate');
  await commitAll(root);
  await git('checkout', 'main');
  // The checkout stalls between a document and its handler, as a large one does, and records what has been written.
  const stall =
    "setTimeout(() => { fs.writeFileSync('../stub', '' + fs.existsSync('tools/extra.ts')); process.stdin.pipe(process.stdout) }, 700)";
  await git('config', 'filter.slow.smudge', `node -e "${stall}"`);

  const { call } = await startDev(root, '2026-07-28', 'stdio');
  for (const branch of ['other', 'main']) {
    await git('checkout', branch);
    await eventually(async () => expect(await call('which')).toBe(branch));
    expect(await git('status', '--short')).toBe('');
  }
  expect(readFileSync(join(root, '../stub'), 'utf8')).toBe('false');
});

test.runIf(process.platform !== 'win32')(
  'a project may have more tools than a process may have open files',
  async () => {
    const root = scratch(
      Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`tools/t${index}.md`, tool('Hi')])),
    );
    const client = newClient('2025-11-25');
    onTestFinished(() => client.close());
    const args = ['-c', 'ulimit -n 200 && exec "$@"', 'sh', process.execPath, cli, '-C', root, 'dev'];
    await client.connect(new StdioClientTransport({ command: 'sh', args, stderr: 'ignore' }));
    expect((await client.listTools()).tools).toHaveLength(300);
  },
);

test.runIf(process.version.startsWith('v20.'))('--inspect says which Node it needs', async () => {
  expect(await inkwire(scratch(), 'dev', '--inspect')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Node 22'),
  });
});
