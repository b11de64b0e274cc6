import { join } from 'node:path';
import { httpConnection, legacy, modern } from '../clients.mjs';
import { using } from '../measure.mjs';
import { inkwire } from '../peers/inkwire.mjs';
import { callLast } from '../side-by-side.mjs';
import { count } from '../table.mjs';
import { toolsOf } from '../workload.mjs';
import { constant, linear } from './jobs.mjs';
import { connected, document, keyAuth, keyOf, listTools, newProject, runCommand } from './projects.mjs';
import { importSupport } from './test-support.mjs';

/** A Worker of `toolCount` tools, in workerd under `wrangler dev`. */
async function startWorker(toolCount) {
  const folder = newProject({
    ...inkwire.files(toolsOf(toolCount)),
    'server.md': document({ name: 'bench', ...keyAuth }),
  });
  const pack = (out) => runCommand(folder, ['pack', '--for', 'cloudflare', '--out', out], `Packed ${count(toolCount)}`);
  pack('worker');
  const { wranglerDev } = await importSupport('test/runtimes/wrangler.ts');
  const { url } = await wranglerDev(join(folder, 'worker'), { API_KEYS: `ada=${keyOf(0)}` });
  return { pack, connect: (era) => httpConnection(new URL(url).origin, era, { token: keyOf(0), keepsSession: true }) };
}

export const workerTools = {
  feature: 'Worker',
  size: 50,
  of: 'tools',
  async start(size) {
    const { pack, connect } = await startWorker(size);
    const client = await connected(connect(modern));
    return [
      linear('`tools/list` in workerd', () => listTools(client, size)),
      constant('A call in workerd', () => callLast(client, size)),
      // Into another folder, since wrangler would reload its own.
      linear('`pack --for cloudflare`', () => pack('dist/cloudflare')),
    ];
  },
};

export const workerSessions = {
  feature: 'Worker',
  size: 30,
  of: 'sessions',
  async start(size) {
    const { connect } = await startWorker(1);
    for (let session = 1; session < size; session++) await using(connect(legacy), (client) => callLast(client, 1));
    const client = await connected(connect(legacy));
    return [constant('A call in workerd', () => callLast(client, 1))];
  },
};
