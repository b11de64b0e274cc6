import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterAll } from 'vitest';

export interface Received {
  method: string;
  /** The path and query, exactly as they came. */
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

type Respond = (response: ServerResponse, request: Received) => unknown;

const servers: Server[] = [];
afterAll(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** Gives the origin of `server` on a free loopback port. It is closed after the test file. */
async function listen(server: Server) {
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export const serve = (listener: RequestListener) => listen(createServer(listener));

export function reply(body: string | Uint8Array, headers = {}, status = 200): Respond {
  return (response) => response.writeHead(status, headers).end(body);
}

export function replyJson(value: unknown, status = 200, headers = {}) {
  return reply(JSON.stringify(value), { 'content-type': 'application/json', ...headers }, status);
}

/** An API on a loopback port that records its requests. It is closed after the test file. */
export async function upstream() {
  const requests: Received[] = [];
  let script: Respond[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = '', url = '', headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming) };
    requests.push(request);
    (script.shift() ?? replyJson({ ok: true }))(response, request);
  });
  return {
    origin: await listen(server),
    server,
    requests,
    /** Forgets the requests so far, and answers the next ones in turn with these, then with `{"ok":true}`. */
    expect(...responses: Respond[]) {
      requests.length = 0;
      script = responses;
    },
  };
}

/** A form body, read by Node's own parser. */
export function formOf({ body, headers }: Received) {
  return new Response(body, { headers: { 'content-type': headers['content-type'] ?? '' } }).formData();
}
