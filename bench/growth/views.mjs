import { equal } from 'node:assert/strict';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { launch, modern, resultOf, stdioClient } from '../clients.mjs';
import { expectText, timeStart } from '../measure.mjs';
import { cli, inkwire } from '../peers/inkwire.mjs';
import { afterScenario } from './clean-up.mjs';
import { constant, linear } from './jobs.mjs';
import { builtProject, cleanBuild, document, merged, overStdio, stateIn } from './projects.mjs';
import { importSupport } from './test-support.mjs';

const showsViews = {
  _meta: { 'io.modelcontextprotocol/clientCapabilities': { extensions: { 'io.modelcontextprotocol/ui': {} } } },
};
const table = { table: 'output.orders' };
const chart = { chart: 'line', data: 'output.orders', x: 'placed', y: 'total' };

const ordersHandler = (count) => `const orders = Array.from({ length: ${count} }, (_, id) => ({
  id,
  customer: 'Customer ' + ((id * 7919) % ${count}),
  placed: new Date(1.8e12 + id * 3.6e6).toISOString(),
  total: ((id * 7919) % 100000) / 100,
}));
export default () => ({ orders });`;

function ordersTool(view) {
  const output = { 'orders(array)': { id: 'integer', customer: 'string', placed: 'string', total: 'number' } };
  const keys = { description: 'Lists orders.', output, annotations: { readOnlyHint: true }, run: './orders.js', view };
  return document(keys, 'Orders: {{output.orders.length}}.');
}

const ownView = (tool) => `import { connect } from 'inkwire/view';

connect('${tool}').subscribe(({ status }) => (document.body.textContent = status));`;

/** Tables, charts and scripts of the project's own, in equal parts. */
export const views = {
  feature: 'Views',
  size: 6,
  of: 'views',
  async start(size) {
    const folder = builtProject({
      'tools/orders.js': ordersHandler(10),
      ...merged(size / 3, (index) => ({
        [`tools/table_${index}.md`]: ordersTool(table),
        [`tools/chart_${index}.md`]: ordersTool(chart),
        [`tools/own_${index}.md`]: ordersTool(`../views/own_${index}.ts`),
        [`views/own_${index}.ts`]: ownView(`own_${index}`),
      })),
    });
    const client = await overStdio(folder);
    const uri = (await resultOf(client, 'tools/list', showsViews)).tools.at(-1)._meta.ui.resourceUri;
    return [
      constant("Reading a table's document", async () => {
        expectText((await resultOf(client, 'resources/read', { uri, ...showsViews })).contents[0].text, '<script>');
      }),
      linear('Spawn to tool list', () => timeStart(() => stdioClient(inkwire.stdio, folder, modern), size)),
      linear('A clean build', () => cleanBuild(folder)),
    ];
  },
};

/** The address of `inkwire preview`. */
async function startPreview(folder) {
  const { child } = launch([cli, 'preview', '--json'], folder, stateIn(folder), 'pipe');
  // It stops its server on this signal.
  afterScenario(() => child.kill('SIGTERM') && once(child, 'exit'));
  const [line] = await once(createInterface(child.stdout), 'line');
  return JSON.parse(line).url;
}

export const viewRows = {
  feature: 'Views',
  size: 1000,
  of: 'rows',
  async start(size) {
    const folder = builtProject({
      'tools/orders.js': ordersHandler(size),
      'tools/table.md': ordersTool(table),
      'tools/chart.md': ordersTool(chart),
    });
    const client = await overStdio(folder);
    const url = await startPreview(folder);
    const { openPage } = await importSupport('test/support/browser.ts');
    const { page, faults } = await openPage({ locale: 'en-US' });

    /** Resolves once the view has painted the element that `selector` names. */
    async function show(tool, selector) {
      await page.goto(`${url}#${tool}`);
      const frame = await (await page.waitForSelector('iframe')).contentFrame();
      // On each frame. A locator would look less and less often.
      await frame.waitForFunction((wanted) => globalThis.document.querySelector(wanted) !== null, selector);
      await frame.evaluate(() => new Promise(requestAnimationFrame));
      equal(faults.join(), '');
    }
    const leave = () => page.goto('about:blank');
    return [
      linear('A call with its data', async () => {
        const { _meta } = await resultOf(client, 'tools/call', { name: 'table', ...showsViews });
        equal(_meta['inkwire/view'].output.orders.length, size);
      }),
      linear('Opening a table in Chromium', () => show('table', `[aria-rowcount="${size + 1}"]`), leave),
      linear('Opening a chart in Chromium', () => show('chart', 'canvas[width]'), leave),
    ];
  },
};
