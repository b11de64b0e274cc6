// `fetch` on `node:http`, with the proxies and the connections of `request.ts`.

import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { RawRequest } from '../../core/http-client.js';
import type { Variables } from './proxy.js';
import { partsOf, send } from './request.js';

type Outgoing = Omit<RawRequest, 'headers'> & { headers: Headers };

const redirectStatuses = [301, 302, 303, 307, 308];
const mostRedirects = 20;

/** `Readable.toWeb` copies each chunk, and on Node 20 throws out of turn if data arrives after a cancel. */
function streamOf(source: Readable): ReadableStream<Uint8Array> {
  return new ReadableStream({
    start(controller) {
      source.on('data', (chunk) => {
        controller.enqueue(chunk);
        if ((controller.desiredSize ?? 0) < 0) source.pause();
      });
      source.on('end', () => controller.close()).on('error', (error) => controller.error(error));
    },
    pull: () => void source.resume(),
    cancel: () => void source.removeAllListeners('data').removeAllListeners('end').destroy(),
  });
}

function responseOf(incoming: IncomingMessage, { url, method }: Outgoing): Response {
  const { status, statusText, headers, body } = partsOf(incoming, method);
  // Not added afterwards: under `--http` the global `Response` is Hono's, which starts with a content type of its own.
  const response = new Response(body && streamOf(body), { status, statusText, headers: new Headers([...headers]) });
  return Object.defineProperty(response, 'url', { value: url.href });
}

async function outgoingOf(address: string | URL, init: RequestInit): Promise<Outgoing> {
  const { method = 'GET', body, signal } = init;
  const common = { url: new URL(address), method: method.toUpperCase(), signal };
  if (body === undefined || body === null || body instanceof Uint8Array)
    return { ...common, headers: new Headers(init.headers), body: body ?? undefined };
  // `Response` knows how to encode every other kind of body, and gives it a type.
  const encoded = new Response(body, { headers: init.headers });
  return { ...common, headers: encoded.headers, body: new Uint8Array(await encoded.arrayBuffer()) };
}

function redirected(request: Outgoing, status: number, location: string): Outgoing {
  const url = new URL(location, request.url);
  const headers = new Headers(request.headers);
  if (url.origin !== request.url.origin) for (const name of ['authorization', 'cookie', 'host']) headers.delete(name);
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  if (becomesGet) headers.delete('content-type');
  return { ...request, url, headers, ...(becomesGet && { method: 'GET', body: undefined }) };
}

export async function nodeFetch(
  variables: Variables,
  address: string | URL,
  init: RequestInit = {},
): Promise<Response> {
  const redirect = init.redirect ?? 'follow';
  let request = await outgoingOf(address, init);
  try {
    for (let hops = 0; hops <= mostRedirects; hops++) {
      const incoming = await send(variables, { ...request, headers: Object.fromEntries(request.headers) });
      const { statusCode = 0, headers } = incoming;
      const location = redirect !== 'manual' && redirectStatuses.includes(statusCode) && headers.location;
      if (!location) return responseOf(incoming, request);
      incoming.destroy();
      if (redirect === 'error') throw new Error('unexpected redirect');
      request = redirected(request, statusCode, location);
    }
    throw new Error('too many redirects');
  } catch (cause) {
    request.signal?.throwIfAborted();
    throw new TypeError('fetch failed', { cause });
  }
}
