import type { AuthInfo, JSONRPCRequest } from '@modelcontextprotocol/server';
import type { RunningApp } from '../core/app/open-app.js';
import type { Auth, Gate } from '../core/app.js';
import { callerOf } from '../mcp/caller.js';
import { guardedOf, lackOf, narrowSubscriptions } from '../mcp/credentials.js';
import { acceptedBy } from './http/accept.js';
import { readBody } from './http/body.js';
import { type Client, originOf, type RequestDetails } from './http/exchange.js';
import { OriginPolicy, refuseRemote, withCors } from './http/origin-policy.js';
import { ResponseWriter } from './http/response-writer.js';
import { internalError, refusal } from './http/responses.js';
import { RequestLimits } from './request-limits.js';
import { type RouteMatch, RouteTable } from './route-table.js';
import { Router } from './router.js';
import { serveRoute } from './serve-route.js';

export interface EndpointOptions {
  /** Who may call. */
  auth: 'none' | Auth | undefined;
  /** The loopback name of a server that only this machine may reach. */
  localHost?: string;
  /** The most that the JavaScript heap can hold. */
  heapBytes: number;
}

/** What a request's credentials have proved. `unauthorized` is set if it has none: the answer, unless it asks for something public. */
export interface Credentials {
  authInfo?: AuthInfo;
  unauthorized?: Response;
}

/** The parts of the heap that requests with their replies, and sessions, may hold. The rest is for actions and code. */
const requestShare = 1 / 3;
const sessionShare = 1 / 10;

/** Whether `path` is one that clients read the protected resource's metadata at. */
export function isMetadataPath(path: string): boolean {
  return path.includes('/.well-known/oauth-protected-resource');
}

/** The MCP endpoint: it lets a request in or refuses it, cheapest check first. */
export class Endpoint {
  /** The URL that clients must use to sign in, where `auth` gives one. */
  readonly audience: string | undefined;
  readonly #app: RunningApp;
  readonly #loopbackOnly: boolean;
  readonly #hasPublic: boolean;
  readonly #routes: RouteTable;
  readonly #gate: Gate | undefined;
  readonly #origins: OriginPolicy;
  readonly #limits: RequestLimits;
  readonly #router: Router;

  /** Throws if serving would be unsafe. */
  constructor(app: RunningApp, { auth, localHost, heapBytes }: EndpointOptions) {
    const guarded = guardedOf(app);
    const restricted = guarded.find(({ roles, scopes }) => roles || scopes?.length);
    if (restricted && typeof auth !== 'object') {
      const key = restricted.roles ? 'roles' : 'scopes';
      throw new Error(
        `${restricted.name} has \`${key}\`, so over HTTP server.md needs \`auth\` with an issuer or keys.`,
      );
    }
    if (app.settings.MCP_ALLOWED_HOSTS?.trim() && !auth) {
      throw new Error('MCP_ALLOWED_HOSTS opens the server to others, so server.md needs `auth`, or `auth: none`.');
    }
    const scopes = [...new Set(guarded.flatMap((each) => each.scopes ?? []))].sort();
    this.#app = app;
    this.#loopbackOnly = !auth;
    this.#hasPublic = guarded.some((each) => each.public);
    this.#routes = new RouteTable(app.hooks.flatMap(({ routes = [] }) => routes));
    this.#gate = typeof auth === 'object' ? auth.open(app, scopes) : undefined;
    this.audience = this.#gate?.url;
    const publicHost = this.audience && new URL(this.audience).hostname;
    this.#origins = new OriginPolicy(app, [localHost ?? [], publicHost ?? []].flat(), localHost !== undefined);
    this.#limits = new RequestLimits(app.limits, Math.floor(heapBytes * requestShare));
    this.#router = new Router(app, heapBytes * sessionShare);
  }

  handle(request: Request, details: RequestDetails): Promise<Response> {
    return this.guard(request, details.address, (credentials, match) => {
      const caller = callerOf(credentials.authInfo);
      const quotaKey = caller?.id ?? details.address ?? '';
      const client = { caller, anonymous: credentials.unauthorized !== undefined, quotaKey };
      return match
        ? serveRoute(this.#app, this.#gate, this.#limits, { request, details, client, match })
        : this.#serve(request, details, client, credentials);
    });
  }

  hasRoute(path: string): boolean {
    return this.#routes.match('', path) !== undefined;
  }

  /** The checks that need no state: Host, Origin and credentials. `next` answers a request that passes them. */
  async guard(
    request: Request,
    address: string | undefined,
    next: (credentials: Credentials, match: RouteMatch | undefined) => Promise<Response>,
  ): Promise<Response> {
    if (isMetadataPath(request.url)) return this.#gate?.metadata(request) ?? refusal(404, 'Not found.');
    const refused = this.#origins.refuse(request);
    if (refused) return refused;
    const cors = this.#origins.allowsCors(request);
    if (cors && request.method === 'OPTIONS') return withCors(request, new Response(null, { status: 204 }));
    let response: Response;
    try {
      const match = this.#routes.isEmpty
        ? undefined
        : this.#routes.match(request.method, new URL(request.url).pathname);
      const verdict = await this.#authenticate(request, address, match);
      response = verdict instanceof Response ? verdict : await next(verdict, match);
    } catch (error) {
      response = this.#failed(error);
    }
    return cors ? withCors(request, response) : response;
  }

  async ready(): Promise<boolean> {
    return !this.#limits.isDraining && (await this.#app.ready());
  }

  /** Refuses new requests, and settles once the running ones have ended. Cancels and answers to questions still pass. */
  async drain(): Promise<void> {
    await Promise.all([this.#limits.drain(), this.#app.drain()]);
  }

  /** Aborts what still runs. */
  close(): Promise<void> {
    void this.#limits.drain();
    return this.#router.close();
  }

  async #authenticate(
    request: Request,
    address: string | undefined,
    match: RouteMatch | undefined,
  ): Promise<Credentials | Response> {
    if (this.#loopbackOnly) return refuseRemote(request, address) ?? {};
    // The sender of a webhook may use `Authorization` for a scheme of its own.
    if (!this.#gate || match?.public) return {};
    const verdict = await this.#gate.admit(request);
    if (!(verdict instanceof Response)) return { authInfo: verdict };
    if (verdict.status !== 401 || request.headers.has('authorization')) return verdict;
    if (!match) return this.#hasPublic ? { unauthorized: verdict } : verdict;
    const location = request.headers.get('accept')?.includes('text/html') && match.route?.signInUrl?.(match.params);
    return location ? new Response(null, { status: 303, headers: { location } }) : verdict;
  }

  async #serve(request: Request, details: RequestDetails, client: Client, credentials: Credentials): Promise<Response> {
    const accepted = acceptedBy(request);
    if (request.method === 'POST' && !accepted.json && !accepted.events) {
      return refusal(406, 'Not Acceptable: the client must accept application/json or text/event-stream.');
    }
    const memory = this.#limits.reserve(client.quotaKey);
    if (memory instanceof Response) return memory;

    let writer: ResponseWriter | undefined;
    try {
      const body =
        request.method === 'POST' ? await readBody(this.#app, request, details.parsedBody, memory) : undefined;
      if (body instanceof Response) return body;
      const requests = requestsIn(body?.json);
      const challenge = this.#gate && (await this.#challenge(request, requests, client, credentials));
      const work = { count: requests.length, single: Array.isArray(body?.json) ? undefined : requests[0] };
      const release = challenge ?? this.#limits.acquire(client.quotaKey, work, memory);
      if (release instanceof Response) return release;

      const maxUnreadBytes = 2 * this.#app.limits.resultBytes + 2 ** 20;
      writer = new ResponseWriter({
        request,
        accepted,
        memory,
        maxUnreadBytes,
        afterSent: details.afterSent,
        onDone: release,
      });
      this.#router
        .route({ request, body, authInfo: credentials.authInfo, writer, ...client })
        .catch((error) => writer?.forward(this.#failed(error)));
      return writer.response;
    } finally {
      // From here on, the writer says when the memory is free.
      if (!writer) memory.release();
    }
  }

  #failed(error: unknown): Response {
    this.#app.log.error('A request failed.', { error });
    return refusal(500, 'Internal server error', { code: internalError });
  }

  /** The 401 or the 403 for a request that other credentials would let through. */
  async #challenge(
    request: Request,
    requests: JSONRPCRequest[],
    client: Client,
    { unauthorized }: Credentials,
  ): Promise<Response | undefined> {
    const origin = originOf(client);
    for (const message of requests) {
      const lack = await lackOf(this.#app, message, origin);
      if (lack)
        return lack === 'credentials' ? unauthorized : this.#gate?.challenge(request, lack, client.caller?.scopes);
      narrowSubscriptions(this.#app, message, origin);
    }
    return undefined;
  }
}

/** The messages of a body that want a response. The SDK checks the rest of their shape. */
function requestsIn(body: unknown): JSONRPCRequest[] {
  return (Array.isArray(body) ? body : [body]).filter(
    (message) =>
      typeof message?.method === 'string' && (typeof message.id === 'string' || Number.isInteger(message.id)),
  );
}
