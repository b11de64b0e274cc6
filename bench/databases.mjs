// The same queries through Inkwire and through MCP Toolbox, over stdio, on each engine.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacy, resultOf, stdioClient } from './clients.mjs';
import { startMariadb, startPostgres, startSqlite } from './database-servers.mjs';
import { atLeast } from './goals.mjs';
import { install, project } from './install.mjs';
import { rate, timeCleanBuild, usingAll } from './measure.mjs';
import { inkwire } from './peers/inkwire.mjs';
import { figure, printTable, times, withLead } from './table.mjs';

const toolbox = { folder: 'toolbox', packages: ['@toolbox-sdk/server@1.12.0'] };
const queries = { one: 'id =', thousand: 'id <=' };
const select = (name, placeholder) => `SELECT id, name, total FROM orders WHERE ${queries[name]} ${placeholder}`;
const rows = Array.from({ length: 10_000 }, (_, index) => `(${index + 1}, 'Order ${index + 1}', ${(index + 1) / 4})`);
const fill = `CREATE TABLE orders (id integer PRIMARY KEY, name varchar(99), total double precision);
  INSERT INTO orders VALUES ${rows}`;

const engines = [
  { name: 'SQLite', kind: 'sqlite', placeholder: '?', start: startSqlite },
  { name: 'PostgreSQL', kind: 'postgres', placeholder: '$1', start: startPostgres },
  { name: 'MariaDB', kind: 'mysql', placeholder: '?', start: startMariadb },
];

function connectInkwire({ kind }, url) {
  const tool = (name) => ({
    description: 'Orders.',
    input: { id: 'integer' },
    sql: { database: url, query: select(name, ':id') },
  });
  const files = Object.keys(queries).map((name) => [`tools/${name}.md`, `---\n${JSON.stringify(tool(name))}\n---\n`]);
  const folder = project(inkwire, `databases-${kind}`, Object.fromEntries(files));
  timeCleanBuild(inkwire.build, folder);
  return stdioClient(inkwire.stdio, folder, legacy);
}

function connectToolbox({ kind, placeholder }, url) {
  const { hostname: host, port, pathname } = new URL(url, 'file:');
  const source =
    kind === 'sqlite'
      ? { database: url }
      : { host, port, database: pathname.slice(1), user: 'bench', password: 'bench' };
  const parameters = [{ name: 'id', type: 'integer', description: 'An id.' }];
  const tool = (name) => ({
    kind: `${kind}-sql`,
    source: 'shop',
    description: 'Orders.',
    parameters,
    statement: select(name, placeholder),
  });
  const tools = Object.fromEntries(Object.keys(queries).map((name) => [name, tool(name)]));
  const folder = project(toolbox, kind, {
    'tools.yaml': JSON.stringify({ sources: { shop: { kind, ...source } }, tools }),
  });
  // The program itself, and not the Node script that starts it.
  const packages = join(install(toolbox.folder, toolbox.packages), 'node_modules/@toolbox-sdk');
  const program = join(packages, `server-${process.platform}-${process.arch}/bin/toolbox`);
  const args = [
    '--config',
    'tools.yaml',
    '--stdio',
    '--disable-version-check',
    '--disable-reload',
    '--log-level',
    'error',
  ];
  return stdioClient(args, folder, legacy, {}, program);
}

/** The CPU time of a process's threads and of its running children, in microseconds. */
function cpuOf(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => {
      const read = (name) => readFileSync(`/proc/${pid}/task/${thread}/${name}`, 'utf8').split(' ').filter(Boolean);
      return sum + read('schedstat')[0] / 1000 + read('children').reduce((all, child) => all + cpuOf(child), 0);
    }, 0);
  } catch {
    return 0;
  }
}

const sliceSeconds = 0.125;
const inFlight = 16;

async function query(client, name) {
  const { content } = await resultOf(client, 'tools/call', { name, arguments: { id: 1000 } });
  if (!content.at(-1).text.includes('Order 1000')) throw new Error(`A wrong reply: ${content[0].text.slice(0, 400)}`);
}

/** By calls and not by time, so that a busy machine warms a server up as much as a quiet one. */
async function warmUp(client, name) {
  const loop = async () => {
    for (let call = 0; call < (name === 'one' ? 1000 : 10); call++) await query(client, name);
  };
  await Promise.all(Array.from({ length: inFlight }, loop));
}

/** The clients take turns in short slices, because a shared machine's speed drifts within seconds. */
async function measure(clients, name, concurrency, seconds, databasePid) {
  const totals = clients.map(() => ({ perSecond: 0, calls: 0, server: 0, database: 0 }));
  const slices = Math.ceil(seconds / sliceSeconds / 2);
  for (let slice = 0; slice < slices; slice++) {
    for (const [index, client] of clients.entries()) {
      const total = totals[index];
      const before = [cpuOf(client.child.pid), cpuOf(databasePid)];
      const work = () => query(client, name).then(() => total.calls++);
      total.perSecond += (await rate(work, concurrency, sliceSeconds)) / slices;
      total.server += cpuOf(client.child.pid) - before[0];
      total.database += cpuOf(databasePid) - before[1];
    }
  }
  return totals.map(({ perSecond, calls, server, database }) => ({
    perSecond,
    server: server / calls,
    database: database / calls,
  }));
}

export async function compareDatabases({ seconds }) {
  const [rates, costs] = [[], []];
  for (const engine of engines) {
    const server = await engine.start();
    try {
      await server.run(fill);
      const connects = [connectInkwire, connectToolbox].map((connect) => () => connect(engine, server.url));
      await usingAll(connects, async (clients) => {
        for (const [name, size] of [
          ['one', 'one row'],
          ['thousand', '1,000 rows'],
        ]) {
          const label = `${engine.name}, ${size}`;
          for (const client of clients) await warmUp(client, name);
          const busy = await measure(clients, name, inFlight, seconds, server.pid);
          const alone = await measure(clients, name, 1, seconds, server.pid);
          const cells = ([ours, theirs]) => [
            figure(ours.perSecond),
            withLead(theirs.perSecond, ours.perSecond / theirs.perSecond),
          ];
          rates.push([label, ...cells(alone), ...cells(busy)]);
          const [ours, theirs] = busy;
          const both = (ours.server + ours.database) / (theirs.server + theirs.database);
          costs.push([
            label,
            ...[ours.server, ours.database, theirs.server, theirs.database].map(figure),
            times(1 / both),
          ]);
          atLeast(2, `${label}, 16 in flight: lead over MCP Toolbox`, ours.perSecond / theirs.perSecond);
        }
      });
    } finally {
      await server.stop();
    }
  }
  const rateHeads = ['Query', 'Inkwire, one at a time', 'MCP Toolbox', 'Inkwire, 16 in flight', 'MCP Toolbox'];
  printTable('Databases, calls a second over stdio', rateHeads, rates);
  const costHeads = ['Query', 'Inkwire', 'Its database', 'MCP Toolbox', 'Its database', 'Lead, both together'];
  printTable('Databases, µs of CPU a call with 16 in flight', costHeads, costs);
}
