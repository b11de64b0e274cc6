// A call through a gateway to another MCP server, beside Python FastMCP's proxy.
import { join } from 'node:path';
import { legacy, stdioClient } from './clients.mjs';
import { atLeast } from './goals.mjs';
import { project } from './install.mjs';
import { callTool, inPasses, oneByOne, ratesInTurns, timeCleanBuild, timeProgram, usingAll } from './measure.mjs';
import { cli, inkwire } from './peers/inkwire.mjs';
import { missingFastmcp, pythonFastmcp } from './peers/python-fastmcp.mjs';
import { figure, printTable, withLead } from './table.mjs';

const inFlights = [1, 8];
const warmUpCalls = 16_000;

export async function compareMountedCalls({ passes, seconds }) {
  const proxy = pythonFastmcp('python-fastmcp-proxy.py');
  if (!proxy) return console.error(missingFastmcp);
  const inner = project(inkwire, 'mounted', {
    'tools/greet.md': '---\ndescription: Greets.\ninput: { name: string }\n---\nHello, {{input.name}}.\n',
  });
  timeCleanBuild(inkwire.build, inner);
  const command = [process.execPath, join(inner, 'dist/server.js')];
  const mount = JSON.stringify({ inner: { command, include: 'all' } });
  const gateway = project(inkwire, 'gateway', { 'server.md': `---\nmount: ${mount}\n---\n` });
  timeProgram([cli, 'sync'], gateway);
  timeCleanBuild(inkwire.build, gateway);

  const starts = [inner, gateway].map((folder) => () => stdioClient(inkwire.stdio, folder, legacy));
  const calls = ['greet', 'inner_greet', 'greet'].map((name) => ({ name, arguments: { name: 'Ada' } }));
  const measured = await inPasses(passes, () =>
    usingAll([...starts, () => proxy(...command)], async (clients) => {
      const works = clients.map((client, at) => () => callTool(client, calls[at], 'Hello, Ada.'));
      // By calls and not by time, so that a busy machine warms a server up as much as a quiet one.
      // The slowest goes first, so that the others do not sit idle between their warm-up and their turn.
      for (const work of works.toReversed()) for (let call = 0; call < warmUpCalls; call++) await work();
      const rates = await oneByOne(inFlights.map((inFlight) => () => ratesInTurns(works, inFlight, seconds / 3)));
      return rates.map(([direct, ours, theirs]) => ({ direct, ours, theirs }));
    }),
  );
  const rows = measured.map(({ direct, ours, theirs }, at) => {
    atLeast(5, `A mounted call, ${inFlights[at]} in flight: lead over Python FastMCP`, ours / theirs);
    return [inFlights[at], figure(direct), figure(ours), withLead(theirs, ours / theirs)];
  });
  printTable('Calls of a mounted tool a second', ['In flight', 'No gateway', 'Inkwire', 'Python FastMCP'], rows);
}
