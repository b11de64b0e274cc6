// A call through a gateway to another MCP server, beside Python FastMCP's proxy.
import { join } from 'node:path';
import { legacy, stdioClient } from './clients.mjs';
import { atLeast } from './goals.mjs';
import { project } from './install.mjs';
import { callTool, inPasses, ratesInTurns, timeCleanBuild, timeProgram, usingAll } from './measure.mjs';
import { cli, inkwire } from './peers/inkwire.mjs';
import { missingFastmcp, pythonFastmcp } from './peers/python-fastmcp.mjs';
import { figure, printTable, withLead } from './table.mjs';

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
  const rows = [];
  for (const inFlight of [1, 8]) {
    const [direct, ours, theirs] = await inPasses(passes, () =>
      usingAll([...starts, () => proxy(...command)], async (clients) => {
        const works = clients.map((client, at) => () => callTool(client, calls[at], 'Hello, Ada.'));
        // The first call starts the mounted server.
        for (const work of works) await work();
        return (await ratesInTurns(works, inFlight, seconds / 3)).map((perSecond) => ({ perSecond }));
      }),
    );
    const peer = withLead(theirs.perSecond, ours.perSecond / theirs.perSecond);
    rows.push([inFlight, figure(direct.perSecond), figure(ours.perSecond), peer]);
    atLeast(5, `A mounted call, ${inFlight} in flight: lead over Python FastMCP`, ours.perSecond / theirs.perSecond);
  }
  printTable('Calls of a mounted tool a second', ['In flight', 'No gateway', 'Inkwire', 'Python FastMCP'], rows);
}
