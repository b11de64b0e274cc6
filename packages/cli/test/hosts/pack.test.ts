import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { textOf } from '../../../../test/support/client.js';
import { inkwire, scratch, writeFiles } from '../../../../test/support/project.js';
import { compile } from '../../../compiler/src/index.js';
import { neededFiles } from '../../src/pack/needed-files.js';
import { needsOf } from '../../src/pack/needs.js';
import { refuseSecrets, refuseWrittenSecrets } from '../../src/pack/secrets.js';
import { textFile } from '../../src/pack/target.js';
import { variablesOf } from '../../src/pack/variables.js';
import { writeBundle } from '../../src/pack/write-bundle.js';
import { ProjectFiles } from '../../src/project/project-files.js';
import { renderTemplates } from '../../src/project/templates.js';
import { contentsOf, readJson, secret, shop, start } from './support.js';

describe('a Claude Code plugin', () => {
  const [root, out] = [scratch(shop), scratch()];
  let output = '';
  beforeAll(async () => {
    const result = await inkwire(root, 'pack', '--for', 'claude-code', '--out', out);
    expect(result.code, result.output).toBe(0);
    output = result.stdout;
  });

  test('starts by its own manifest, with the scripts and data of the project', async () => {
    const values = { CLAUDE_PLUGIN_ROOT: out, 'user_config.TOKEN': 'given', 'user_config.GREETING': '' };
    const client = await start(readJson(out, '.mcp.json').mcpServers['corner-shop'], values);
    expect(textOf(await client.callTool({ name: 'greet' }))).toContain('Hello!');
    expect(textOf(await client.callTool({ name: 'hours' }))).toContain('9 to 5');
  });

  test('declares its variables, and holds no secret and no path of this machine', () => {
    expect(readJson(out, '.claude-plugin/plugin.json')).toMatchObject({
      repository: 'https://github.com/corner/shop',
      author: { name: 'Corner Shop', email: 'shop@example.com' },
      userConfig: { TOKEN: { sensitive: true, required: true }, GREETING: { required: false, default: 'Hello' } },
    });
    const all = JSON.stringify(contentsOf(out));
    for (const text of [secret, 'hunter2', 'HIDDEN=1', root, out]) expect(all.includes(text), text).toBe(false);
  });

  test('has skills, commands and agents as the host reads them, and leaves templates to the server', () => {
    const files = contentsOf(out);
    expect(files).toMatchObject({
      LICENSE: 'MIT',
      'skills/refunds/SKILL.md': shop['skills/sales/Refunds/SKILL.md'],
      'skills/refunds/forms/a.txt': 'form',
      'commands/git/ship.md': '---\ndescription: "Ship: it"\nargument-hint: "[tag]"\n---\nShip $ARGUMENTS.',
      'agents/clerk.md': '---\nname: clerk\ndescription: You serve customers.\n---\nYou serve customers.',
    });
    expect(files['commands/typed.md']).toBeUndefined();
    expect(output).toContain('MCP prompt only: `commands/typed.md`');
  });

  test.each([
    [[], '`pack` needs `--for'],
    [['--for', 'claude-cod'], 'Did you mean `claude-code`?'],
    [['--for', 'codex', '--out', 'server.md'], 'is a file'],
    [['--for', 'codex', '--out', '..'], 'a folder of its own'],
    [['--for', 'codex', '--out', 'resources/out'], 'a folder of its own'],
  ])('is refused with %j', async (args, reason) => {
    expect(await inkwire(root, 'pack', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) });
  });
});

describe("the project's files", () => {
  const tool = (action) => `---\ndescription: A tool.\ninput:\n  page(enum): [a]\n${action}\n---\n`;
  const reads = (name) => tool(`sql: { database: ${name}, query: SELECT 1 }`);
  const skill = { 'skills/a/SKILL.md': '---\nname: a\ndescription: A.\n---\nA' };

  const importsPad = { 'tools/a.md': tool('exec: [node, a.mjs]'), 'a.mjs': "import 'pad';" };

  async function gather(files, prepare = (_root) => {}) {
    const root = scratch(files);
    prepare(root);
    const { model, diagnostics, ok } = await compile({ root });
    expect(ok, JSON.stringify(diagnostics)).toBe(true);
    const notes = [];
    const taken = neededFiles(new ProjectFiles(root, 'out'), needsOf(model), (note) => notes.push(note));
    return { taken: [...taken.keys()].sort(), notes: notes.join('\n') };
  }

  test('a database is packed only if nothing writes to it', async () => {
    const { taken, notes } = await gather({
      'server.md': '---\nenv: { DB: { default: ./orders.db } }\n---\n',
      'tools/a.md': reads('./catalog.db'),
      'tools/b.md': reads('orders.db'),
      'tools/c.md': tool('steps:\n  - { id: add, sql: { database: "{{env.DB}}", write: true, query: DELETE FROM t } }'),
      'tools/d.md': tool('exec: [sqlite3, other.db]'),
      ...{ 'catalog.db': '', 'orders.db': '', 'other.db': '' },
    });
    expect(taken).toEqual(['catalog.db']);
    expect(notes).toMatch(
      /`orders.db` is written to.*from a variable[\s\S]*`other.db`.*local data[\s\S]*runs `sqlite3`/,
    );
  });

  test('a folder is packed without its secrets, state and ignored files', async () => {
    const names = ['a.md', '.env', 'prod.env', 'tls.key', 'app.sqlite', 'draft.md', 'state/counter'];
    const { taken, notes } = await gather({
      'tools/a.md': tool('exec: [cat, "docs/{{input.page}}.md"]'),
      '.gitignore': 'draft.*',
      '.env': 'MCP_STATE_DIR=docs/state',
      ...Object.fromEntries(names.map((name) => [`docs/${name}`, ''])),
    });
    expect(taken).toEqual(['docs/a.md']);
    expect(notes).toContain('`docs/draft.md`');
  });

  test('scripts bring their imports, and what code may open is pointed out', async () => {
    const { taken, notes } = await gather({
      'tools/a.md': tool('exec: [python3, bin/a.py]'),
      'tools/b.md': tool('run: ./b.ts'),
      'tools/c.md': tool('exec: [node, bin/c.mjs]'),
      'tools/b.ts': "import { open } from '../src/open.js';\nexport default open;",
      'src/open.ts': "export const open = () => new URL('../notes.json', import.meta.url);",
      ...{ 'bin/a.py': 'import os\nfrom util import x', 'bin/util.py': '', 'notes.json': '' },
      'bin/c.mjs': "import 'fs';\nimport 'left-pad';",
    });
    expect(taken).toEqual(['bin/a.py', 'bin/c.mjs', 'bin/util.py']);
    expect(notes).toMatch(/src\/open.ts mentions `notes.json`[\s\S]*package `left-pad`, which is not installed/);
  });

  test('scripts bring the versions of packages that they would load, with their dependencies', async () => {
    const { taken } = await gather({
      ...importsPad,
      'tools/b.md': tool('exec: [node, old/b.cjs]'),
      'old/b.cjs': "require('pad/left.js');",
      'old/node_modules/pad/package.json': '{}',
      '../node_modules/pad/package.json': '{ "dependencies": { "@text/repeat": "1" } }',
      '../node_modules/@text/repeat/package.json': '{}',
      '../node_modules/unused/package.json': '{}',
    });
    expect(taken.filter((path) => path.includes('node_modules'))).toEqual([
      'node_modules/@text/repeat/package.json',
      'node_modules/pad/package.json',
      'old/node_modules/pad/package.json',
    ]);
  });

  test('a linked package of a script stops the pack', () =>
    expect(
      gather({ ...importsPad, '../pad/package.json': '{}', 'node_modules/.keep': '' }, (root) =>
        symlinkSync('../../pad', join(root, 'node_modules/pad')),
      ),
    ).rejects.toThrow('may hold private files'));

  test.each([
    [{ 'tools/a.md': reads('a.db') }, 'does not exist'],
    [{ 'tools/a.md': reads('a.db'), 'a.db': '', '.gitignore': '*.db' }, 'add it to `files`'],
    [{ 'tools/a.md': reads('a.db'), 'a.db': '', 'a.db-wal': 'x' }, 'Close the programs'],
    [{ 'tools/a.md': reads('../a.db'), '../a.db': '' }, 'outside the project'],
    [{ 'tools/a.md': tool('exec: [./.hidden/run]'), '.hidden/run': '' }, 'secrets or state'],
    [{ 'tools/a.md': tool('exec: [node, node_modules/a/a.js]'), 'node_modules/a/a.js': '' }, 'npx'],
    [{ 'prompts/a.md': reads('a.db') }, 'does not exist'],
    [
      {
        'tools/a.md': tool('run: ./a.ts'),
        'tools/a.ts': "export { default } from '../keys.json';",
        'keys.json': '{}',
        '.gitignore': 'keys.json',
      },
      'imports `keys.json`',
    ],
    ...['setup: ./a.ts', 'middleware: [./a.ts]', 'audit: ./a.ts', 'routes: { GET /a: ./a.ts }'].map((key) => [
      {
        'server.md': `---\n${key}\n---\n`,
        'a.ts': "export { default } from './keys.json';",
        'keys.json': '{}',
        '.gitignore': 'keys.json',
      },
      'imports `keys.json`',
    ]),
    [{ ...importsPad, 'node_modules/pad/package.json': '{ "gypfile": true }' }, 'native add-on'],
    [{ 'resources/prod.env': 'A=1' }, 'may hold secrets'],
    [
      { ...skill, 'skills/a/local.json': '{}', 'skills/a/.gitignore': 'local.json', '.gitignore': 'generated' },
      'is in .gitignore',
    ],
    [
      { 'commands/mine.draft.md': 'A', '../.git/HEAD': '', '../.gitignore': '*.draft.md\ngenerated' },
      'is in .gitignore',
    ],
  ])('one that is needed and cannot be packed stops the pack: %#', (files, reason) =>
    expect(gather(files)).rejects.toThrow(reason),
  );

  test.each([
    { '../.git/HEAD': '', '../.gitignore': '*' },
    { '../.git/HEAD': '', '../.gitignore': '*.md', '.gitignore': '!*.md' },
    { '../.gitignore': '*.md' },
    { '.gitignore': '*.md\ngenerated', 'package.json': '{ "files": ["skills"] }' },
  ])('a served file may be packed with %j', (files) => expect(gather({ ...skill, ...files })).resolves.toBeDefined());

  test('a link out of the project is not followed', () =>
    expect(
      gather({ 'tools/a.md': reads('a.db'), '../b.db': '' }, (root) => symlinkSync('../b.db', join(root, 'a.db'))),
    ).rejects.toThrow('leads out of the project'));
});

test('a host on stdio asks for a variable of sign-in only if a document reads it too', async () => {
  const root = scratch({
    'server.md': `---
env: { APP_ID: {}, APP_SECRET: { secret: true } }
auth:
  login: { provider: github, clientId: "{{env.APP_ID}}", clientSecret: "{{env.APP_SECRET}}", allow: anyone }
  audience: http://localhost/mcp
---`,
    'tools/app.md': '---\ndescription: The app.\nhttp: { url: "http://localhost/apps/{{env.APP_ID}}" }\n---\n',
  });
  expect(variablesOf((await compile({ root })).model, 'stdio').map(({ name }) => name)).toEqual(['APP_ID']);
});

describe('secrets', () => {
  const address = 'postgres://app:4f9a-27c1@127.0.0.1/shop';
  const root = scratch({
    '.env': `\ufeffDATABASE=${address}\r\nQUOTED_KEY=a"b\\c-1234\r\nTOKEN=${secret}\r\nOTHER_KEY=abcd-1234-efgh\r\nDB_PASSWORD=password\r\n`,
  });
  const check =
    (text, TOKEN = { secret: true }) =>
    () =>
      refuseSecrets(root, { env: { TOKEN } }, new Map([['a.txt', textFile(text)]]));

  test('stop the pack, and are named but not shown', () => {
    expect(check(`key: ${secret}`)).toThrow(/^`a.txt` holds the value of `TOKEN`(?!.*sk-)/);
    expect(check('abcd-1234-efgh')).toThrow('`OTHER_KEY`');
    expect(check(`-----BEGIN ${'PRIVATE'} KEY-----\n${'A'.repeat(120)}`)).toThrow('a private key');
    expect(check(JSON.stringify('a"b\\c-1234'))).toThrow('`QUOTED_KEY`');
    expect(check(address)).toThrow('`DATABASE`');
    expect(check('Enter your password')).not.toThrow();
  });

  test.each([
    [{ 'server.md': '---\nenv: { A: { secret: true, default: x } }\n---\n' }, 'is a secret and has a default'],
    [{ 'server.md': `---\nenv: { A: { default: '${address}' } }\n---\n` }, 'with a password'],
    [
      { 'tools/a.md': `---\ndescription: A.\nsql: { database: '${address}', query: SELECT 1 }\n---\n` },
      'tools/a.md holds',
    ],
  ])('stop it when written into a document: %#', async (files, reason) => {
    const { model } = await compile({ root: scratch(files) });
    expect(() => refuseWrittenSecrets(model)).toThrow(reason);
  });
});

describe('the output folder', () => {
  const write = (out, files) =>
    writeBundle(out, new Map(Object.entries(files).map(([path, text]) => [path, textFile(text)])));

  test('loses only files that a pack wrote and nobody edited', async () => {
    const out = scratch({ 'mine.txt': 'mine', 'same.txt': 'same' });
    await write(out, { 'same.txt': 'same', 'old/a.txt': 'a', 'edited.txt': 'e', 'kept.txt': '1' });
    writeFiles(out, { 'edited.txt': 'my edit' });
    await write(out, { 'kept.txt': '2' });
    const { '.inkwire-pack.json': _, ...files } = contentsOf(out);
    expect(files).toEqual({ 'mine.txt': 'mine', 'same.txt': 'same', 'edited.txt': 'my edit', 'kept.txt': '2' });
    expect(existsSync(join(out, 'old'))).toBe(false);
  });

  test.each([
    [{ 'b/c': 'mine' }, 'did not write'],
    [{ b: 'a file where a folder must be' }, 'did not write'],
    [{ '.inkwire-pack.json': '{ "version": 2 }' }, 'newer Inkwire'],
  ])('is left as it is if it has %j', async (files, reason) => {
    const out = scratch(files);
    await expect(write(out, { a: 'new', 'b/c': 'new' })).rejects.toThrow(reason);
    expect([contentsOf(out), readdirSync(out).length]).toEqual([files, 1]);
  });

  test('is not left by a link or by a path in its record', async () => {
    const [out, elsewhere] = [scratch(), scratch()];
    await write(out, { a: 'text' });
    writeFiles(out, {
      '../outside': 'text',
      '.inkwire-pack.json': JSON.stringify({
        version: 1,
        files: { '../outside': readJson(out, '.inkwire-pack.json').files.a },
      }),
    });
    await write(out, {});
    expect(readFileSync(join(out, '../outside'), 'utf8')).toBe('text');
    symlinkSync(elsewhere, join(out, 'server'));
    await expect(write(out, { 'server/a': 'new' })).rejects.toThrow('did not write');
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});

test("a bundle's texts do not repeat the name of a variable that has no description", () => {
  const variables = [
    { name: 'REGION', description: 'REGION', required: true },
    { name: 'UNITS', description: 'Metric or imperial' },
  ];
  const textOf = (folder: string, file: string) => renderTemplates(`bundles/${folder}`, { variables }).get(file);
  expect(textOf('base', 'README.md')).toContain('`REGION` (required)\n- `UNITS` (optional): Metric or imperial');
  expect(textOf('docker', 'Dockerfile')).toContain('#   REGION (required)\n');
});
