// A running server, at work that the peers' tools leave out.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { apiCall, apiProject, apiReply, operationCount, startApi } from './api.mjs';
import { legacy, resultOf, stdioClient } from './clients.mjs';
import { atMost } from './goals.mjs';
import { checkout, project } from './install.mjs';
import { callTool, inTurns, ratesInTurns, timeCleanBuild, timeStart, using, usingAll } from './measure.mjs';
import { inkwire } from './peers/inkwire.mjs';
import { sdk } from './peers/sdk.mjs';
import { figure, printTable, withLead } from './table.mjs';

const inFlight = 8;
let projects = 0;

/** Builds `files`, and returns a function that starts the server. */
function served(files) {
  const folder = project(inkwire, `job-${++projects}`, files);
  timeCleanBuild(inkwire.build, folder);
  return () => stdioClient(inkwire.stdio, folder, legacy);
}

function servedByHand({ files, byHand }) {
  const program = `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
const server = new McpServer({ name: 'bench', version: '1.0.0' });
${byHand}
serveStdio(() => server);`;
  const folder = project(sdk, `job-${projects}`, { ...files, 'stdio.mjs': program });
  return () => stdioClient(['stdio.mjs'], folder, legacy);
}

/** The rate of each of the works that `worksOf` makes of a client of each of `connects`. */
function timeWorks(connects, worksOf, { seconds }) {
  return usingAll(connects, (clients) => ratesInTurns(worksOf(clients), inFlight, seconds / 2));
}

async function ask(client, { request, isRight }) {
  const result = await resultOf(client, ...request);
  if (result.isError || !isRight(result)) throw new Error(`A wrong reply: ${JSON.stringify(result).slice(0, 400)}`);
}

/** From spawn to the reply to a job's first request, and how much of that follows the handshake. */
function timeFirstReply(connect, job) {
  const began = performance.now();
  return using(connect(), async (client) => {
    const asked = performance.now();
    await ask(client, job);
    return { ms: performance.now() - began, requestMs: performance.now() - asked };
  });
}

/** A section that times the jobs of `makeJobs`, each for half the usual time. */
export function jobSection(title, makeJobs) {
  return async (settings) => {
    const [rates, starts] = [[], []];
    for (const job of await makeJobs()) {
      const connects = [served(job.files), servedByHand(job)];
      const worksOf = (clients) => clients.map((client) => () => ask(client, job)).concat(job.driver ?? []);
      const [ours, ...theirs] = await timeWorks(connects, worksOf, settings);
      rates.push([job.name, figure(ours), ...theirs.map((value) => withLead(value, ours / value))]);

      const measures = connects.map((connect) => () => timeFirstReply(connect, job));
      const [{ ms, requestMs }, byHand] = await inTurns(settings.passes * 3, measures);
      starts.push([job.name, figure(ms), figure(requestMs), withLead(byHand.ms, byHand.ms / ms)]);
    }
    const heads = ['Job', inkwire.name, sdk.name, 'The driver alone, with no server'].slice(0, rates[0].length);
    printTable(`${title}, requests a second over stdio`, heads, rates);
    printTable(
      `${title}, spawn to the first reply, ms`,
      ['Job', inkwire.name, 'Of that, the request', sdk.name],
      starts,
    );
  };
}

export async function timeProgress({ passes }) {
  const connect = served({
    'tools/job.md': '---\ndescription: Times itself.\nprogress: Did {{done}} of {{total}}\nrun: ./job.js\n---\n',
    'tools/job.js': `function reporting(ctx) { for (let done = 0; done < 1e6; done++) ctx.progress(done, 1e6); }
function idling(ctx) { for (let done = 0; done < 1e6; done++) ctx.empty(done, 1e6); }
function timed(loop, ctx) { const began = performance.now(); loop(ctx); return performance.now() - began; }
const idle = { empty() {} };
export default (_input, ctx) => ({ progressMs: timed(reporting, ctx), emptyMs: timed(idling, idle) });`,
  });
  const [{ progressMs, emptyMs }] = await using(connect(), (client) => {
    const measure = async () => JSON.parse((await resultOf(client, 'tools/call', { name: 'job' })).content[0].text);
    return inTurns(passes * 15, [measure]);
  });
  printTable(
    'A million calls, ms',
    ['`ctx.progress`, no token', 'An empty function'],
    [[progressMs, emptyMs].map(figure)],
  );
  atMost(2, '`ctx.progress` with no token: time against an empty function', progressMs / emptyMs);
}

export async function timeCatalog(settings) {
  const url = await startApi();
  const [listing, searching] = [served(apiProject(url)), served(apiProject(url, 'catalog: search'))];
  const search = (client) =>
    callTool(client, { name: 'search_operations', arguments: { query: 'fetch a fleet invoice' } }, apiCall.name);
  const worksOf = ([listed, catalogued]) => [
    () => callTool(listed, apiCall, apiReply),
    () => callTool(catalogued, { name: 'call_operation', arguments: apiCall }, apiReply),
    () => search(catalogued),
  ];
  const [direct, through, searches] = await timeWorks([listing, searching], worksOf, settings);
  const [plainStart, start] = await inTurns(settings.passes, [
    () => timeStart(listing, operationCount),
    // `search_operations` and `call_operation` are counted.
    () => timeStart(searching, 2, search),
  ]);
  const against = (ours, theirs, lead) => [figure(ours), withLead(theirs, lead)];
  printTable(
    `\`catalog: search\` over ${operationCount} operations`,
    ['', 'Catalog', 'All listed'],
    [
      ['Spawn to tool list, ms', ...against(start.listMs, plainStart.listMs, plainStart.listMs / start.listMs)],
      ['Calls a second', ...against(through, direct, through / direct)],
      ['The first search, ms', figure(start.callMs - start.listMs), ''],
      ['Searches a second', figure(searches), ''],
    ],
  );
}

export function timeTasks({ seconds }) {
  const args = [join(checkout, 'bench/tasks.mjs'), '--seconds', String(seconds), '--stored', '20000'];
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}
