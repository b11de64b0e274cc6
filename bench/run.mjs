// npm run bench -- [section…] [--sizes 1,50,500] [--peers sdk,xmcp] [--passes 3] [--seconds 4] [--api file]…
//                  [--features roles,views]
// Needs Linux and GNU time, for peak memory. Peers are installed in BENCH_DIR; BENCH_KEEP=1 keeps the projects.

import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { timeEdits, timeHelp, timeOpenapi, timePlugins, timeScale, timeTests, timeUnchanged } from './building.mjs';
import { compareBuilds, compareIdleMemory, compareStarts } from './compare.mjs';
import { compareDatabases } from './databases.mjs';
import { printGoals } from './goals.mjs';
import { timeGrowth } from './growth/growth.mjs';
import { timeHooks } from './hooks.mjs';
import { scratchFolder } from './install.mjs';
import { actionJobs, contentJobs, rowJobs, schemaJobs } from './jobs.mjs';
import { compareApiCalls, compareLists } from './lists.mjs';
import { compareAuth, compareHttp, compareMemory, comparePolicy, compareStdio } from './load.mjs';
import { timeLanguageServer } from './lsp.mjs';
import { compareMountedCalls } from './mounts.mjs';
import { ensureNode24 } from './node-24.mjs';
import { fastmcp } from './peers/fastmcp.mjs';
import { inkwire } from './peers/inkwire.mjs';
import { mcpUse } from './peers/mcp-use.mjs';
import { nodeAlone } from './peers/node-alone.mjs';
import { sdk, sdkAtBest } from './peers/sdk.mjs';
import { tmcp } from './peers/tmcp.mjs';
import { xmcp } from './peers/xmcp.mjs';
import { jobSection, timeCatalog, timeProgress, timeTasks } from './serving.mjs';

ensureNode24();

const others = { xmcp, sdk, 'sdk-at-best': sdkAtBest, fastmcp, tmcp, 'mcp-use': mcpUse, node: nodeAlone };
const sections = {
  build: compareBuilds,
  generate: timeUnchanged,
  edit: timeEdits,
  lsp: timeLanguageServer,
  scale: timeScale,
  openapi: timeOpenapi,
  tests: timeTests,
  plugins: timePlugins,
  help: timeHelp,
  hooks: timeHooks,
  start: compareStarts,
  stdio: compareStdio,
  http: compareHttp,
  auth: compareAuth,
  policy: comparePolicy,
  memory: compareMemory,
  idle: compareIdleMemory,
  progress: timeProgress,
  rows: jobSection('Many rows', rowJobs),
  schemas: jobSection('Large schemas', schemaJobs),
  actions: jobSection('Actions', actionJobs),
  databases: compareDatabases,
  content: jobSection('Prompts and resources', contentJobs),
  catalog: timeCatalog,
  lists: compareLists,
  api: compareApiCalls,
  mount: compareMountedCalls,
  tasks: timeTasks,
  growth: timeGrowth,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '1,50,500' },
    peers: { type: 'string', default: Object.keys(others).join() },
    passes: { type: 'string', default: '3' },
    seconds: { type: 'string', default: '4' },
    features: { type: 'string' },
    api: { type: 'string', multiple: true, default: [] },
  },
});

function pick(table, name) {
  if (Object.hasOwn(table, name)) return table[name];
  console.error(`There is no "${name}". Choose from: ${Object.keys(table).join(', ')}.`);
  process.exit(2);
}

const settings = {
  peers: [inkwire, ...values.peers.split(',').flatMap((name) => (name ? pick(others, name) : []))],
  sizes: values.sizes.split(',').map(Number),
  passes: Number(values.passes),
  seconds: Number(values.seconds),
  apiFiles: values.api,
  features: values.features?.split(','),
};
const chosen = positionals.length > 0 ? positionals.map((name) => pick(sections, name)) : Object.values(sections);

// Every cache starts empty, and the user's own is left alone.
process.env.XDG_CACHE_HOME = scratchFolder();

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB.`);
console.log('In brackets: how many times better Inkwire does. Below 1x the peer is ahead.');
for (const section of chosen) await section(settings);
printGoals();
