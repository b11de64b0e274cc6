import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openBrowser } from '../../../test/support/browser.js';
import { eventually } from '../../../test/support/eventually.js';
import { succeed } from '../../../test/support/packages.js';
import { condaProgram } from '../../../test/support/programs.js';
import { repository, scratch } from '../../../test/support/project.js';

const hello = '---\ndescription: Greets.\ninput: { name: string }\n---\nHello {{#if input.nmae}}you{{/if}}.\n';

// code-server is VS Code with its window in a browser.
test('the .vsix installs in VS Code, which then highlights a template, shows its fault and fixes it', async () => {
  await succeed(repository, [process.execPath, 'scripts/build-vscode.mjs']);
  const root = scratch({ 'tools/hello.md': hello });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(repository, join(root, 'node_modules/inkwire'), 'junction');

  const settings = { 'workbench.startupEditor': 'none', 'chat.disableAIFeatures': true, 'git.enabled': false };
  const home = scratch({ 'User/settings.json': JSON.stringify(settings) });
  const programs = await condaProgram('code-server=4.114.0');
  const env = { PATH: programs + delimiter + process.env.PATH, HOME: home, EXTENSIONS_GALLERY: '{}' };
  const [node, ...program] = [join(programs, 'node'), join(programs, '../share/code-server'), '--user-data-dir', home];
  await succeed(root, [node, ...program, '--install-extension', join(repository, 'packages/vscode/inkwire.vsix')], env);

  const quiet = ['telemetry', 'update-check', 'workspace-trust', 'proxy'].map((name) => `--disable-${name}`);
  const server = spawn(node, [...program, ...quiet, '--auth', 'none', '--bind-addr', '127.0.0.1:0'], {
    env,
    detached: true,
  });
  onTestFinished(() => void process.kill(-Number(server.pid), 'SIGKILL'));
  let log = '';
  while (!/http:\/\/127\S+/.test(log)) log += await once(server.stdout, 'data');
  const url = new URL(/http:\/\/127\S+/.exec(log)?.[0] ?? '');

  const page = await (await openBrowser()).newPage();
  page.setDefaultTimeout(100_000);
  const payload = JSON.stringify([['openFile', `vscode-remote://${url.host}${root}/tools/hello.md`]]);
  await page.goto(`${url}?${new URLSearchParams({ folder: root, payload })}`);

  await page.locator('.squiggly-error').waitFor();
  // Plain Markdown would be one span for the whole line.
  await page.locator('.view-line span span', { hasText: /^#if$/ }).waitFor();
  await page.locator('.view-line span span', { hasText: 'nmae' }).click();
  // While it is still starting, VS Code may answer the key with "No auto fixes", though its light bulb shows ours.
  await eventually(async () => {
    await page.keyboard.press('Alt+Shift+Period');
    await page.locator('.squiggly-error').waitFor({ state: 'detached', timeout: 2000 });
  });
  expect(await page.locator('.view-line', { hasText: 'Hello' }).innerText()).toContain('input.name');
});
