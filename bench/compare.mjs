// Inkwire beside its peers, on the same tools.
import { setTimeout as sleep } from 'node:timers/promises';
import { httpClient, legacy, modern, stdioClient } from './clients.mjs';
import { atLeast, atMost } from './goals.mjs';
import { project } from './install.mjs';
import { startIssuer } from './issuer.mjs';
import { callTool, inPasses, oneByOne, ratesInTurns, timeCleanBuild, timeStart, using, usingAll } from './measure.mjs';
import { bundlerAlone } from './peers/bundler-alone.mjs';
import { fastmcp } from './peers/fastmcp.mjs';
import { inkwire } from './peers/inkwire.mjs';
import { sdk } from './peers/sdk.mjs';
import { tmcp } from './peers/tmcp.mjs';
import { xmcp } from './peers/xmcp.mjs';
import { count, figure, printTable, times } from './table.mjs';
import { badArguments, lastTool, replyText, toolsOf } from './workload.mjs';

const prepared = new Map();

/** A peer's project of `size` tools, ready to run. */
export function prepare(peer, size, variant = '', extraFiles = {}) {
  const key = `${peer.folder}/${size}${variant}`;
  if (!prepared.has(key)) {
    prepared.set(key, project(peer, `${size}${variant}`, { ...peer.files(toolsOf(size)), ...extraFiles }));
    if (peer.build) timeCleanBuild(peer.build, prepared.get(key));
  }
  return prepared.get(key);
}

/** The median figures of each peer at each size. The first peer is Inkwire. */
async function sideBySide(peers, sizes, passes, measureAll) {
  // Sizes take turns as peers do, so that a slow minute does not pass for the cost of more tools.
  const entries = sizes.flatMap((size) => peers.map((peer) => ({ peer, size })));
  const measured = await inPasses(passes, () => measureAll(entries));
  const value = (key, peer, size) =>
    sizes.includes(size) && peers.includes(peer)
      ? measured[sizes.indexOf(size) * peers.length + peers.indexOf(peer)][key]
      : undefined;

  /** How many times better Inkwire does than `peer`. */
  function lead(key, peer, size) {
    const ratio = value(key, peer, size) / value(key, inkwire, size);
    return key === 'perSecond' ? 1 / ratio : ratio;
  }

  function print(title, key) {
    const cell = (peer, size) =>
      figure(value(key, peer, size)) + (peer === inkwire ? '' : ` (${times(lead(key, peer, size))})`);
    const rows = sizes.map((size) => [size, ...peers.map((peer) => cell(peer, size))]);
    printTable(title, ['Tools', ...peers.map((peer) => peer.name)], rows);
  }

  /** Notes the goal of leading each of `rivals` by `wanted[size]`. */
  function goal(path, key, rivals, wanted) {
    for (const peer of rivals) {
      for (const [size, ratio] of Object.entries(wanted)) {
        atLeast(ratio, `${path}, ${count(size)}: lead over ${peer.name}`, lead(key, peer, Number(size)));
      }
    }
  }
  return { value, print, goal };
}

const eachAlone = (measure) => (entries) =>
  oneByOne(
    entries.map(
      ({ peer, size }) =>
        () =>
          measure(peer, size),
    ),
  );
const atEachSize = (ratio) => ({ 1: ratio, 50: ratio, 500: ratio });

export const callLast = (client, size) => callTool(client, lastTool(size), replyText);

/** Proves that a folder holds a server of `size` tools that works. */
export function checkServer(peer, folder, size) {
  const connect = () => stdioClient(peer.stdio, folder, legacy);
  return timeStart(connect, size, (client) => callLast(client, size));
}

export async function compareBuilds({ peers, sizes, passes }) {
  const builders = [...peers.filter((peer) => peer.build), bundlerAlone];
  const measure = async (peer, size) => {
    const folder = prepare(peer === bundlerAlone ? inkwire : peer, size);
    const figures = timeCleanBuild(peer.build, folder);
    await checkServer(peer, folder, size);
    return figures;
  };
  const { print, goal } = await sideBySide(builders, sizes, passes, eachAlone(measure));
  print('Clean build, ms', 'ms');
  print('Peak memory of a build, MB', 'megabytes');
  goal('Clean build', 'ms', [xmcp], { 1: 2, 50: 2, 500: 5 });
  goal('Memory of a build', 'megabytes', [xmcp], { 500: 2 });
}

export async function compareStarts({ peers, sizes, passes }) {
  // Each server has run once before, for as long as it takes to fill a cache, as under any host.
  const runOnce = (peer, size) =>
    using(stdioClient(peer.stdio, prepare(peer, size), legacy), async (client) => {
      await client.request('tools/list');
      await callLast(client, size);
      await sleep(1200);
    });
  for (const size of sizes) {
    for (const peer of peers) prepare(peer, size);
    await Promise.all(peers.map((peer) => runOnce(peer, size)));
  }
  const firstEver = { ...inkwire, name: 'Inkwire, no bytecode cache', env: { NODE_DISABLE_COMPILE_CACHE: '1' } };
  const measure = (peer, size) => {
    const connect = () => stdioClient(peer.stdio, prepare(peer, size), legacy, peer.env);
    return timeStart(connect, size, (client) => callLast(client, size));
  };
  const { value, print, goal } = await sideBySide([...peers, firstEver], sizes, passes * 3, eachAlone(measure));
  print('Spawn to tool list, ms', 'listMs');
  print('Spawn to the first call’s reply, ms', 'callMs');
  goal('Spawn to tool list', 'listMs', [xmcp, sdk], { 1: 2, 50: 2, 500: 3 });
  goal('Spawn to tool list', 'listMs', [tmcp], { 500: 1 });
  for (const size of sizes) {
    const ratio = value('callMs', inkwire, size) / value('listMs', inkwire, size);
    atMost(1.2, `First call, ${count(size)}: time against the tool list’s`, ratio);
  }
}

/** Every tool is called in turn, so that none is served from a warmer path than a real mix would get. */
async function callsOf(client, size) {
  const { result, error } = await client.request('tools/call', lastTool(size, badArguments));
  if (!error && !result.isError) throw new Error('The server accepted arguments that break its schema.');
  let sent = 0;
  return () => callLast(client, size - (sent++ % size));
}

/** All the servers run at once, and one at a time is under load. */
const underLoad = (connect, concurrency, seconds) => (entries) =>
  usingAll(
    entries.map(
      ({ peer, size }) =>
        () =>
          connect(peer, size),
    ),
    async (clients) => {
      const works = await Promise.all(clients.map((client, index) => callsOf(client, entries[index].size)));
      const rates = await ratesInTurns(works, concurrency, seconds);
      return clients.map((client, index) => ({ perSecond: rates[index], megabytes: client.peakMegabytes() }));
    },
  );

const speakersOf = (era, peers) => peers.filter((peer) => peer.eras?.includes(era) ?? true);

function noteMemory(transport, { print, goal }) {
  print(`Peak memory under ${transport} load, MB`, 'megabytes');
  goal(`Memory under ${transport} load`, 'megabytes', [xmcp, sdk, fastmcp], { 1: 1, 500: 1 });
}

export async function compareStdio({ peers, sizes, passes, seconds }) {
  for (const era of [legacy, modern]) {
    const connect = (peer, size) => stdioClient(peer.stdio, prepare(peer, size), era);
    const results = await sideBySide(speakersOf(era, peers), sizes, passes, underLoad(connect, 32, seconds));
    results.print(`stdio ${era}, calls a second`, 'perSecond');
    results.goal(`stdio ${era}`, 'perSecond', [xmcp, fastmcp], atEachSize(2));
    results.goal(`stdio ${era}`, 'perSecond', [sdk], atEachSize(1));
    if (era === legacy) noteMemory('stdio', results);
  }
}

function httpGoals(path, { value, goal }) {
  goal(path, 'perSecond', [sdk], { 1: 3, 50: 3, 500: 10 });
  // A tenth is the noise between two passes.
  atLeast(0.9, `${path}: 500 tools against 1`, value('perSecond', inkwire, 500) / value('perSecond', inkwire, 1));
  goal(path, 'perSecond', [tmcp], { 500: 1 });
}

export async function compareHttp({ peers, sizes, passes, seconds }) {
  for (const era of [legacy, modern]) {
    const connect = (peer, size) => httpClient(peer.http, prepare(peer, size), era, { port: peer.portOf?.(size) });
    const results = await sideBySide(speakersOf(era, peers), sizes, passes, underLoad(connect, 16, seconds));
    results.print(`HTTP ${era}, calls a second`, 'perSecond');
    httpGoals(`HTTP ${era}`, results);
    if (era === legacy) noteMemory('HTTP', results);
  }
}

export async function compareAuth({ peers, sizes, passes, seconds }) {
  const { issuer, audience, token } = await startIssuer();
  const files = { 'server.md': `---\nauth: ${JSON.stringify({ issuer, audience, jwks: `${issuer}/jwks` })}\n---\n` };
  const options = { token, env: { ISSUER: issuer, AUDIENCE: audience } };
  const guarded = peers.filter((peer) => peer === inkwire || peer === sdk);
  for (const era of [legacy, modern]) {
    const connect = (peer, size) => httpClient(peer.http, prepare(peer, size, '-auth', files), era, options);
    const results = await sideBySide(guarded, sizes, passes, underLoad(connect, 16, seconds));
    results.print(`HTTP ${era} with a JWT, calls a second`, 'perSecond');
    httpGoals(`HTTP ${era} with a JWT`, results);
  }
}
