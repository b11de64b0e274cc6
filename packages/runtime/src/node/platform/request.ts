// Requests on `node:http`. Node's `fetch` ignores proxies, refuses a GET with a body and a `Host` header, and costs twice as much a call.

import { type Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { RawRequest, RawResponse } from '../../core/http-client.js';
import { proxyFor, type Variables } from './proxy.js';

const agents = new Map<string, Promise<Agent>>();

async function createAgent(proxy: string, isSecure: boolean): Promise<Agent> {
  // The message names no URL, which may hold a password.
  if (!/^https?:$/.test(URL.parse(proxy)?.protocol ?? '')) {
    throw Object.assign(new Error('The proxy has no http:// or https:// address.'), { code: 'ERR_PROXY_ADDRESS' });
  }
  const ProxyAgent = isSecure
    ? (await import('https-proxy-agent')).HttpsProxyAgent
    : (await import('http-proxy-agent')).HttpProxyAgent;
  return new ProxyAgent(proxy, { keepAlive: true });
}

function agentOf(proxy: string, isSecure: boolean): Promise<Agent> {
  const key = `${isSecure} ${proxy}`;
  const agent = agents.get(key) ?? createAgent(proxy, isSecure);
  agents.set(key, agent);
  return agent;
}

/** `variables` has the proxy settings. */
export async function send(
  variables: Variables,
  { url, method, headers, body, signal }: RawRequest,
): Promise<IncomingMessage> {
  const isSecure = url.protocol === 'https:';
  const proxy = proxyFor(url, variables);
  const agent = proxy === undefined ? undefined : await agentOf(proxy, isSecure);
  const request = isSecure ? process.getBuiltinModule('node:https').request : httpRequest;
  const fields: Record<string, string | number> = { 'accept-encoding': 'gzip, br', ...headers };
  if (body) fields['content-length'] = body.length;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const outgoing = request(url, { method, agent, headers: fields });
    let incoming: IncomingMessage | undefined;
    const abort = (): unknown => (incoming ?? outgoing).destroy(signal?.reason);
    signal?.addEventListener('abort', abort);
    outgoing.on('close', () => signal?.removeEventListener('abort', abort));
    outgoing.on('response', (response) => {
      incoming = response;
      resolve(response);
    });
    outgoing.on('error', reject).end(body);
  });
}

function decompressed(incoming: IncomingMessage, headers: RawResponse['headers']): Readable {
  const encoding = headers.get('content-encoding')?.toLowerCase() ?? '';
  if (!/^(x-gzip|gzip|deflate|br)$/.test(encoding) || headers.get('content-length') === '0') return incoming;
  const zlib = process.getBuiltinModule('node:zlib');
  const expand = encoding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip();
  return process.getBuiltinModule('node:stream').pipeline(incoming, expand, () => {});
}

/** What a reply holds. One that can have no body has none. */
export function partsOf(
  incoming: IncomingMessage,
  method: string,
): Omit<RawResponse, 'read' | 'cancel'> & { body: Readable | undefined } {
  const { statusCode = 0, statusMessage = '', rawHeaders } = incoming;
  const headers = new Map<string, string>();
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const [name, value] = [(rawHeaders[index] as string).toLowerCase(), rawHeaders[index + 1] as string];
    headers.set(name, headers.has(name) ? `${headers.get(name)}, ${value}` : value);
  }
  const isEmpty = method === 'HEAD' || [204, 205, 304].includes(statusCode);
  if (isEmpty) incoming.resume();
  return {
    // HTTP has no status above 599, which a few servers use for failures of their own.
    status: Math.min(statusCode, 599),
    statusText: statusMessage.replace(/[^ -~]/g, ''),
    headers,
    body: isEmpty ? undefined : decompressed(incoming, headers),
  };
}

export async function nodeRequest(variables: Variables, request: RawRequest): Promise<RawResponse> {
  const { status, statusText, headers, body } = partsOf(await send(variables, request), request.method);
  let end = (): void => {};
  return {
    status,
    statusText,
    headers,
    read: (onChunk) =>
      new Promise((resolve, reject) => {
        end = resolve;
        if (body) body.on('data', onChunk).on('end', resolve).on('error', reject);
        else resolve();
      }),
    cancel() {
      end();
      body?.removeAllListeners('data').destroy();
    },
  };
}
