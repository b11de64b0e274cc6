import { existsSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import Database from 'libsql';
import { parseArgsStringToArgv } from 'string-argv';
import { describe, expect, test } from 'vitest';
import { docPages } from './support/docs.js';
import { cli, inkwire, linkPackages, repository, run, scratch, typecheck } from './support/project.js';

// On each page, blocks with a title are the files of one project, and `console` blocks are run in it.
function examplesOf(page: string) {
  const text = readFileSync(join(repository, page), 'utf8');
  const blocks = [...text.matchAll(/^(`{3,})(.*)\n([\s\S]*?)^\1$/gm)].map(([, , info, body]) => ({ info, body }));
  const files = blocks.flatMap(({ info, body }) => {
    const title = /title="([^"]+)"/.exec(info)?.[1];
    return title ? [[title, body]] : [];
  });
  const commands = blocks
    .filter(({ info }) => info === 'console')
    .flatMap(({ body }) => body.split(/^\$ /m).slice(1))
    .map((entry) => {
      const [command, ...shown] = entry.trimEnd().split('\n');
      return { command, shown: shown.map((line) => line.trim()).filter(Boolean) };
    });
  return { page, files: Object.fromEntries(files), commands, text };
}

function pattern(line: string) {
  const parts = line.split('…').map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  return new RegExp(parts.join('.*'));
}

/** `sqlite3 <file> ".read <script>"`, since the command itself may not be installed. */
function readIntoDatabase(root: string, [file, command]: string[]) {
  const database = new Database(join(root, file));
  database.exec(readFileSync(join(root, command.replace(/^\.read /, '')), 'utf8'));
  database.close();
}

function withoutBlocks(text: string) {
  return text.replace(/^(`{3,})[\s\S]*?^\1$/gm, '');
}

// As GitHub makes them from headings.
function anchorsOf(path: string) {
  return [...withoutBlocks(readFileSync(path, 'utf8')).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

const pages = docPages.map(examplesOf);

describe.concurrent.each(pages)('$page', ({ page, files, commands, text }) => {
  test('links to files and headings that exist', () => {
    const prose = withoutBlocks(text).replace(/`[^`\n]*`/g, '');
    const broken = [...prose.matchAll(/\]\((?!\w+:)([^)]+)/g)]
      .map(([, link]) => link)
      .filter((link) => {
        const [path, anchor] = link.split('#');
        const target = path ? join(repository, page, '..', path) : join(repository, page);
        return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
      });
    expect(broken).toEqual([]);
  });

  if (commands.length === 0 && Object.keys(files).length === 0) return;

  test('its example builds, typechecks and prints what the page shows', async () => {
    const root = scratch(files);
    linkPackages(root);
    const env = { MCP_STATE_DIR: join(root, '../state') };
    const runAll = async (entries) => {
      for (const { command, shown } of entries) {
        const [program, ...args] = parseArgsStringToArgv(command);
        if (program === 'sqlite3') {
          readIntoDatabase(root, args);
          continue;
        }
        expect(['inkwire', 'node']).toContain(program);
        const { code, output } = await run(process.execPath, program === 'node' ? args : [cli, ...args], {
          cwd: root,
          env,
        });
        for (const line of shown) expect(output, command).toMatch(pattern(line));
        if (shown.length === 0) expect(code, output).toBe(0);
      }
    };
    // A project that starts with `sync` cannot be built before it.
    const syncs = commands[0]?.command === 'inkwire sync' ? 1 : 0;
    await runAll(commands.slice(0, syncs));
    if (Object.keys(files).length > 0) {
      const build = await inkwire(root, 'build');
      expect(build.code, build.output).toBe(0);
      expect((await typecheck(root)).output).toBe('');
    }
    await runAll(commands.slice(syncs));
  });
});

test('the README lists every page', () => {
  const [readme, ...others] = pages;
  const unlisted = others
    .map(({ page }) => page.replaceAll(sep, '/'))
    .filter((page) => !readme.text.includes(`](${page})`));
  expect(unlisted).toEqual([]);
});

test("the README's first command calls the example that the README shows", async () => {
  const { stdout } = await run('npm', ['run', 'example', '--ignore-scripts']);
  expect(stdout).toContain('- Order 7: 42.5');
  for (const [path, text] of Object.entries(pages[0].files)) {
    expect(readFileSync(join(repository, 'examples/shop', path), 'utf8')).toBe(text);
  }
});
