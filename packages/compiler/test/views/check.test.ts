import { expect, test } from 'vitest';
import { type Files, scratch, writeFiles } from '../../../../test/support/project.js';
import { compile, createCache } from '../../src/compile.js';
import { compareServers } from '../../src/diff/servers.js';

const tool = (keys: string) => `---\ndescription: A.\nrun: ./t.ts\n${keys}\n---\nDone.`;
const output = 'output:\n  total: number\n  rows(array): { id: integer, name: string, sum: number }';
const base = { 'tools/t.ts': '', 'tools/pay.md': tool('input: { id: string, note?: string }') };
const withView = (view: string, files: Files = {}) => ({
  ...base,
  'tools/t.md': tool(`view: ${view}\n${output}`),
  ...files,
});
const action = (keys: string) => `{ table: output.rows, actions: [{ label: Pay, ${keys} }] }`;

async function faultsOf(files: Files) {
  const { diagnostics } = await compile({ root: scratch(files) });
  return diagnostics.map(({ file, line, code, message, remedy }) => `${file}:${line} ${code}: ${message} ${remedy}`);
}

test.each([
  ['{ table: output.row }', /unknown-path.*Did you mean `rows`/],
  ['{ table: rows }', /invalid-view.*`output.rows`/],
  ['{ table: output.total }', /invalid-view.*not a list of objects/],
  ['{ table: output.rows, columns: [id, { field: nmae }] }', /unknown-path.*Did you mean `name`/],
  ['{ table: output.rows, colums: [id] }', /unknown-key.*Did you mean `columns`/],
  [action('tool: pai'), /view-action.*Did you mean `pay`/],
  [action('tool: pay'), /view-action: `pay` needs `id`/],
  [action('tool: pay, with: { ids: "{{name}}" }'), /view-action.*Did you mean `id`/],
  [action('tool: pay, with: { id: "{{id}}" }'), /view-action.*as string, and this field is integer/],
  [action('tool: pay, with: { id: "n{{idd}}" }'), /unknown-path.*Did you mean `id`/],
  ['{ chart: bars, data: output.rows, x: name, y: sum }', /invalid-value.*Did you mean `bar`/],
  ['{ chart: bar, data: output.rows, x: name }', /missing-key.*`y`/],
  ['{ chart: bar, data: output.rows, x: id, y: [name] }', /invalid-view: `name` is not a number/],
  ['{ chart: pie, data: output.rows, x: name, y: [id, sum] }', /invalid-view: A pie plots one field/],
  ['{ chart: line, data: output.rows, x: id, y: sum, stack: true }', /invalid-view.*stacked/],
  ['{ table: output.rows, chart: bar, x: name }', /missing-key.*`y`/],
  ['{ table: output.rows, chart: bar, x: name, y: summ }', /unknown-path.*Did you mean `sum`/],
  ['{ table: output.rows, chart: bar, data: output.total, x: name, y: sum }', /invalid-view.*not a list of objects/],
  ['{ table: output.rows }\nhandoff: true', /conflicting-keys/],
  ['table', /invalid-value.*cannot be `table`/],
  ['./absent.tsx', /absent.tsx/],
  ['{ file: ./t.ts, csp: { connectDomains: ["a.test; script-src *"] } }', /invalid-value.*Write an origin/],
])('`view: %s` is refused', async (view, fault) => {
  const faults = await faultsOf(withView(view));
  expect(faults).toEqual([expect.stringMatching(fault)]);
  expect(faults[0]).toMatch(/^tools\/t.md:4 /);
});

test("a view is held to a checked query's columns", async () => {
  const files = (y: string) => ({
    'server.md': '---\ndatabases: { shop: { url: shop.db, schema: ./schema.sql } }\n---',
    'schema.sql': 'CREATE TABLE sales (month TEXT NOT NULL, total REAL NOT NULL);',
    'tools/t.md': `---\ndescription: A.\nsql: { database: shop, query: 'SELECT month, total FROM sales' }\nview: { chart: bar, data: output.rows, x: month, y: ${y} }\n---`,
  });
  expect(await faultsOf(files('total'))).toEqual([]);
  expect(await faultsOf(files('totl'))).toEqual([expect.stringContaining('Did you mean `total`')]);
  expect(await faultsOf(files('month'))).toEqual([expect.stringContaining('`month` is not a number')]);
});

test.each([
  ['v.ts', "\nimport 'node:fs';", /^tools\/v.ts:2 view-bundle: A view runs in a browser/],
  ['v.ts', '\nconst = 1;', /^tools\/v.ts:2 view-bundle/],
  ['v.ts', 'export default () => 1;', /^tools\/v.ts:1 view-bundle.*default export/],
  ['v.tsx', 'document.body.append(<p />);', /view-bundle: `react\/jsx-runtime` cannot be found. Install/],
  ['v.html', '<p>\n<script type="module">\nimport "./no.js";</script>', /^tools\/v.html:3 view-bundle/],
  ['v.html', '\n<img src="no.png">', /^tools\/v.html:2 .*no.png/],
  ['v.html', '\n<script src="https://cdn.test/a.js"></script>', /^tools\/v.html:2 view-blocked-url/],
])('the fault in %s of %j has its place', async (name, text, fault) => {
  expect(await faultsOf(withView(`./${name}`, { [`tools/${name}`]: text }))).toEqual([expect.stringMatching(fault)]);
});

test("a view's URI changes with each file that it uses, and with nothing else", async () => {
  const files = withView('{ file: ./v.ts, csp: { resourceDomains: ["https://*.cdn.test"] }, permissions: [camera] }', {
    'tools/v.ts': "import './v.css';",
    'tools/v.css': 'p { background: url(a.svg), url(https://a.cdn.test/b.png); }',
    'tools/a.svg': '<svg/>',
  });
  const cache = createCache();
  const viewIn = async (root: string) => {
    const { model, diagnostics } = await compile({ root, cache });
    expect(diagnostics).toEqual([]);
    return model.tools.find(({ name }) => name === 't').view;
  };
  const [root, other] = [scratch(files), scratch(files)];
  const first = await viewIn(other);
  expect(first.ui).toEqual({ csp: { resourceDomains: ['https://*.cdn.test'] }, permissions: { camera: {} } });
  expect((await viewIn(root)).uri).toBe(first.uri);
  writeFiles(root, { 'tools/a.svg': '<svg></svg>' });
  expect((await viewIn(root)).uri).not.toBe(first.uri);
});

test.each([
  ['', 'view: { table: output.rows }', 'addition: It now has a view.'],
  ['view: { table: output.rows }', '', 'breaking: It no longer has a view.'],
  ['view: { table: output.rows }', 'view: { table: output.rows, columns: [id] }', 'wording: Its view changed.'],
  ['', 'visibility: app', 'breaking: It is now for views alone, so models no longer see it.'],
])('diff tells %j from %j', async (old, next, change) => {
  const served = async (keys: string) => {
    const { model } = await compile({ root: scratch({ ...base, 'tools/t.md': tool(`${keys}\n${output}`) }) });
    return { model, tasks: true };
  };
  const changes = compareServers(await served(old), await served(next));
  expect(changes.map(({ impact, message }) => `${impact}: ${message}`)).toEqual([change]);
});

test('a tool that only views call need not show its output in its body', async () => {
  expect(await faultsOf({ ...base, 'tools/t.md': tool(`visibility: app\n${output}`) })).toEqual([]);
});
