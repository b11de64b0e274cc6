import { isVisible, lacksScope } from '../core/access.js';
import type { App, Gate } from '../core/app.js';
import { readBytes } from './http/body.js';
import { type Client, originOf, type RequestDetails } from './http/exchange.js';
import { refusal } from './http/responses.js';
import type { RequestLimits } from './request-limits.js';
import type { RouteMatch } from './route-table.js';

interface RouteRequest {
  request: Request;
  details: RequestDetails;
  client: Client;
  match: RouteMatch;
}

/** Answers a request for a route beside the MCP endpoint, under the same rules of access and the same limits. */
export async function serveRoute(
  app: App,
  gate: Gate | undefined,
  limits: RequestLimits,
  { request, details, client, match: { route, params, allowed } }: RouteRequest,
): Promise<Response> {
  if (!route) return refusal(405, 'Method not allowed.', { headers: { allow: allowed.join(', ') } });
  const memory = limits.reserve(client.quotaKey);
  if (memory instanceof Response) return memory;
  let release = (): void => memory.release();
  try {
    const origin = originOf(client);
    if (!isVisible(route, origin)) return refusal(404, 'Not found.');
    if (gate && lacksScope(route, origin)) return gate.challenge(request, route.scopes ?? [], client.caller?.scopes);
    const acquired = limits.acquire(client.quotaKey, { count: 1 }, memory);
    if (acquired instanceof Response) return acquired;
    release = acquired;
    if (details.parsedBody !== undefined)
      throw new Error(`A body parser has read ${route.path}. Mount the handler before it.`);
    const body = await readBytes(app, request, memory);
    if (!(body instanceof Blob)) return body;
    const { url, method, headers, signal } = request;
    const whole = new Request(url, { method, headers, signal, body: body.size > 0 ? body : undefined });
    const response = await route.handle(whole, { caller: client.caller, params });
    if (method === 'HEAD') await response.body?.cancel();
    // A copy, since a redirect's headers cannot be added to.
    return new Response(method === 'HEAD' ? null : response.body, response);
  } finally {
    if (details.afterSent) details.afterSent(release);
    else release();
  }
}
