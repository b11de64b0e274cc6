import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { type Files, scratch, writeFiles } from '../../../../test/support/project.js';
import { withoutCache } from '../../src/check/cache.js';
import { checkTools } from '../../src/check/tools.js';
import { compile, createCache, frontMatterSchemas } from '../../src/index.js';
import { openProject } from '../../src/read/open-project.js';
import { createReporter } from '../../src/read/reporter.js';
import { apiFile, compiled, document, serverFile } from '../openapi/api-files.js';

const tool = (keys = '', body = 'Done.') => `---\ndescription: A tool.\n${keys}\n---\n${body}\n`;

async function modelOf(files: Files) {
  const { diagnostics, model } = await compile({ root: scratch(files) });
  expect(diagnostics).toEqual([]);
  return model;
}

/** The tools alone, on an SDK that has only these parts of a task runtime. */
async function toolsOn(exports: { taskStore: boolean; taskClient: boolean }, files: Files) {
  const { report, diagnostics } = createReporter();
  const sdk = { version: '2.5.0', features: { tasks: exports.taskStore && exports.taskClient }, exports };
  const context = { project: openProject(scratch(files), report), report, sdk, env: {}, partials: new Map() };
  return { tools: await checkTools({ context }, withoutCache(context)), diagnostics: diagnostics() };
}

describe('server.md', () => {
  test('every setting reaches the model, numbers as they were typed', async () => {
    const server = `---
name: shop
version: 1.10
title: Shop
description: Sells things.
env:
  RATIO: { default: 0.50 }
  TOKEN: { secret: true, description: A key. }
  REGION:
callerHeaders: [X-Tenant, x-tenant]
limits: { requestBytes: 4MB, readBytes: 1.5 KiB, resultBytes: 900, rate: 5 }
---

Ask before {{buying}}.
`;
    expect(await modelOf({ 'server.md': server })).toMatchObject({
      name: 'shop',
      version: '1.10',
      title: 'Shop',
      description: 'Sells things.',
      instructions: 'Ask before {{buying}}.',
      env: { RATIO: { default: '0.50' }, TOKEN: { secret: true, description: 'A key.' }, REGION: {} },
      callerHeaders: ['x-tenant'],
      limits: { requestBytes: 4_194_304, readBytes: 1536, resultBytes: 900, rate: 5 },
    });
  });

  test.each([
    [{}, 'mcp-server', '0.0.0'],
    [{ 'package.json': '{ "name": "@acme/shop", "version": "2.0.0" }' }, 'shop', '2.0.0'],
    [{ '.claude-plugin/plugin.json': '{ "name": "review" }' }, 'review', '0.0.0'],
  ])('the default name and version, given %j', async (files, name, version) => {
    expect(await modelOf({ ...files, 'tools/a.md': tool() })).toMatchObject({ name, version });
  });
});

describe('tools', () => {
  test('every key reaches the model', async () => {
    const { tools, diagnostics } = await toolsOn(
      { taskStore: true, taskClient: true },
      {
        'tools/a.md': tool(
          'name: constructor\ntitle: A\nscopes: [a:read]\ntimeout: 1m30s\ntask: { ttl: 2h, retries: 1 }',
        ),
        'tools/b.md': tool('handoff: { ackWithin: 500ms }\nexamples: [{ name: works, expect: { text: Done } }]'),
        'tools/c.md': tool('handoff: false\ntask: required'),
      },
    );
    expect(tools).toMatchObject([
      {
        name: 'constructor',
        title: 'A',
        scopes: ['a:read'],
        timeoutMs: 90_000,
        task: { support: 'optional', ttlMs: 7_200_000, retries: 1 },
      },
      { handoff: { ackWithinMs: 500 }, examples: [{ name: 'works', input: {}, expect: { text: 'Done' } }] },
      { task: { support: 'required' } },
    ]);
    expect([tools[2].handoff, diagnostics]).toEqual([undefined, []]);
  });

  test('an MCP definition pastes in as front matter', async () => {
    const listed = {
      name: 'get_me',
      description: 'Use it: now # and {{here}}',
      annotations: { title: 'Me', readOnlyHint: true, 'acme/cost': 3 },
      icons: [{ src: 'data:image/png;base64,AA==', mimeType: 'image/png', theme: 'dark' }],
    };
    const inputSchema = { type: 'object', properties: { id: { type: 'integer', maximum: 2 ** 63 } } };
    const definition = { ...listed, inputSchema, _meta: { ui: 1 }, execution: { taskSupport: 'optional' } };
    const { tools } = await modelOf({ 'tools/a.md': `---\n${JSON.stringify(definition, null, '\t')}\n---\nHi` });
    expect(tools).toMatchObject([
      { ...listed, input: { json: inputSchema }, meta: { ui: 1 }, task: { support: 'optional' } },
    ]);
  });

  test("the action's hints are filled in, unless the author says that it writes", async () => {
    const get = 'http: { url: "http://127.0.0.1:8080/" }';
    const { tools } = await modelOf({
      'tools/a.md': tool(get, '{{output}}'),
      'tools/b.md': tool(`${get}\nannotations: { destructiveHint: true }`),
    });
    expect(tools.map(({ annotations }) => annotations?.readOnlyHint)).toEqual([true, undefined]);
  });

  test.each([
    ['task: required', { taskStore: false, taskClient: false }, 'tasks-unsupported', 'inkwire upgrade'],
    ['task: optional', { taskStore: true, taskClient: false }, 'older-client', '@modelcontextprotocol/client@'],
  ])('%s, on an SDK without tasks', async (keys, exports, code, remedy) => {
    const { diagnostics } = await toolsOn(exports, { 'tools/a.md': tool(keys) });
    expect(diagnostics).toMatchObject([{ code, line: 3, remedy: expect.stringContaining(remedy) }]);
  });
});

test('files as people save them, in any folder, give the same output', async () => {
  const files = {
    'server.md': '---\nenv: { A: { default: é } }\n---\nOne\nTwo\n',
    'tools/a.md': tool('confirm: |\n  Sure?\n  Really?', '{{env.A}}\n{{> sign}}'),
    'partials/sign.md': 'Yours,\nAda\n',
  };
  const saved = Object.entries(files).map(([path, text]) => [
    `my copy/${path}`,
    `\ufeff${text.replace(/^---/, '\n---').replace(/^---$/gm, '--- ').replaceAll('\n', '\r\n')}`,
  ]);
  const clean = await compile({ root: scratch(files) });
  const other = await compile({ root: join(scratch(Object.fromEntries(saved)), 'my copy') });
  expect(clean.ok).toBe(true);
  expect(other.files).toEqual(clean.files);
});

test('a broken server.md hides no fault of a tool, and adds none', async () => {
  const root = scratch({
    'server.md': '---\nenv:\n\tREGION:\n---\n',
    'tools/a.md': tool('', '{{env.REGION}} {{input.none}}'),
    'tools/b.md': tool('operation: listPets'),
  });
  expect((await compile({ root })).diagnostics.map(({ code }) => code)).toEqual(['invalid-yaml', 'unknown-path']);
});

test('a link does not bring in a handler from outside the project', async () => {
  const root = scratch({ 'tools/a.md': tool('run: ./a.ts'), '../a.ts': '' });
  symlinkSync('../../a.ts', join(root, 'tools/a.ts'));
  const { ok, diagnostics } = await compile({ root });
  expect([ok, diagnostics.map(({ code }) => code)]).toEqual([false, ['link-skipped', 'link-refused']]);
});

test('a document refines an operation, and an edit elsewhere does not read the API file again', async () => {
  const get = (operationId: string) => ({ get: { operationId, summary: 'From the file.', responses: {} } });
  const api = { openapi: '3.1.0', info: { title: 'A', version: '1' }, paths: { '/a': get('one'), '/b': get('two') } };
  const root = scratch({
    'api.json': JSON.stringify(api),
    'server.md': '---\nopenapi: { file: api.json, baseUrl: "http://127.0.0.1:8080" }\n---\n',
    'tools/mine.md': '---\noperation: one\ntitle: Mine\n---\n{{output.name}}',
  });
  const cache = createCache();
  const { tools } = (await compile({ root, cache })).model;
  expect(tools).toMatchObject([
    { name: 'mine', title: 'Mine', description: 'From the file.', annotations: { readOnlyHint: true }, body: {} },
    { name: 'two' },
  ]);
  writeFiles(root, { 'tools/two.md': tool() });
  const { model, diagnostics } = await compile({ root, cache });
  expect(model.tools[2]).toBe(tools[1]);
  expect(diagnostics).toMatchObject([{ code: 'duplicate-name', file: 'tools/two.md' }]);
});

test('a folder that is not there gives a diagnostic', async () => {
  const { ok, diagnostics } = await compile({ root: join(scratch(), 'none') });
  expect([ok, diagnostics.map(({ code }) => code)]).toEqual([false, ['empty-project']]);
});

test('a cache keeps what did not change, and never changes the result', async () => {
  const schema = (field: string) => JSON.stringify({ type: 'object', properties: { [field]: { type: 'string' } } });
  const root = scratch({
    'partials/sign.md': 'Ada',
    'tools/a.md': tool('', '{{> sign}}'),
    'tools/b.md': tool('inputSchema: ./b.json'),
    'tools/b.json': schema('one'),
    'tools/c.md': tool('run: ./handler.ts'),
    'tools/d.md': 'A warning about this one comes back each time.',
  });
  const cache = createCache();
  let earlier = await compile({ root, cache });
  const steps: [Files, kept: string][] = [
    [{}, 'abcd'],
    [{ 'tools/a.md': tool('', 'By {{> sign}}') }, 'bcd'],
    [{ 'tools/b.json': schema('two') }, 'acd'],
    [{ 'tools/handler.ts': 'export default () => 1;' }, 'abd'],
    [{ 'tools/b.json': '{' }, 'acd'],
    [{ 'tools/b.json': schema('one') }, 'acd'],
    [{ 'partials/sign.md': 'Grace' }, 'bcd'],
    [{ 'partials/sign.md': '{{> inner}}', 'partials/inner.md': 'Ada' }, ''],
    [{ 'partials/inner.md': 'Grace' }, 'bcd'],
    [{ 'server.md': 'Be brief.' }, ''],
    [{ 'server.md': 'Be kind.' }, 'abcd'],
    [{ 'server.md': '---\nstructured: false\n---\nBe kind.' }, ''],
    [{ 'server.md': '---\nstructured: false\n---\nBe brief.' }, 'abcd'],
  ];
  for (const [files, kept] of steps) {
    writeFiles(root, files);
    const cached = await compile({ root, cache });
    const same = cached.model.tools.filter((model) => earlier.model.tools.includes(model));
    expect(same.map(({ name }) => name).join('')).toBe(kept);
    expect(cached).toEqual(await compile({ root }));
    earlier = cached;
  }
  rmSync(join(root, 'tools/a.md'));
  expect((await compile({ root, cache })).files.has('generated/tools/a.ts')).toBe(false);
});

test('a cache keeps prompts, resources and skills too', async () => {
  const root = scratch({
    'prompts/a.md': 'Fix $ARGUMENTS.',
    'prompts/b.md': '---\ninput: { name: string }\n---\nHello {{input.name}}.',
    'resources/c.txt': 'One',
    'skills/d/SKILL.md': '---\nname: d\ndescription: A skill.\n---\nDo it.',
  });
  const contentOf = ({ model }) => [...model.prompts, model.resources[0], ...model.skills];
  const cache = createCache();
  let earlier = await compile({ root, cache });
  const steps: [Files, kept: string][] = [
    [{}, 'abcd'],
    [{ 'prompts/a.md': 'Mend $ARGUMENTS.' }, 'bcd'],
    [{ 'resources/c.txt': 'Two' }, 'abd'],
    [{ 'resources/more.txt': 'More' }, 'abd'],
    [{ 'skills/d/notes.md': 'Notes' }, 'abc'],
  ];
  for (const [files, kept] of steps) {
    writeFiles(root, files);
    const cached = await compile({ root, cache });
    const same = [...'abcd'].filter((_, index) => contentOf(cached)[index] === contentOf(earlier)[index]);
    expect(same.join('')).toBe(kept);
    expect(cached).toEqual(await compile({ root }));
    earlier = cached;
  }
});

test("the editors' schemas are valid, and judge as the compiler does", () => {
  const ajv = new Ajv({ strictTypes: false });
  const [server, toolSchema, prompt, resource] = Object.values(frontMatterSchemas()).map((schema) =>
    ajv.compile(schema),
  );
  expect([server({ limits: { readBytes: '4MB' } }), server({ limits: { readBytes: 'a' } })]).toEqual([true, false]);
  expect([toolSchema({ run: './a.ts', task: 'optional' }), toolSchema({ tsak: 'optional' })]).toEqual([true, false]);
  expect([prompt({ model: 'a' }), prompt({ model: 'a', input: {} })]).toEqual([true, false]);
  expect([resource({ layout: 'a' }), resource({ layout: 'a', uri: 'a:b' })]).toEqual([true, false]);
});

test('an operation with a task is listed beside the catalog', async () => {
  const paths = { '/a': { get: { operationId: 'slow' } }, '/b': { get: { operationId: 'quick' } } };
  const { tools } = await compiled(
    apiFile(paths),
    {},
    {
      'server.md': serverFile({}, { catalog: 'search' }),
      'tools/slow.md': document({ operation: 'slow', task: 'optional' }),
    },
  );
  expect(tools.filter(({ catalogued }) => !catalogued).map(({ name }) => name)).toEqual(['slow']);
});
