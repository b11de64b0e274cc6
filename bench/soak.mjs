// node bench/soak.mjs [--seconds 300]
// Keeps a built server under mixed load on loopback, and fails if its memory grows.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { handshake, httpClient, legacy, modern, resultOf } from './clients.mjs';
import { project } from './install.mjs';
import { callTool, median, rate } from './measure.mjs';
import { cli, inkwire } from './peers/inkwire.mjs';
import { badArguments, goodArguments, replyOf, toolsOf } from './workload.mjs';

const seconds = Number(parseArgs({ options: { seconds: { type: 'string', default: '300' } } }).values.seconds);
const rounds = 10;
const allowedGrowthMegabytes = 8;
const token = 'soak'.repeat(8);

const folder = project(inkwire, 'soak', {
  ...inkwire.files(toolsOf(50)),
  'server.md': '---\nname: soak\nenv: { KEYS: { secret: true } }\nauth: { keys: KEYS }\n---\n',
  'tools/count.md':
    '---\ndescription: Reports progress\nrun: ./count.js\ntimeout: 20ms\ninput: { hang: boolean }\n---\n',
  'tools/count.js': `export default ({ hang }, ctx) => {
  ctx.signal.addEventListener('abort', () => {});
  ctx.progress(1, 2);
  ctx.progress(2, 2);
  return new Promise((resolve) => hang || setImmediate(resolve, 'counted'));
};`,
  'tools/memory.md': '---\ndescription: Reports what is still in use\nrun: ./memory.js\n---\n',
  'tools/memory.js': 'export default () => (gc(), process.memoryUsage());',
});
execFileSync(process.execPath, [cli, 'build'], { cwd: folder });

async function expectError(client, params) {
  const result = await resultOf(client, 'tools/call', params);
  if (!result.isError) throw new Error(`No error for ${JSON.stringify(params)}`);
}

/** Mostly plain calls, and one in 25 of each other kind. */
function mixedCall(client, turn) {
  const kind = turn % 25;
  const _meta = { progressToken: turn };
  if (kind === 0) return resultOf(client, 'tools/list');
  if (kind === 1) return expectError(client, { name: 'tool_0', arguments: badArguments });
  if (kind === 2) return expectError(client, { name: 'count', arguments: { hang: true }, _meta });
  // On a busy machine even this one can miss its deadline.
  if (kind === 3) return resultOf(client, 'tools/call', { name: 'count', arguments: { hang: false }, _meta });
  const name = `tool_${turn % 50}`;
  return callTool(client, { name, arguments: goodArguments }, replyOf(name));
}

async function soak(era) {
  const env = { KEYS: `bench=${token}` };
  const client = await httpClient(['--expose-gc', ...inkwire.http], folder, era, { env, token });
  const samples = [];
  let turn = 0;
  try {
    await handshake(client);
    for (let round = 1; round <= rounds; round++) {
      const perSecond = await rate(() => mixedCall(client, turn++), 16, seconds / rounds);
      const { content } = await resultOf(client, 'tools/call', { name: 'memory' });
      const { heapUsed, external, rss } = JSON.parse(content[0].text);
      samples.push((heapUsed + external) / 2 ** 20);
      const memory = `${samples.at(-1).toFixed(1)} MB in use, ${Math.round(rss / 2 ** 20)} MB resident`;
      console.log(`${era} round ${round}: ${Math.round(perSecond)} requests a second, ${memory}`);
    }
  } finally {
    await client.stop();
  }
  // The first rounds load and compile code.
  const growth = median(samples.slice(-3)) - median(samples.slice(2, 5));
  console.log(`${era}: ${turn} requests, and memory in use changed by ${growth.toFixed(1)} MB.`);
  if (growth > allowedGrowthMegabytes) process.exitCode = 1;
}

await Promise.all([soak(legacy), soak(modern)]);
