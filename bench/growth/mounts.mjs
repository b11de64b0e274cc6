import { join } from 'node:path';
import { constant, linear } from './jobs.mjs';
import {
  builtProject,
  cleanBuild,
  document,
  greet,
  greeting,
  listTools,
  merged,
  newProject,
  overHttp,
  overStdio,
  runCommand,
} from './projects.mjs';

const serverOf = (toolCount) =>
  builtProject(merged(toolCount, (index) => ({ [`tools/tool_${index}.md`]: greeting() })));

async function gatewayJobs(mount, toolCount, lastTool) {
  const folder = newProject({ 'server.md': document({ mount }) });
  const sync = () => runCommand(folder, ['sync'], 'mounts/');
  sync();
  cleanBuild(folder);
  const client = await overStdio(folder);
  return [
    linear('`tools/list`', () => listTools(client, toolCount)),
    constant('A call', () => greet(client, lastTool)),
    linear('`inkwire sync`', sync),
    linear('A clean build', () => cleanBuild(folder)),
  ];
}

export const mountedTools = {
  feature: 'Mounts',
  size: 50,
  of: 'tools of one command',
  start(size) {
    const command = [process.execPath, join(serverOf(size), 'dist/server.js')];
    return gatewayJobs({ inner: { command, include: 'all' } }, size, `inner_tool_${size - 1}`);
  },
};

export const mounts = {
  feature: 'Mounts',
  size: 3,
  of: 'mounts by URL',
  async start(size) {
    const toolsEach = 10;
    const { origin } = await overHttp(serverOf(toolsEach));
    const mount = merged(size, (index) => ({ [`inner${index}`]: { url: `${origin}/mcp`, include: 'all' } }));
    return gatewayJobs(mount, size * toolsEach, `inner${size - 1}_tool_0`);
  },
};
