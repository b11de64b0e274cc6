// Calls under load, beside the peers.
import { httpClient, legacy, modern, stdioClient } from './clients.mjs';
import { atLeast } from './goals.mjs';
import { startIssuer } from './issuer.mjs';
import { rate, ratesInTurns, using, usingAll } from './measure.mjs';
import { fastmcp } from './peers/fastmcp.mjs';
import { inkwire } from './peers/inkwire.mjs';
import { mcpUse } from './peers/mcp-use.mjs';
import { sdk, sdk2025, sdkAtBest } from './peers/sdk.mjs';
import { tmcp } from './peers/tmcp.mjs';
import { xmcp } from './peers/xmcp.mjs';
import { callLast, eachAlone, prepare, sideBySide } from './side-by-side.mjs';
import { count } from './table.mjs';
import { badArguments, lastTool } from './workload.mjs';

const inFlight = { stdio: 32, HTTP: 16 };
const atEachSize = (ratio) => ({ 1: ratio, 50: ratio, 500: ratio });

/** Every tool is called in turn, so that none is served from a warmer path than a real mix would get. */
async function callsOf(client, size) {
  for (const place of [1, Math.ceil(size / 2), size]) {
    const { result, error } = await client.request('tools/call', lastTool(place, badArguments));
    if (!error && !result.isError) throw new Error('The server accepted arguments that break its schema.');
  }
  let sent = 0;
  return () => callLast(client, size - (sent++ % size));
}

/** Prints the rates of the peers that speak `era`. All the servers run at once, and one at a time is under load. */
async function compareRates(path, era, connect, concurrency, { peers, sizes, seconds }) {
  const speakers = peers.filter((peer) => peer.eras?.includes(era) ?? true);
  const results = await sideBySide(speakers, sizes, 1, (entries) => {
    const connects = entries.map((entry) => () => connect(entry.peer, entry.size));
    return usingAll(connects, async (clients) => {
      const works = await Promise.all(clients.map((client, index) => callsOf(client, entries[index].size)));
      return (await ratesInTurns(works, concurrency, seconds)).map((perSecond) => ({ perSecond }));
    });
  });
  results.print(`${path}, calls a second`, 'perSecond');
  return results;
}

const overStdio = (era) => (peer, size) => stdioClient(peer.stdio, prepare(peer, size), era);
const overHttp = (era) => (peer, size) =>
  httpClient(peer.http, prepare(peer, size), era, { port: peer.portOf?.(size) });

export async function compareStdio(settings) {
  const peers = settings.peers
    .filter((peer) => peer.stdio)
    .flatMap((peer) => (peer === sdkAtBest ? [peer, sdk2025] : peer));
  for (const era of [legacy, modern]) {
    const path = `stdio ${era}`;
    const { goal } = await compareRates(path, era, overStdio(era), inFlight.stdio, { ...settings, peers });
    goal(path, 'perSecond', [xmcp], atEachSize(3));
    goal(path, 'perSecond', [sdkAtBest], atEachSize(1));
  }
}

async function compareOverHttp(path, era, connect, settings) {
  const { value, goal } = await compareRates(path, era, connect, inFlight.HTTP, settings);
  goal(path, 'perSecond', [tmcp, mcpUse], atEachSize(2));
  goal(path, 'perSecond', [sdkAtBest], atEachSize(1));
  // A tenth is the noise between two runs.
  atLeast(0.9, `${path}: 500 tools against 1`, value('perSecond', inkwire, 500) / value('perSecond', inkwire, 1));
}

export async function compareHttp(settings) {
  for (const era of [legacy, modern]) await compareOverHttp(`HTTP ${era}`, era, overHttp(era), settings);
}

export async function compareAuth(settings) {
  const { issuer, audience, token } = await startIssuer();
  const files = { 'server.md': `---\nauth: ${JSON.stringify({ issuer, audience, jwks: `${issuer}/jwks` })}\n---\n` };
  const options = { token, env: { ISSUER: issuer, AUDIENCE: audience } };
  const peers = settings.peers.filter((peer) => peer === inkwire || peer === sdkAtBest);
  for (const era of [legacy, modern]) {
    const connect = (peer, size) => httpClient(peer.http, prepare(peer, size, '-auth', files), era, options);
    await compareOverHttp(`HTTP ${era} with a JWT`, era, connect, { ...settings, peers });
  }
}

/** What roles, one middleware and audit cost together, on a server that checks a JWT either way. */
export async function comparePolicy(settings) {
  const { issuer, audience, token } = await startIssuer();
  const server = (keys) => ({
    'server.md': `---\nauth: ${JSON.stringify({ issuer, audience, jwks: `${issuer}/jwks` })}\n${keys}\n---\n`,
  });
  const withRole = ([path, text]) => [path, text.replace('\nrun:', '\nroles: [staff]\nrun:')];
  const guarded = {
    ...inkwire,
    name: 'With roles, middleware and audit',
    files: (tools) => ({
      ...Object.fromEntries(Object.entries(inkwire.files(tools)).map(withRole)),
      ...server('middleware: [./tenant.js]\naudit: true'),
      'tenant.js': `export default ({ caller, ctx }, next) => { if (!caller.claims.sub) throw ctx.error('No.'); return next(); };`,
    }),
  };
  const folderOf = (peer, size) =>
    peer === guarded ? prepare(peer, size, '-guarded') : prepare(peer, size, '-open', server(''));
  for (const era of [legacy, modern]) {
    const connect = (peer, size) => httpClient(peer.http, folderOf(peer, size), era, { token });
    const path = `HTTP ${era} with a JWT`;
    const { value } = await compareRates(path, era, connect, inFlight.HTTP, { ...settings, peers: [inkwire, guarded] });
    for (const size of settings.sizes) {
      const kept = value('perSecond', guarded, size) / value('perSecond', inkwire, size);
      atLeast(0.8, `${path}, ${count(size)}: the rate with roles, middleware and audit`, kept);
    }
  }
}

/** One server at a time, since one that rests between slices has time to collect its garbage. */
export async function compareMemory({ peers, sizes, seconds }) {
  for (const [transport, connect] of Object.entries({ stdio: overStdio(legacy), HTTP: overHttp(legacy) })) {
    const speakers = peers.filter((peer) => peer[transport.toLowerCase()]);
    const measure = async (peer, size) =>
      using(await connect(peer, size), async (client) => {
        await rate(await callsOf(client, size), inFlight[transport], seconds);
        return { megabytes: client.peakMegabytes() };
      });
    const { print, goal } = await sideBySide(speakers, sizes, 1, eachAlone(measure));
    print(`Peak memory under ${transport} load, MB`, 'megabytes');
    goal(`Memory under ${transport} load`, 'megabytes', [xmcp, sdk, fastmcp], atEachSize(1));
  }
}
