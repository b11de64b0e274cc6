import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { RunningApp } from '../../core/app/open-app.js';
import { within } from '../../core/time.js';
import { Endpoint, isMetadataPath } from '../../web/endpoint.js';
import { isLoopback } from '../../web/http/loopback.js';
import { refusal } from '../../web/http/responses.js';
import { isUnderDev, reportReady } from '../process/dev.js';
import { maskOutput, stopSignal } from '../process/process.js';
import { heapLimit } from './heap-limit.js';
import { nodeListener } from './listener.js';

/** Within the 30 s that orchestrators allow between SIGTERM and SIGKILL. */
const drainWithinMs = 25_000;
/** Longer than load balancers keep an idle connection, so that they never reuse one that is closing. */
const keepAliveTimeout = 75_000;
/** A body that is still arriving holds memory, though it does not yet count toward `concurrency`. */
const requestTimeout = 60_000;

/** Serves HTTP until a signal says to stop, and then lets running calls finish. */
export async function listen(app: RunningApp, { host, port }: { host: string; port: number }): Promise<void> {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  const hostInUrl = address.includes(':') ? `[${address}]` : address;
  const local = isLoopback(hostInUrl);
  if (!local && !app.definition.auth) {
    throw new Error(
      `Others can reach the host ${host}, so server.md needs \`auth\`, or \`auth: none\` to let anyone in.`,
    );
  }
  app.checkEnv();
  maskOutput(process.stdout, app);
  const endpoint = new Endpoint(app, {
    auth: app.definition.auth,
    localHost: local ? hostInUrl : undefined,
    heapBytes: heapLimit(),
  });
  await app.start();

  const listener = nodeListener(
    (request, details, { url = '' }) => {
      const path = url === '/mcp' ? url : url.replace(/\/?(\?.*)?$/, '');
      if (path === '/mcp' || isMetadataPath(path) || endpoint.hasRoute(path)) return endpoint.handle(request, details);
      if (path === '/healthz') return Response.json({ status: 'ok' });
      if (path === '/readyz') return readiness(endpoint);
      return refusal(404, 'Not found. MCP is served at /mcp.');
    },
    { ownsProcess: true },
  );
  const server = createServer({ keepAliveTimeout, requestTimeout }, listener);
  const stopped = stopSignal();
  await once(server.listen(port, address), 'listening');
  const url = `http://${hostInUrl}:${(server.address() as AddressInfo).port}/mcp`;
  const addresses = { url, audience: endpoint.audience };
  if (isUnderDev(app)) reportReady(addresses);
  else app.log.info('listening', addresses);

  await stopped;
  if (!isUnderDev(app)) app.log.info('draining');
  await within(drainWithinMs, endpoint.drain());
  await endpoint.close();
  // Responses that are ready leave at the end of this turn.
  await new Promise(setImmediate);
  server.close();
}

async function readiness(endpoint: Endpoint): Promise<Response> {
  const ready = await endpoint.ready();
  return Response.json({ status: ready ? 'ready' : 'unavailable' }, { status: ready ? 200 : 503 });
}
