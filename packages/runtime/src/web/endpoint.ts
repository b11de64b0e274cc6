import type { AuthInfo, JSONRPCRequest } from '@modelcontextprotocol/server';
import { isVisible, lacksScope } from '../core/access.js';
import type { RunningApp } from '../core/app/open-app.js';
import type { Auth, Gate, HttpRoute } from '../core/app.js';
import { callerOf } from '../mcp/caller.js';
import { guardedOf, lackOf, narrowSubscriptions } from '../mcp/credentials.js';
import { type Client, originOf } from './exchange.js';
import { acceptedBy } from './http/accept.js';
import { readBody, readBytes } from './http/body.js';
import { OriginPolicy, refuseRemote, withCors } from './http/origin-policy.js';
import { ResponseWriter } from './http/response-writer.js';
import { busy, internalError, outOfMemory, refusal } from './http/responses.js';
import { ConcurrencyLimiter } from './limits/concurrency-limiter.js';
import { MemoryBudget, type Reservation } from './limits/memory-budget.js';
import { RateLimiter } from './limits/rate-limiter.js';
import { type RouteMatch, RouteTable } from './route-table.js';
import { Router } from './router.js';

export interface EndpointOptions {
  /** Who may call. */
  auth: 'none' | Auth | undefined;
  /** The loopback name of a server that only this machine may reach. */
  localHost?: string;
  /** The most that the JavaScript heap can hold. */
  heapBytes: number;
}

/** What the HTTP server knows of a request beyond the request itself. */
export interface RequestDetails {
  /** The body, where a framework has already parsed it. */
  parsedBody?: unknown;
  /** The client's address. Without `auth` it must be loopback, and with `auth: none` limits count against it. */
  address?: string;
  /** Calls back once the response has left, or the client has. */
  afterSent?(callback: () => void): void;
}

/** What a request's credentials have proved. `unauthorized` is set if it has none: the answer, unless it asks for something public. */
export interface Credentials {
  authInfo?: AuthInfo;
  unauthorized?: Response;
}

/** The parts of the heap that requests with their replies, and sessions, may hold. The rest is for actions and code. */
const requestShare = 1 / 3;
const sessionShare = 1 / 10;
/** A request's own objects, its SDK server, its headers and a short reply. */
const bytesPerRequest = 32 * 1024;

/** Whether `path` is one that clients read the protected resource's metadata at. */
export function isMetadataPath(path: string): boolean {
  return path.includes('/.well-known/oauth-protected-resource');
}

/** The MCP endpoint: it lets a request in or refuses it, cheapest check first. */
export class Endpoint {
  readonly #app: RunningApp;
  readonly #loopbackOnly: boolean;
  readonly #hasPublic: boolean;
  readonly #routes: RouteTable;
  readonly #gate: Gate | undefined;
  readonly #origins: OriginPolicy;
  readonly #rate: RateLimiter;
  readonly #calls: ConcurrencyLimiter;
  /** Counted apart: a subscription is no work, and lasts as long as its client, so a drain does not wait for it. */
  readonly #subscriptions: ConcurrencyLimiter;
  readonly #memory: MemoryBudget;
  readonly #router: Router;
  #draining = false;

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
    this.#origins = new OriginPolicy(app, [localHost ?? [], this.#gate?.host ?? []].flat(), localHost !== undefined);
    this.#rate = new RateLimiter(app.limits.rate);
    this.#calls = new ConcurrencyLimiter(app.limits.concurrency);
    this.#subscriptions = new ConcurrencyLimiter(app.limits.concurrency);
    this.#memory = new MemoryBudget(Math.floor(heapBytes * requestShare));
    this.#router = new Router(app, heapBytes * sessionShare);
  }

  handle(request: Request, details: RequestDetails): Promise<Response> {
    return this.guard(request, details.address, (credentials, match) =>
      match ? this.#serveRoute(request, details, credentials, match) : this.#serve(request, details, credentials),
    );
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
    return !this.#draining && (await this.#app.ready());
  }

  /** Refuses new requests, and settles once the running ones have ended. Cancels and answers to questions still pass. */
  async drain(): Promise<void> {
    this.#draining = true;
    await Promise.all([this.#calls.idle(), this.#app.drain()]);
  }

  /** Aborts what still runs. */
  close(): Promise<void> {
    this.#draining = true;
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
    const mayBePublic = this.#hasPublic && !match && verdict.status === 401 && !request.headers.has('authorization');
    return mayBePublic ? { unauthorized: verdict } : verdict;
  }

  /** Counts a request against its client's rate, and reserves the memory that any request takes. */
  #open({ address }: RequestDetails, { authInfo, unauthorized }: Credentials): [Client, Reservation] | Response {
    const caller = callerOf(authInfo);
    const quotaKey = caller?.id ?? address ?? '';
    if (!this.#rate.tryTake(quotaKey, 1)) return this.#tooFast();
    const memory = this.#memory.reserve(quotaKey);
    return memory.tryAdd(bytesPerRequest)
      ? [{ caller, anonymous: unauthorized !== undefined, quotaKey }, memory]
      : outOfMemory();
  }

  async #serveRoute(
    request: Request,
    details: RequestDetails,
    credentials: Credentials,
    match: RouteMatch,
  ): Promise<Response> {
    const { route, params, allowed } = match;
    if (!route) return refusal(405, 'Method not allowed.', { headers: { allow: allowed.join(', ') } });
    const opened = this.#open(details, credentials);
    if (opened instanceof Response) return opened;
    const [client, memory] = opened;
    let release = (): void => memory.release();
    try {
      const refused = this.#refuseRoute(request, route, client);
      const acquired = refused ?? this.#acquire(client.quotaKey, [{} as JSONRPCRequest], false, memory);
      if (acquired instanceof Response) return acquired;
      release = acquired;
      if (details.parsedBody !== undefined)
        throw new Error(`A body parser has read ${route.path}. Mount the handler before it.`);
      const body = await readBytes(this.#app, request, memory);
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

  #refuseRoute(request: Request, route: HttpRoute, client: Client): Response | undefined {
    const origin = originOf(client);
    if (!isVisible(route, origin)) return refusal(404, 'Not found.');
    return lacksScope(route, origin)
      ? this.#gate?.challenge(request, route.scopes ?? [], client.caller?.scopes)
      : undefined;
  }

  async #serve(request: Request, details: RequestDetails, credentials: Credentials): Promise<Response> {
    const accepted = acceptedBy(request);
    if (request.method === 'POST' && !accepted.json && !accepted.events) {
      return refusal(406, 'Not Acceptable: the client must accept application/json or text/event-stream.');
    }
    const opened = this.#open(details, credentials);
    if (opened instanceof Response) return opened;
    const [client, memory] = opened;

    let writer: ResponseWriter | undefined;
    try {
      const body =
        request.method === 'POST' ? await readBody(this.#app, request, details.parsedBody, memory) : undefined;
      if (body instanceof Response) return body;
      const requests = requestsIn(body?.json);
      const challenge = this.#gate && (await this.#challenge(request, requests, client, credentials));
      const release = challenge ?? this.#acquire(client.quotaKey, requests, Array.isArray(body?.json), memory);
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

  /** Counts a body's requests against the caller's limits. Gives the function that frees all they hold, or a refusal. */
  #acquire(quotaKey: string, requests: JSONRPCRequest[], batch: boolean, memory: Reservation): (() => void) | Response {
    const count = requests.length;
    const id = batch ? undefined : requests[0]?.id;
    if (this.#draining && count > 0) return busy(503, 'The server is shutting down.', id);
    // The first was paid for before the body was read.
    if (count > 1 && !this.#rate.tryTake(quotaKey, count - 1)) return this.#tooFast();
    if (count > 1 && !memory.tryAdd((count - 1) * bytesPerRequest)) return outOfMemory();
    const limiter = !batch && requests[0]?.method === 'subscriptions/listen' ? this.#subscriptions : this.#calls;
    if (!limiter.tryAcquire(quotaKey, count)) {
      return busy(429, `Too many requests at once: the limit is ${this.#app.limits.concurrency}.`, id);
    }
    return () => {
      limiter.release(quotaKey, count);
      memory.release();
    };
  }

  #tooFast(): Response {
    return busy(429, `Too many requests: the limit is ${this.#app.limits.rate} a second.`);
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
