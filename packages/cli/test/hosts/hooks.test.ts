import { existsSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { built, inkwire, linkPackages, run, scratch } from '../../../../test/support/project.js';
import { compile } from '../../../compiler/src/index.js';
import { checkEnforceable } from '../../src/hooks/check-enforceable.js';
import { withHooks } from '../../src/install/hook-entries.js';
import { json } from '../../src/install/json.js';
import { install, readJson } from './support.js';

const hook = (keys: string, body = '') => `---\n${keys}\n---\n${body}`;

const guard = `const answers = {
  deny: () => ({ deny: 'No.' }),
  talk: () => void console.log('chatter'),
  rewrite: () => ({ input: { command: 'ls' } }),
  remind: () => ({ context: 'Mind the step.' }),
  misspell: () => ({ denied: 'No.' }),
  throw() { throw new Error('the key is sk-123'); },
  exit: () => process.exit(0),
  hang: () => new Promise(() => {}),
  backtrack: () => void /(a+)+b/.test('a'.repeat(99)),
  async spin() { await null; /(a+)+b/.test('a'.repeat(99)); },
};
export default (event) => event.kind === 'shell' ? answers[event.command]?.() : { deny: [event.kind, ...event.paths].join(' ') };`;

describe("a hook's program", () => {
  let root: string;
  beforeAll(async () => {
    root = await built({
      'hooks/guard.md': hook('on: before-tool\nmatch: [shell, write, refund]\nrun: ./guard.js'),
      'hooks/hasty.md': hook('on: before-tool\nrun: ./guard.js\ntimeout: 100ms'),
      'hooks/waiting.md': hook('on: before-tool\nrun: ./waiting.js\ntimeout: 100ms'),
      // The command ends once the hook's process has, since it writes to that.
      'hooks/waiting.js': `import { execFileSync } from 'node:child_process';
export default () => void execFileSync(process.execPath, ['-e', 'setInterval(() => console.log(1), 200)']);`,
      'hooks/guard.js': guard,
      'server.md': '---\nname: shop\n---\n',
    });
  });
  const send = (host: string, event: object, name = 'guard') =>
    run(process.execPath, [join(root, `dist/hooks/${name}.cjs`), host], {
      input: JSON.stringify({ cwd: '/shop', ...event }),
    });
  const shell = (command: string, name?: string) =>
    send('claude-code', { tool_name: 'Bash', tool_input: { command, timeout: 5 } }, name);
  const decisionIn = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput;

  test('prints nothing for no opinion, whatever its handler prints, and keeps the arguments that it does not replace', async () => {
    expect(await shell('talk')).toMatchObject({ code: 0, stdout: '', stderr: 'chatter\n' });
    expect(decisionIn(await shell('rewrite'))).toEqual({
      hookEventName: 'PreToolUse',
      updatedInput: { command: 'ls', timeout: 5 },
    });
  });

  test.each([
    ['misspell'],
    ['throw'],
    ['exit'],
    ['hang', 'hasty'],
    ['backtrack', 'hasty'],
    ['spin', 'hasty'],
    ['wait', 'waiting'],
  ])('denies when its handler does %s', async (command, name) => {
    const ended = await shell(command, name);
    expect(decisionIn(ended)).toMatchObject({
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringContaining('denied'),
    });
    expect([ended.stdout.includes('sk-123'), ended.code === 0]).toEqual([false, !['spin', 'wait'].includes(command)]);
  });

  test.each([
    ['cursor', { tool_name: 'Shell', tool_input: { command: 'deny' } }, { permission: 'deny', agent_message: 'No.' }],
    ['cursor', { tool_name: 'MCP:refund', tool_input: '{}' }, { agent_message: 'mcp' }],
    [
      'gemini',
      { tool_name: 'write_file', tool_input: { file_path: 'a/%2e%2e/%2e%2e/b' } },
      { reason: 'write /b /shop/a/%2e%2e/%2e%2e/b' },
    ],
    [
      'gemini',
      { tool_name: 'replace', tool_input: { file_path: '@a/100%' } },
      { reason: 'write /shop/a/100% /shop/@a/100%' },
    ],
    ['copilot', { toolName: 'edit', toolArgs: '{"path":"a/../b"}' }, { permissionDecisionReason: 'write /shop/b' }],
    [
      'codex',
      {
        tool_name: 'apply_patch',
        tool_input: { command: '*** Begin Patch\n*** Update File: a\n*** Move to: b\n*** Delete File: /c' },
      },
      { hookSpecificOutput: { permissionDecisionReason: 'write /shop/a /shop/b /c' } },
    ],
  ])('reads and answers in the format of %s: %j', async (host, event, answer) => {
    expect(JSON.parse((await send(host, event)).stdout)).toMatchObject(answer);
  });

  test('gives a guard the file behind a link too, under the name that the project has', async () => {
    const disk = realpathSync(scratch({ 'shop/a.txt': '', 'private/deep/key': '' }));
    const links = { alias: 'shop', 'shop/out': '../private/deep', 'shop/new': '../private/new', 'shop/loop': 'loop/x' };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(disk, link));
    const paths = ['a.txt', 'out/key', 'out/a/b', 'new', 'out/../b'];
    const edit = (path: string) => send('copilot', { cwd: join(disk, 'alias'), toolName: 'edit', toolArgs: { path } });
    const answers = await Promise.all(paths.map(edit));
    expect(answers.map(({ stdout }) => JSON.parse(stdout).permissionDecisionReason.replaceAll(disk, ''))).toEqual([
      'write /alias/a.txt',
      'write /alias/out/key /private/deep/key',
      'write /alias/out/a/b /private/deep/a/b',
      'write /alias/new /private/new',
      'write /alias/b /private/b',
    ]);
    expect((await edit('loop')).stdout).toContain('/alias/loop');
  });

  test("tells the user of context that the host's model cannot get", async () => {
    const { stdout, stderr } = await send('gemini', {
      tool_name: 'run_shell_command',
      tool_input: { command: 'remind' },
    });
    expect(JSON.parse(stdout)).toEqual({ systemMessage: stderr.trim() });
    expect(stderr).toMatch(/takes no `context`.*Mind the step/);
  });

  test('passes over another tool whose name ends like the one that it matches', async () => {
    const event = { tool_name: 'mcp_shop_no_refund', mcp_context: { tool_name: 'no_refund' } };
    expect((await send('gemini', event)).stdout).toBe('');
  });

  test('is installed beside the hooks that are there, denies once it is missing, and is taken out with its document', async () => {
    const home = scratch({ '.claude/settings.json': '{ "hooks": { "Stop": [] } }' });
    expect((await install(root, home, 'claude-code', '--user')).stdout).toContain('Put 3 hooks in');
    const [{ matcher, hooks }] = readJson(home, '.claude/settings.json').hooks.PreToolUse;
    expect(matcher).toMatch(/^\^\(Bash\|.*Write.*refund/);
    rmSync(join(root, 'hooks'), { recursive: true });
    expect((await install(root, home, 'claude-code', '--user')).stdout).toContain('Took its hooks out');
    expect(readJson(home, '.claude/settings.json')).toEqual({ hooks: { Stop: [], PreToolUse: [] } });
    expect((await run('sh', ['-c', hooks[0].command])).code).toBe(2);
  });
});

test("a hook's examples become tests, which fail for a wrong answer and for a stub", async () => {
  const examples = `examples:
  - { name: refuses, event: { path: /a.env }, expect: { deny: a.env } }
  - { name: passes, event: { command: ls } }
  - { name: is wrong, event: { path: /b } }`;
  const root = scratch({
    'hooks/guard.md': hook(`on: before-tool\nmatch: write\nrun: ./guard.ts\n${examples}`),
    'hooks/guard.ts': 'export default ({ paths }) => ({ deny: "Not " + paths });',
    'hooks/unwritten.md': hook('on: stop\nrun: ./unwritten.ts'),
  });
  linkPackages(root);
  await inkwire(root, 'generate');
  const vitest = join(root, 'node_modules/vitest/vitest.mjs');
  const { stdout } = await run(process.execPath, [vitest, 'run', 'hooks.test', '--reporter=json'], { cwd: root });
  const results = JSON.parse(stdout).testResults[0].assertionResults.map(({ status }) => status);
  expect(results).toEqual(['passed', 'passed', 'passed', 'failed', 'failed']);
});

test("an install replaces its own entries, and keeps others' with their comments", () => {
  const entries = (names: string[]) => ({
    host: 'cursor',
    owner: 'shop',
    hooks: names.map((name) => ({ name, on: 'stop', timeoutMs: 1000 })),
    commandFor: (script) => `node "./dist/${script}"`,
  });
  const theirs =
    '{\r\n  "version": 1,\r\n  "hooks": {\r\n    "stop": [\r\n      { "command": "mine" } // keep\r\n    ]\r\n  }\r\n}';
  const first = withHooks(theirs, entries(['a', 'b']));
  expect(withHooks(first, entries(['a', 'b']))).toBe(first);
  const commands = json.parse(withHooks(first, entries(['c']))).hooks.stop.map(({ command }) => command);
  expect(commands).toEqual(['node "./dist/hooks/c.cjs" cursor shop', 'mine']);
  expect(withHooks(first, entries([]))).toBe(theirs);
  expect(JSON.parse(withHooks('', entries(['a'])))).toMatchObject({ version: 1, hooks: { stop: [{ timeout: 11 }] } });
});

test.each([
  [
    'on: before-tool\nrun: ./h.ts',
    "export default (e) => (e.command ? { ask: 'Sure?' } : undefined);",
    ['codex', 'cursor'],
  ],
  ['on: before-tool\nrun: ./h.ts', "export { default } from './other.js';", ['cursor', 'gemini']],
  [
    'on: before-tool\nrun: ./h.ts',
    "export default () => { run('x', { context: 1 }); return { deny: 'Do not ask.' }; };",
    [],
  ],
  [
    'on: before-tool\nrun: ./h.ts',
    "export default () => { const a = {}; a.context = 'Mind.'; return a; };",
    ['cursor', 'gemini'],
  ],
  ['on: before-tool\nmatch: read\nrun: ./h.ts', 'export default () => {};', ['codex']],
  ['on: prompt', '', ['cursor']],
])('`%s` with `%s` is an error for the hosts that would ignore it', async (keys, handler, refusing) => {
  const other = "export default () => { const answer = { context: 'Mind.' }; return answer; };";
  const root = scratch({ 'hooks/h.md': hook(keys, 'Mind.'), 'hooks/h.ts': handler, 'hooks/other.ts': other });
  const { hooks } = (await compile({ root })).model;
  const hosts = ['claude-code', 'codex', 'copilot', 'cursor', 'gemini'];
  const faults = await Promise.all(hosts.map((host) => checkEnforceable(root, hooks, host)));
  expect(hosts.filter((_, index) => faults[index].length > 0)).toEqual(refusing);
});

test('a hook that a host cannot enforce stops `install` and `pack` before they write', async () => {
  const root = scratch({ 'hooks/h.md': hook('on: prompt', 'Mind.') });
  for (const ended of [await install(root, scratch(), 'cursor'), await inkwire(root, 'pack', '--for', 'cursor')]) {
    expect(ended).toMatchObject({ code: 1, output: expect.stringContaining('hook-unenforceable') });
  }
  expect([existsSync(join(root, '.cursor')), existsSync(join(root, 'dist/cursor'))]).toEqual([false, false]);
});

test('`install` says that it leaves out the hooks that a plugin already has', async () => {
  const root = scratch({
    '.claude-plugin/plugin.json': '{ "name": "shop" }',
    'hooks/h.md': hook('on: prompt', 'Mind.'),
  });
  expect((await install(root, scratch(), 'codex')).stdout).toMatch(/own hooks .* not installed.*pack --for codex/);
});

test.each([
  [hook('run: ./h.ts'), 'missing-key'],
  [hook('on: before_tool', 'Mind.'), 'invalid-value'],
  ['---\non: stop\nrun: ./h.ts\n', 'bad-fence'],
  [hook('on: prompt'), 'invalid-hook'],
  [hook('on: stop', 'Go on.'), 'invalid-hook'],
  [hook('on: prompt\nmatch: shell', 'Mind.'), 'invalid-hook'],
  [hook('on: stop\nrun: ./h.ts\nexamples: [{ name: a, expect: { ask: b } }]'), 'invalid-hook'],
  [hook('on: after-tool\nmatch: Shell', 'Mind.'), 'similar-match'],
])('reports %j', async (text, code) => {
  const { diagnostics } = await compile({ root: scratch({ 'hooks/h.md': text, 'hooks/notes.md': '# Notes' }) });
  expect(diagnostics.map((one) => one.code)).toEqual([code]);
});
