// Building and starting, beside the peers.
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, legacy, stdioClient } from './clients.mjs';
import { atMost } from './goals.mjs';
import { timeCleanBuild, timeStart, using } from './measure.mjs';
import { inkwire } from './peers/inkwire.mjs';
import { tmcp } from './peers/tmcp.mjs';
import { xmcp } from './peers/xmcp.mjs';
import { callLast, checkServer, eachAlone, prepare, sideBySide } from './side-by-side.mjs';
import { count, figure } from './table.mjs';

export async function compareBuilds({ peers, sizes, passes }) {
  const builders = peers.filter((peer) => peer.build);
  const measure = async (peer, size) => {
    const folder = prepare(peer, size);
    const figures = timeCleanBuild(peer.build, folder);
    await checkServer(peer, folder, size);
    return figures;
  };
  const { print, goal } = await sideBySide(builders, sizes, passes * 3, eachAlone(measure));
  print('Clean build, ms', 'ms');
  print('Peak memory of a build, MB', 'megabytes');
  goal('Clean build', 'ms', [xmcp], { 1: 2, 50: 2, 500: 8 });
}

export async function compareStarts({ peers: all, sizes, passes }) {
  const peers = all.filter((peer) => peer.stdio);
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
  const { value, print, goal } = await sideBySide([...peers, firstEver], sizes, passes * 5, eachAlone(measure));
  print('Spawn to tool list, ms', 'listMs');
  print('Spawn to the first call’s reply, ms', 'callMs');
  goal('Spawn to tool list', 'listMs', [xmcp], { 50: 2, 500: 5 });
  goal('Spawn to tool list', 'listMs', [tmcp], { 50: 1, 500: 1 });
  for (const size of sizes) {
    const ratio = value('callMs', inkwire, size) / value('listMs', inkwire, size);
    atMost(1.2, `First call, ${count(size)}: time against the tool list’s`, ratio);
  }
}

/** Resident memory a moment after a list and a call, on a start that has its bytecode. */
export async function compareIdleMemory({ peers, sizes }) {
  const idle = (peer, size) =>
    using(stdioClient(peer.stdio, prepare(peer, size), legacy), async (client) => {
      await client.request('tools/list');
      await callLast(client, size);
      await sleep(1200);
      return { megabytes: client.megabytes() };
    });
  const measure = (peer, size) => idle(peer, size).then(() => idle(peer, size));
  const { value, print } = await sideBySide(
    peers.filter((peer) => peer.stdio),
    sizes,
    1,
    eachAlone(measure),
  );
  const bare = launch(['-e', 'process.stdin.resume()'], '.', {}, 'pipe');
  await sleep(1200);
  const floor = bare.megabytes();
  await bare.stop();
  print(`Memory of an idle stdio server, MB (bare Node: ${figure(floor)})`, 'megabytes');
  for (const size of sizes) {
    atMost(
      1,
      `Idle memory, ${count(size)}: against bare Node and 15 MB`,
      value('megabytes', inkwire, size) / (floor + 15),
    );
  }
}
