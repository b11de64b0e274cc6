const png = 'iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAAAAAA6mKC9AAAAD0lEQVR4nGNoQAMMI1sAAAUMgAFaSOXNAAAAAElFTkSuQmCC';

function tool(name: string, keys: string, handler: string, body = 'For the model.') {
  return {
    [`tools/${name}.md`]: `---\ndescription: A tool.\nrun: ./${name}.js\n${keys}\n---\n${body}`,
    [`tools/${name}.js`]: `export default ${handler};`,
  };
}

const reads = 'annotations: { readOnlyHint: true }';
const showing = (name: string, view: string, rows: string) =>
  tool(name, `${reads}\nview: ${view}`, `() => ({ rows: ${rows} })`);
const sales = JSON.stringify(
  [
    ['North', 48_200, 31_000],
    ['South', 36_900, 29_400],
    ['East', 27_500, 12_100],
    ['West', 19_250, 21_800],
    ['Overseas', 8100, 5600],
  ].map(([region, revenue, cost]) => ({ region, revenue, cost })),
);

export const people = [
  { id: 1002, name: 'Émile', total: 1234.5, paid: true, due: '2026-03-01', seen: '2026-03-01T23:30:00Z' },
  {
    id: 1003,
    name: '<img src=x onerror=alert(1)>',
    total: -20,
    paid: false,
    due: null,
    seen: '2026-01-05 08:00:00+00',
  },
  { id: 1001, name: '=1+1', total: 99.99, paid: true, due: '2025-12-31', seen: '2026-02-01T10:00:00+01:00' },
];

/** One view of each kind, and each state. */
export const project = {
  'server.md': '---\nname: shop\ndatabases: { library: { url: none.db, schema: ./schema.sql } }\n---\n',
  ...tool(
    'people',
    `${reads}
view:
  table: output.rows
  actions: [{ label: Refund, tool: refund, with: { id: "{{id}}", note: "for {{name}}" } }]`,
    `() => ({ rows: ${JSON.stringify(people)} })`,
  ),
  ...tool(
    'refund',
    'visibility: app\ninput: { id: integer, note: string }\nconfirm: Refund {{input.id}}?\noutput: { count: integer }',
    "({ id }, ctx) => {\n  if (id === 1003) throw ctx.error('Nothing was paid.');\n  return { count: (globalThis.refunds = (globalThis.refunds ?? 0) + 1) };\n}",
    'Refund {{output.count}} {{input.note}}.',
  ),
  ...tool(
    'sampled',
    `view: { table: output.rows, actions: [{ label: Refund, tool: refund, with: { id: "{{id}}", note: a } }] }
examples: [{ name: one row, input: {}, given: { rows: [{ id: 5, name: Made up }] } }]`,
    "() => ({ rows: [{ id: 6, name: 'Real' }] })",
  ),
  ...tool(
    'desk',
    `${reads}
roles: [agent, lead]
view:
  table: output.rows
  actions: [{ label: Take over, tool: take, with: { id: "{{id}}" } }, { label: Delete, tool: erase }]
  chart: bar
  data: output.regions
  x: region
  y: revenue
examples:
  - { name: an agent's, caller: { subject: ann, roles: [agent] } }
  - { name: a lead's, caller: { subject: sue, roles: [lead] } }`,
    `(_, { caller }) => ({ regions: ${sales}, rows: ${JSON.stringify(people)}.map((row) => ({ ...row, viewer: caller.subject })) })`,
  ),
  ...tool(
    'cleared',
    `${reads}\nview: { table: output.rows, chart: bar, data: output.regions, x: region, y: revenue }`,
    `() => ({ regions: ${sales}, rows: [] })`,
  ),
  ...tool('take', 'input: { id: integer }', '() => ({})', '{{caller.subject}} took {{input.id}}.'),
  ...tool('erase', 'roles: [lead]\nconfirm: Sure?', '() => ({})', '{{caller.subject}} erased it.'),
  'schema.sql': 'CREATE TABLE books (title TEXT NOT NULL, pages INTEGER NOT NULL);',
  'tools/books.md': `---
description: A tool.
sql: { database: library, query: 'SELECT title, pages FROM books' }
view: { table: output.rows }
examples: [{ name: seeded, input: {}, seed: "INSERT INTO books VALUES ('Emma', 474)" }]
---`,
  ...showing(
    'many',
    '{ table: output.rows }',
    "Array.from({ length: 10_000 }, (_, n) => ({ id: n + 1, name: 'Row ' + (n + 1), share: n / 7 }))",
  ),
  ...showing(
    'awkward',
    '{ table: output.rows }',
    "Array.from({ length: 400 }, (_, n) => ({ sum: n ? n / 7 + 1 / 3 : 5e13, note: n ? 'שלום' : 'word '.repeat(60) + '\\nThe end' }))",
  ),
  ...showing(
    'names',
    '{ chart: bar, data: output.rows, x: name, y: total }',
    "Array.from({ length: 14 }, (_, n) => ({ name: n + ' Trading Company', total: n + 1 }))",
  ),
  ...showing('nothing', '{ table: output.rows }', '[]'),
  ...tool(
    'broken',
    `${reads}\nview: { table: output.rows }`,
    "(_, ctx) => {\n  throw ctx.error('The shop is closed.');\n}",
  ),
  ...tool('slow', `${reads}\nview: { table: output.rows }`, '() => new Promise(() => {})'),
  ...showing('bar', '{ chart: bar, data: output.rows, x: region, y: [revenue, cost] }', sales),
  ...showing('pie', '{ chart: pie, data: output.rows, x: region, y: { field: revenue, currency: EUR } }', sales),
  ...showing(
    'line',
    '{ chart: line, data: output.rows, x: day, y: [visits, signups] }',
    'Array.from({ length: 40 }, (_, n) => ({ day: new Date(Date.UTC(2026, 0, 1 + n)).toISOString().slice(0, 10), visits: n > 17 && n < 21 ? null : 900 + n * 14 + (n % 7) * 30, signups: 200 + ((n * 37) % 90) }))',
  ),
  ...showing(
    'area',
    '{ chart: area, data: output.rows, x: at, y: requests, series: zone, stack: true }',
    "Array.from({ length: 48 }, (_, n) => ({ at: new Date(Date.UTC(2026, 2, 28, 12 + (n >> 1))).toISOString(), zone: n % 2 ? 'Europe' : 'America', requests: Math.round(500 + 250 * Math.sin(n / 7 + (n % 2))) }))",
  ),
  ...showing(
    'monthly',
    '{ chart: bar, data: output.rows, x: month, y: [online, store], stack: true }',
    "[1, 2, 3, 4, 6, 7, 8].map((n) => ({ month: '2026-0' + n, online: 20 + n * 4, store: 30 - n }))",
  ),
  ...showing(
    'scatter',
    '{ chart: scatter, data: output.rows, x: weight, y: price, series: kind }',
    "Array.from({ length: 60 }, (_, n) => ({ weight: 10 + n * 3, price: 20 + n + ((n * 29) % 31), kind: n % 3 ? 'Tea' : 'Coffee' }))",
  ),
  ...tool(
    'counter',
    `${reads}\ninput: { start: { type: integer, default: 1 } }\noutput: { count: integer }\nview: ../views/counter.tsx`,
    '({ start }) => ({ count: start })',
  ),
  'views/counter.tsx': `import { connect } from 'inkwire/view';
import { useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import dot from './dot.png';
import './counter.css';

const view = connect('counter');

function Counter() {
  const state = useSyncExternalStore(view.subscribe, view.getState);
  if (state.status !== 'ready') return <p>{state.status}</p>;
  const addTen = async () => {
    const { output } = await view.call('counter', { start: state.output.count + 10 });
    await view.tellModel(\`Now \${output.count} </script><!--\`);
  };
  return (
    <main>
      <h1>Count {state.output.count} in {state.host.theme}</h1>
      <img src={dot} alt="A dot" />
      <button type="button" onClick={() => view.refresh({ start: state.output.count + 1 })}>More</button>
      <button type="button" onClick={addTen}>Tell</button>
    </main>
  );
}

createRoot(document.getElementById('root')!).render(<Counter />);
`,
  'views/counter.css':
    '@import "./base.css";\n/* url(./none.png) */\nmain { background: url(./dot.png) no-repeat right; }',
  'views/base.css': 'h1 { font-size: 21px; }',
  'views/dot.png': Buffer.from(png, 'base64'),
  ...tool('page', `${reads}\noutput: { word: string }\nview: ../views/page.html`, "() => ({ word: 'tea' })"),
  'views/page.html': `<html lang="en"><title>A page</title><link rel="stylesheet" href="base.css">
<script type="module">
  import { connect } from 'inkwire/view';
  connect('page').subscribe(({ output }) => { document.querySelector('h1').textContent = output?.word ?? ''; });
</script>
<main><h1></h1><img src="./dot.png" alt="A dot"></main></html>`,
};
