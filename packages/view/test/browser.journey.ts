// Each view in Chromium, on the official bridge and under the default content policy, by way of `inkwire preview`.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, openPage } from '../../../test/support/browser.js';
import { eventually } from '../../../test/support/eventually.js';
import { cli, inkwire, linkPackages, scratch, typecheck, writeFiles } from '../../../test/support/project.js';
import { project } from './project.js';

const root = scratch(project);
const caller = JSON.stringify({ subject: 'kim', roles: ['lead'] });
let preview: ChildProcess;
let url: string;

beforeAll(async () => {
  linkPackages(root);
  const tsconfig = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
  tsconfig.compilerOptions.jsx = 'preserve';
  writeFiles(root, { 'tsconfig.json': JSON.stringify(tsconfig) });
  const env = { ...process.env, MCP_STATE_DIR: join(root, '../state') };
  preview = spawn(process.execPath, [cli, 'preview', '--json', '--as', caller], {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [line] = await once(createInterface(preview.stdout), 'line');
  ({ url } = JSON.parse(line));
});
afterAll(async () => {
  preview.kill();
  await once(preview, 'exit');
});

/** Opens a tool's view. The test fails on any console error, and on any request that the view makes. */
async function show(tool: string, options: BrowserContextOptions = {}) {
  const { page, faults } = await openPage({ locale: 'en-US', timezoneId: 'UTC', ...options });
  page.on('request', (made) => {
    if (made.frame() !== page.mainFrame() && !made.isNavigationRequest()) faults.push(made.url());
  });
  page.on('dialog', (dialog) => dialog.accept());
  onTestFinished(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${url}#${tool}`);
  const view = page.frameLocator('iframe');
  const frame = () => page.frames().at(-1);
  return {
    page,
    view,
    frame,
    column: (position: number) => view.locator(`td:nth-child(${position})`).allTextContents(),
    button: (name: string) => view.getByRole('button', { name, exact: true }),
    async expectAccessible() {
      expect(await accessibilityFaults(frame())).toEqual([]);
      expect(await frame().evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
    },
  };
}

test("a table shows values as text, in the host's locale and time zone", async () => {
  const { page, view, column, expectAccessible } = await show('people', { locale: 'de-DE', timezoneId: 'Asia/Tokyo' });
  await view.getByText('3 rows').waitFor();
  expect(await column(1)).toEqual(['1002', '1003', '1001']);
  expect(await column(2)).toEqual(['Émile', '<img src=x onerror=alert(1)>', '=1+1']);
  expect(await column(3)).toEqual(['1.234,50', '-20,00', '99,99']);
  expect(await column(5)).toEqual(['01.03.2026', '–', '31.12.2025']);
  expect(await column(6)).toEqual(['02.03.2026, 08:30', '05.01.2026, 17:00', '01.02.2026, 18:00']);
  await expectAccessible();
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole('button', { name: 'dark' }).click();
  await page.getByRole('button', { name: 'phone' }).click();
  await view.locator('html[data-theme=dark]').waitFor();
  await expectAccessible();
});

test('a table sorts, filters and hides columns from the keyboard, and saves what it shows', async () => {
  const { page, view, column, button } = await show('people');
  const expectIds = (...ids: string[]) => eventually(async () => expect(await column(1)).toEqual(ids));
  await button('Total').press('Enter');
  await expectIds('1003', '1001', '1002');
  await button('Due').press('Enter');
  await expectIds('1001', '1002', '1003');
  await page.keyboard.press('Space');
  await expectIds('1002', '1001', '1003');

  await view.getByLabel('Filter rows').fill('emile 1,234');
  await expectIds('1002');
  await view.getByLabel('Filter rows').fill('nobody');
  await view.getByText('No rows match').waitFor();
  await view.getByLabel('Filter rows').fill('');
  await button('Choose columns').press('Enter');
  await view.getByLabel('Seen').press('Space');

  const download = page.waitForEvent('download');
  await button('Download CSV').press('Enter');
  expect((await download).suggestedFilename()).toBe('people.csv');
  expect(readFileSync(await (await download).path(), 'utf8').split('\r\n')).toEqual([
    '\uFEFFID,Name,Total,Paid,Due',
    '1002,Émile,1234.5,true,2026-03-01',
    "1001,'=1+1,99.99,true,2025-12-31",
    '1003,<img src=x onerror=alert(1)>,-20,false,',
    '',
  ]);
});

test('a row action runs once, and shows how it ended', async () => {
  const { view, button, expectAccessible } = await show('people');
  await button('Refund 1002').dblclick();
  await view.getByText('Refund 1 for Émile.').waitFor();
  await button('Refund 1003').press('Enter');
  await view.getByText('Nothing was paid.').waitFor();
  await button('Refund 1002: done').click();
  await button('Refund 1001').click();
  await view.getByText('Refund 2 for =1+1.').waitFor();
  await expectAccessible();
});

test("a table takes the host's colours and height, fills the screen, and forgets nothing meanwhile", async () => {
  const { page, view, frame, button } = await show('people');
  await button('Refund 1003').click();
  await button('Refund 1003: failed').waitFor();
  const variables = { '--color-background-primary': 'rgb(250, 240, 230)' };
  const tell = (context: object) =>
    page.evaluate(
      (params) =>
        frames[0].postMessage({ jsonrpc: '2.0', method: 'ui/notifications/host-context-changed', params }, '*'),
      context,
    );
  await tell({ styles: { variables }, containerDimensions: { maxHeight: 180 } });
  const height = async () => (await view.locator('main').boundingBox()).height;
  await eventually(async () => expect(await height()).toBe(180));
  expect(await frame().evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(250, 240, 230)');
  expect(await button('Refund 1003: failed').count()).toBe(1);
  // The MCP Inspector tells a view the height that it has, and still lets it grow.
  await tell({ containerDimensions: { height: 180 } });
  await eventually(async () => expect(await height()).toBeGreaterThan(200));

  await page.reload();
  await button('Full screen').click();
  await eventually(async () => expect(await height()).toBeGreaterThan(page.viewportSize().height - 50));
  await button('Leave full screen').click();
  await eventually(async () => expect(await height()).toBeLessThan(300));
});

test('a number is never cut, and a long text opens in full', async () => {
  const { page, view, expectAccessible } = await show('awkward');
  await page.getByRole('button', { name: 'phone' }).click();
  const largest = view.getByRole('cell', { name: '50,000,000,000,000.00' });
  expect(await largest.evaluate((cell) => [cell.scrollWidth - cell.clientWidth, cell.children.length])).toEqual([0, 0]);
  expect(
    await view
      .getByText('שלום')
      .first()
      .evaluate((cell) => getComputedStyle(cell).direction),
  ).toBe('rtl');
  await view.getByRole('button', { name: /^word/ }).press('Enter');
  expect(await view.locator('.whole p').innerText()).toMatch(/word \nThe end$/);
  await expectAccessible();
});

test('bars with long names lie on their side, with room for each name', async () => {
  const { view } = await show('names');
  await view.getByRole('img').press('End');
  await view.getByText('13 Trading Company. Total: 14').waitFor();
  expect((await view.getByRole('img').boundingBox()).height).toBeGreaterThan(14 * 26);
});

test('of 10,000 rows, only those in sight are drawn', async () => {
  const { view, column, expectAccessible } = await show('many');
  await view.getByText('10,000 rows').waitFor();
  await view.getByRole('region').press('End');
  await eventually(async () => expect((await column(2)).at(-1)).toBe('Row 10000'));
  expect((await column(2)).length).toBeLessThan(50);
  expect(await view.getByRole('region').evaluate((region) => Math.round(region.scrollHeight / 40))).toBe(10_001);
  await expectAccessible();
});

test.each([
  ['nothing', 'No results'],
  ['broken', 'The shop is closed.'],
  ['books', 'Emma'],
])('%s shows "%s"', async (tool, text) => {
  const { view, expectAccessible } = await show(tool);
  await view.getByText(text).waitFor();
  await expectAccessible();
});

test('a view waits, and says when its call is cancelled', async () => {
  const { page, view, expectAccessible } = await show('slow');
  await view.getByText('Loading…').waitFor();
  await expectAccessible();
  await page.getByRole('button', { name: 'Cancel the call' }).click();
  await view.getByText('Cancelled').waitFor();
});

test.each([
  ['bar', ['Revenue', 'Cost'], 'North. Revenue: 48,200. Cost: 31,000'],
  ['monthly', ['Online', 'Store'], 'Jan 2026. Online: 24. Store: 29'],
  ['line', ['Visits', 'Signups'], 'Jan 1, 2026. Visits: 900. Signups: 200'],
  ['area', ['America', 'Europe'], 'Mar 28, 2026, 12:00 PM. America: 500. Europe: 727'],
  ['scatter', ['Coffee', 'Tea'], 'Weight: 10. Coffee: 20'],
  ['pie', ['North', 'South', 'East', 'West', 'Overseas'], 'North. Revenue: €48,200'],
])('the %s chart is drawn, and can be read from the keyboard', async (tool, legend, first) => {
  const { page, view, button, expectAccessible } = await show(tool);
  const canvas = view.getByRole('img');
  // Of the first series' colour, in the light theme.
  const bluePixels = () =>
    canvas.evaluate((element: HTMLCanvasElement) => {
      const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
      return data.filter((red, at) => at % 4 === 0 && Math.abs(red - 0x3b) < 4 && Math.abs(data[at + 2] - 0xe6) < 4)
        .length;
    });
  await eventually(async () => expect(await bluePixels()).toBeGreaterThan(100));
  expect(await view.locator('.legend span').allTextContents()).toEqual(legend);
  await canvas.press('ArrowRight');
  await view.getByText(first).waitFor();
  await expectAccessible();

  await view.locator('.legend button').first().press('Enter');
  await eventually(async () => expect(await bluePixels()).toBeLessThan(10));
  await page.getByRole('button', { name: 'dark' }).click();
  await page.getByRole('button', { name: 'phone' }).click();
  await view.locator('html[data-theme=dark]').waitFor();
  await expectAccessible();
  await button('Show as a table').press('Enter');
  await view.getByRole('table').waitFor();
});

test('a chart stands above a table, whose buttons stay in sight', async () => {
  const { page, view, button, column, expectAccessible } = await show('desk');
  await page.getByLabel('Source').selectOption('Real call');
  await eventually(async () => expect(await column(7)).toEqual(['kim', 'kim', 'kim']));
  await view.getByRole('img').press('ArrowRight');
  await view.getByText('North. Revenue: 48,200').waitFor();
  const [frame, last] = [await page.locator('iframe').boundingBox(), await button('Delete 1002').boundingBox()];
  expect(last.x + last.width).toBeLessThan(frame.x + frame.width);
  await expectAccessible();
});

test('a chart of another list is drawn when the table has no rows', async () => {
  const { view, expectAccessible } = await show('cleared');
  await view.getByRole('img').press('ArrowRight');
  await view.getByText('North. Revenue: 48,200').waitFor();
  await view.getByText('No results').waitFor();
  await expectAccessible();
});

test("a view and its buttons have the example's caller, or else that of --as", async () => {
  const { page, view, button } = await show('desk');
  await button('Take over 1002').click();
  await view.getByText('ann took 1002.').waitFor();
  expect(await button('Delete 1002').count()).toBe(0);
  await page.getByLabel('Source').selectOption("Example: a lead's");
  await button('Delete 1002').click();
  await view.getByText('sue erased it.').waitFor();
  await page.getByLabel('Source').selectOption('Real call');
  await view.getByText('kim').first().waitFor();
  await button('Take over 1003').click();
  await view.getByText('kim took 1003.').waitFor();
  expect((await inkwire(root, 'preview', '--as', '{}')).output).toContain('It needs a `subject`.');
});

test("an example's made-up rows reach no real action", async () => {
  const { page, view, button } = await show('sampled');
  await button('Refund 5').click();
  await view.getByText('This is an example, so refund was not run.').waitFor();
  await page.getByLabel('Source').selectOption('Real call');
  await page.getByText('waits for Run').waitFor();
  await page.getByRole('button', { name: 'Run' }).click();
  await view.getByText('Real', { exact: true }).waitFor();
});

test.each(['counter', 'page'])('the custom view of %s has its styles and images', async (tool) => {
  const { view, expectAccessible } = await show(tool);
  const heading = view.getByRole('heading', { name: /Count 1 in light|tea/ });
  expect(await heading.evaluate((element) => getComputedStyle(element).fontSize)).toBe('21px');
  expect(await view.getByAltText('A dot').evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(16);
  await expectAccessible();
});

test('a React view calls tools, follows the theme, and reloads on save', async () => {
  const { page, view, button } = await show('counter');
  await button('More').click();
  expect(await view.locator('html').evaluate((html) => getComputedStyle(html).fontFamily)).toContain('system-ui');
  await page.getByRole('button', { name: 'dark' }).click();
  await view.getByText('Count 2 in dark').waitFor();
  await button('Tell').click();
  await page.getByText('Now 12 </script><!--').waitFor();

  writeFiles(root, { 'views/counter.tsx': `import './absent.css';\n${project['views/counter.tsx']}` });
  await page.getByRole('alert').getByText('views/counter.tsx:1:8 error view-bundle').waitFor();
  writeFiles(root, { 'views/counter.tsx': project['views/counter.tsx'].replace('>More<', '>Again<') });
  await button('Again').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a wrong field, tool or argument in a view fails tsc', async () => {
  expect((await typecheck(root)).output).toBe('');
  const lines = [
    "import { connect } from 'inkwire/view';",
    "connect('countr');",
    "connect('counter').subscribe((state) => state.status === 'ready' && state.output.total);",
    "connect('counter').call('refnd', {});",
    "connect('counter').call('refund', { id: '7', note: '' });",
    "connect('counter').call('counter', {}).then(({ output }) => output.count.toFixed());",
  ];
  writeFiles(root, { 'views/wrong.ts': lines.join('\n') });
  expect((await typecheck(root)).output.match(/(?<=^views\/wrong.ts\()\d/gm)).toEqual(['2', '3', '4', '5']);
});

test('the preview answers only its own page', async () => {
  const statusOf = async (method: string, headers: Record<string, string>) =>
    (await once(request(`${url}call`, { method, headers }).end(), 'response'))[0].resume().statusCode;
  expect(await statusOf('POST', { origin: 'null' })).toBe(403);
  expect(await statusOf('POST', {})).toBe(403);
  expect(await statusOf('GET', { host: 'elsewhere.test' })).toBe(403);
});

test('preview says when there is nothing to show', async () => {
  const { code, output } = await inkwire(scratch({ 'tools/a.md': '---\ndescription: A.\n---\nA.' }), 'preview');
  expect([code, output]).toEqual([1, expect.stringContaining('No tool has a view.')]);
});
