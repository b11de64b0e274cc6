import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getMcpConfigForManifest } from '@anthropic-ai/mcpb';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newClient, textOf } from '../../../../test/support/client.js';
import { nodeFolder } from '../../../../test/support/programs.js';
import { cli, inkwire, linkModules, repository, run, scratch, writeFiles } from '../../../../test/support/project.js';
import { published } from '../../../../test/support/samples.js';
import { contentsOf, database, homeAt, install, readJson, secret, shop, start } from './support.js';

const targets = ['agent-plugin', 'claude-code', 'codex', 'cursor', 'mcpb', 'registry', 'docker'];

const schemas = join(published, 'schemas');
const mcpb = (...args) =>
  run(process.execPath, [join(repository, 'node_modules/@anthropic-ai/mcpb/dist/cli/cli.js'), ...args]);
const call = async (client, name) => textOf(await client.callTool({ name }));
const only = ({ mcpServers }) => Object.values(mcpServers)[0];
const instruction = (out, name) =>
  JSON.parse(readFileSync(join(out, 'Dockerfile'), 'utf8').match(`\n${name} (\\[.*)`)?.[1] ?? '[]');

async function pack(root, target, out = scratch()) {
  const { code, output } = await inkwire(root, 'pack', '--for', target, '--out', out);
  expect(code, output).toBe(0);
  return out;
}

/** For each target, what its host makes of a bundle: an entry, and the values of its placeholders. */
const launches = {
  'agent-plugin': (out) => [{ ...only(readJson(out, 'mcp.json')), env: { TOKEN: 'given' } }, { PLUGIN_ROOT: out }],
  'claude-code': (out) => [
    only(readJson(out, '.mcp.json')),
    { CLAUDE_PLUGIN_ROOT: out, 'user_config.TOKEN': 'given', 'user_config.GREETING': '' },
  ],
  codex(out) {
    const entry = only(readJson(out, readJson(out, '.codex-plugin/plugin.json').mcpServers));
    expect(entry.env_vars).toEqual(['TOKEN', 'GREETING']);
    return [{ ...entry, cwd: join(out, entry.cwd), env: { TOKEN: 'given' } }, {}];
  },
  cursor(out) {
    const { mcpServers, variables } = readJson(out, '.cursor-plugin/plugin.json');
    expect(variables).toMatchObject({ required: ['TOKEN'], properties: { TOKEN: { writeOnly: true } } });
    return [only(readJson(out, mcpServers)), { CURSOR_PLUGIN_ROOT: out, TOKEN: 'given', GREETING: 'Hello' }];
  },
  async mcpb(out) {
    const extensionPath = join(scratch(), 'unpacked');
    expect((await mcpb('unpack', join(out, 'corner-shop.mcpb'), extensionPath)).code).toBe(0);
    expect(await mcpb('validate', join(extensionPath, 'manifest.json'))).toMatchObject({ code: 0 });
    expect(readdirSync(extensionPath)).toContain('LICENSE');
    const manifest = readJson(extensionPath, 'manifest.json');
    const userConfig = { TOKEN: 'given' };
    return [
      await getMcpConfigForManifest({ manifest, extensionPath, systemDirs: {}, userConfig, pathSeparator: '/' }),
      {},
    ];
  },
  async registry(out) {
    const { name, packages } = readJson(out, 'server.json');
    expect([name, readJson(out, 'package.json').mcpName]).toEqual(Array(2).fill('io.github.corner/corner-shop'));
    expect(packages[0].environmentVariables[0]).toMatchObject({ name: 'TOKEN', isSecret: true, isRequired: true });
    const user = scratch({ 'package.json': '{}' });
    const tarball = (await run('npm', ['pack', '--silent', out], { cwd: user })).stdout.trim();
    expect(await run('npm', ['install', '--no-audit', `./${tarball}`], { cwd: user })).toMatchObject({ code: 0 });
    return [{ command: 'npx', args: ['--no', packages[0].identifier], cwd: user, env: { TOKEN: 'given' } }, {}];
  },
  async docker(out) {
    if (existsSync(join(out, 'package.json'))) {
      expect(await run('npm', ['install', '--no-audit'], { cwd: out })).toMatchObject({ code: 0 });
    }
    const [command, ...args] = [...instruction(out, 'ENTRYPOINT'), ...instruction(out, 'CMD')];
    return [{ command, args, cwd: out, env: { TOKEN: 'given' } }, {}];
  },
};

function shopWithProgram() {
  const root = scratch({
    ...shop,
    'bin/open': '#!/bin/sh\necho open',
    'tools/open.md': '---\ndescription: Opens.\nexec: [./bin/open]\n---\n',
  });
  chmodSync(join(root, 'bin/open'), 0o755);
  return root;
}

test.each(targets)(
  '%s is the same from any checkout, has no secret, and starts without the project',
  async (target) => {
    const [root, twin] = [shopWithProgram(), shopWithProgram()];
    const out = await pack(root, target);
    const again = await run(process.execPath, [cli, 'pack', '--for', target], { cwd: twin, env: { TZ: 'Asia/Tokyo' } });
    expect(again.code).toBe(0);
    const files = contentsOf(out);
    expect(contentsOf(join(twin, 'dist', target))).toEqual(files);
    expect(Object.keys(files).filter((path) => path.includes('.env') || files[path].includes(secret))).toEqual([]);

    rmSync(root, { recursive: true });
    const client = await start(...(await launches[target](out)));
    expect(await call(client, 'greet')).toContain('Hello!');
    expect(await call(client, 'open')).toContain('open\\n');
    expect(await call(client, 'hours')).toMatch(/^9 to 5 (?!\$)/);
    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['git_ship', 'typed', 'Clerk']);
  },
);

test('Codex gets commands and agents as skills that only the user starts, and Cursor gets them named', async () => {
  const root = scratch(shop);
  expect(contentsOf(await pack(root, 'codex'))).toMatchObject({
    'skills/git-ship/SKILL.md': expect.stringMatching(/name: git-ship[\s\S]*Ship \$ARGUMENTS/),
    'skills/clerk/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
  });
  expect(contentsOf(await pack(root, 'cursor'))['commands/git-ship.md']).toContain('name: git-ship');
});

describe.runIf(existsSync(schemas))('the Agent Plugins schemas', () => {
  test('accept the bundle', async () => {
    const out = await pack(scratch(shop), 'agent-plugin');
    const ajv = new Ajv2020({ strict: false });
    ajv.validate(readJson(schemas, 'agent-plugin-1.0.0.json'), readJson(out, 'plugin.json'));
    expect(ajv.errors).toBeNull();
    ajv.validate(readJson(schemas, 'agent-plugin-mcp-1.0.0.json'), readJson(out, 'mcp.json'));
    expect(ajv.errors).toBeNull();
  });
});

test.each(['claude-code', 'registry', 'docker'])('%s has the packages of a mounted script', async (target) => {
  const root = scratch({
    ...shop,
    'server.md': shop['server.md'].replace('env:', 'mount: { old: { command: [node, old.js] } }\nenv:'),
    'old.js': `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
serveStdio(() => {
  const server = new McpServer({ name: 'old', version: '1.0.0' });
  server.registerTool('ping', { annotations: { readOnlyHint: true } }, () => ({ content: [{ type: 'text', text: 'pong' }] }));
  return server;
});`,
  });
  linkModules(root);
  expect(await inkwire(root, 'sync')).toMatchObject({ code: 0 });
  const out = await pack(root, target);
  rmSync(root, { recursive: true });
  expect(await call(await start(...(await launches[target](out))), 'old_ping')).toBe('pong');
});

test.each(['mcpb', 'registry', 'docker'])(
  '%s reads the packed database, and keeps written rows across an update',
  async (target) => {
    const root = scratch({
      ...shop,
      'tools/price.md':
        '---\ndescription: Price.\nsql: { database: data/prices.db, query: SELECT price FROM prices }\n---\n',
      'tools/order.md':
        '---\ndescription: Order.\nsql:\n  database: orders.db\n  write: true\n  query:\n' +
        '    - CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY)\n' +
        '    - INSERT INTO orders DEFAULT VALUES RETURNING id\n---\nOrder {{#each output.rows}}{{id}}{{/each}}',
    });
    database(join(root, 'data/prices.db'), 'CREATE TABLE prices (price); INSERT INTO prices VALUES (42)').close();
    database(
      join(root, 'orders.db'),
      'CREATE TABLE orders (id INTEGER PRIMARY KEY); INSERT INTO orders VALUES (70)',
    ).close();
    const home = scratch();
    for (const order of ['Order 1', 'Order 2']) {
      const out = await pack(root, target);
      if (target === 'mcpb') expect(readJson(out, 'manifest.json').compatibility.platforms).toEqual([process.platform]);
      else expect(readdirSync(join(out, 'server/dist'))).not.toContain('node_modules');
      const client = await start(...(await launches[target](out)), home);
      expect(await call(client, 'price')).toContain('42');
      expect(await call(client, 'order')).toBe(order);
      await client.close();
    }
  },
);

test('an MCPB with only SQLite runs as in Electron: with no add-on, and no Node to start', async () => {
  const sum = "---\ndescription: Sum.\nsql: { database: ':memory:', query: SELECT 40 + 2 AS sum }\n---\n";
  const [entry] = await launches.mcpb(
    await pack(scratch({ LICENSE: 'MIT', 'server.md': '---\nname: corner-shop\n---\n', 'tools/sum.md': sum }), 'mcpb'),
  );
  expect(entry.command).toBe('node');
  const electron = scratch({ 'electron.cjs': "process.versions.electron = '40.0.0';\nprocess.execPath = __filename;" });
  const args = ['--no-addons', '--require', join(electron, 'electron.cjs'), ...entry.args];
  expect(await call(await start({ command: join(await nodeFolder(24), 'node'), args }), 'sum')).toContain('42');
});

test('an MCPB with SQLite and tasks leaves Electron for an installed Node, which need not be on the PATH', async () => {
  const root = scratch({
    ...shop,
    'tools/sum.md':
      "---\ndescription: Sum.\ntask: optional\nsql: { database: ':memory:', query: SELECT 40 + 2 AS sum }\n---\n",
  });
  const out = await pack(root, 'mcpb');
  const [entry] = await launches.mcpb(out);
  // Claude Desktop keeps the command `node` for Electron.
  const { platform_overrides: overrides } = readJson(out, 'manifest.json').server.mcp_config;
  expect([entry.command, overrides.win32.command]).toEqual(['/bin/sh', 'node.exe']);

  const home = scratch({
    '.nvm/versions/node/v18.0.0/bin/node': '#!/bin/sh\nexit 1',
    '.nvm/versions/node/v20.19.0/bin/npm': '',
  });
  chmodSync(join(home, '.nvm/versions/node/v18.0.0/bin/node'), 0o755);
  symlinkSync(process.execPath, join(home, '.nvm/versions/node/v20.19.0/bin/node'));
  const client = await start({ ...entry, env: { ...entry.env, PATH: scratch() } }, {}, home);
  expect(await call(client, 'sum')).toContain('42');
  expect(await call(client, 'greet')).toContain('Hello!');

  const plain = await pack(scratch({ 'tools/a.md': '---\ndescription: A.\n---\nA' }), 'mcpb');
  expect(readJson(plain, 'manifest.json').server.mcp_config.command).toBe('node');
});

test("with `auth`, the Dockerfile's command serves HTTP and its health check passes", async () => {
  const server = '---\nname: door\nenv: { KEYS: { secret: true } }\nauth: { keys: KEYS }\n---\n';
  const out = await pack(scratch({ 'server.md': server, 'tools/a.md': '---\ndescription: A.\n---\nIn.' }), 'docker');
  const [command, ...args] = [...instruction(out, 'ENTRYPOINT'), ...instruction(out, 'CMD')];
  expect(args.slice(-2)).toEqual(['--host', '0.0.0.0']);
  const key = 'k'.repeat(40);
  // There is no container around it here, so the later option keeps it on this machine.
  const child = spawn(command, [...args, '--host', '127.0.0.1'], {
    cwd: out,
    env: { ...process.env, ...homeAt(scratch()), PORT: '0', KEYS: `ada=${key}` },
  });
  onTestFinished(() => void child.kill());
  const log = String(await once(child.stderr, 'data'));
  const url = new URL(log.match(/http:[^"\s]+/)?.[0] ?? log);
  const [check, ...checkArgs] = instruction(out, 'HEALTHCHECK CMD');
  expect((await run(check, checkArgs, { env: { PORT: url.port } })).code).toBe(0);
  const client = newClient('2026-07-28');
  await client.connect(
    new StreamableHTTPClientTransport(url, { requestInit: { headers: { authorization: `Bearer ${key}` } } }),
  );
  expect(await call(client, 'a')).toBe('In.');
});

describe('a kill', () => {
  const delays = (count, max) => fc.sample(fc.noBias(fc.nat(max)), { seed: 3, numRuns: count });

  /** Kills a command `delayMs` after it starts to write in `folder`. */
  async function kill(root, args, folder, delayMs) {
    const watcher = watch(folder);
    const child = spawn(process.execPath, [cli, ...args], {
      cwd: root,
      stdio: 'ignore',
      env: { ...process.env, ...homeAt(folder) },
    });
    const exit = once(child, 'exit');
    await Promise.race([once(watcher, 'change').then(() => delayMs && sleep(delayMs)), exit]);
    child.kill('SIGKILL');
    watcher.close();
    expect((await exit)[0] ?? 0).toBe(0);
  }

  test('of pack, again and again as the project changes, leaves a folder that the next run completes', async () => {
    const [root, out] = [scratch(shop), scratch({ 'mine.txt': 'mine' })];
    for (const [round, delay] of delays(12, 40).entries()) {
      rmSync(join(root, 'commands'), { recursive: true });
      const names = Array.from({ length: 100 }, (_, index) => `commands/c${index + (round % 3) * 20}.md`);
      writeFiles(root, Object.fromEntries(names.map((name) => [name, `Round ${round}`])));
      await kill(root, ['pack', '--for', 'claude-code', '--out', out], out, delay);
    }
    await pack(root, 'claude-code', out);
    expect(contentsOf(out)).toEqual({ ...contentsOf(await pack(root, 'claude-code')), 'mine.txt': 'mine' });
  });

  test('of install leaves the old file or the new one', async () => {
    const [root, home] = [scratch(shop), scratch()];
    const history = 'h'.repeat(3_000_000);
    for (const delay of delays(8, 150)) {
      writeFiles(home, { '.claude.json': JSON.stringify({ history }) });
      await kill(root, ['install', 'claude-code', '--user'], home, delay);
      expect(readJson(home, '.claude.json').history === history).toBe(true);
    }
    expect((await install(root, home, 'claude-code', '--user')).code).toBe(0);
    expect(Object.keys(readJson(home, '.claude.json').mcpServers)).toEqual(['corner-shop']);
    expect(readdirSync(home).filter((name) => name.startsWith('.writing'))).toEqual([]);
  });
});
