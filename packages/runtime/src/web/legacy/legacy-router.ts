import type { InitializeRequest, JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/server';
import type { RunningApp } from '../../core/app/open-app.js';
import type { TransportConnection } from '../../mcp/connection.js';
import { createServer } from '../../mcp/server.js';
import { type Pooled, ServerPool } from '../../mcp/server-pool.js';
import type { Body } from '../http/body.js';
import { type Exchange, originOf } from '../http/exchange.js';
import { badRequest, busy, outOfMemory, refusal } from '../http/responses.js';
import { Sessions } from './sessions.js';
import { isRequest, LegacyTransport, sessionNotFound } from './transport.js';

/** A session keeps what its client said of itself. */
const maxInitializeLength = 65_536;
const maxBatchLength = 100;
/** What a request that names no revision is taken to speak, as the specification says. */
const unnamedRevision = '2025-03-26';

/** Hands each request of the 2025 era to its session's server, or to one that needs no session. */
export class LegacyRouter {
  readonly #app: RunningApp;
  readonly #sessions: Sessions;
  readonly #pool = new ServerPool<Pooled & { transport: LegacyTransport }>();

  constructor(app: RunningApp, sessionBytes: number) {
    this.#app = app;
    this.#sessions = new Sessions(app, sessionBytes);
  }

  /** Gives a response if it is known at once. Otherwise a transport has taken over the writer. */
  async serve(exchange: Exchange, initializes: boolean): Promise<Response | undefined> {
    const { request, writer, authInfo } = exchange;
    const id = request.headers.get('mcp-session-id');
    const revision = request.headers.get('mcp-protocol-version') ?? unnamedRevision;
    const refused = refuseMethod(request.method, id) ?? refuseBatch(exchange.body?.json);
    if (refused) return refused;
    const supported = this.#app.sdk.SUPPORTED_PROTOCOL_VERSIONS;
    if (!initializes && !supported.includes(revision)) {
      return badRequest(`Unsupported protocol version: ${revision} (supported versions: ${supported.join(', ')})`);
    }
    if (initializes && this.#sessions.isOverShare(exchange, exchange.body?.bytes ?? 0)) {
      return busy(429, "This caller's sessions hold all the memory that they may. End one, or declare less.");
    }

    const session = await (initializes ? this.#openSession(exchange) : id && this.#sessions.find(id, exchange));
    if (session === 'ended') return sessionNotFound();
    if (request.method === 'DELETE') {
      await this.#sessions.delete(id as string);
      return new Response(null);
    }
    if (request.method === 'GET') {
      if (!session) return outOfMemory();
      if (!writer.canStream) return refusal(406, 'Not Acceptable: a GET must accept text/event-stream.');
      session.listen(writer);
      return undefined;
    }

    const body = exchange.body?.json as JSONRPCMessage | JSONRPCMessage[];
    if (!session && ![body].flat().some(isRequest)) return new Response(null, { status: 202 });
    const transport = session || (await this.#withoutSession(exchange, revision));
    transport.post(body, writer, { request, authInfo });
    return undefined;
  }

  close(): Promise<void> {
    return this.#sessions.close();
  }

  async #openSession(exchange: Exchange): Promise<LegacyTransport | undefined> {
    const { json, bytes, length } = exchange.body as Body;
    const { sdk } = this.#app;
    if (length > maxInitializeLength || !sdk.isInitializeRequest(json)) return undefined;
    const { protocolVersion: asked, capabilities, clientInfo } = (json as InitializeRequest).params;
    const supported = sdk.SUPPORTED_PROTOCOL_VERSIONS;
    const protocolVersion = supported.includes(asked) ? asked : (supported[0] as string);
    const session = await this.#sessions.open(exchange, { protocolVersion, capabilities, clientInfo }, bytes);
    if (session?.sessionId) exchange.writer.setHeader('mcp-session-id', session.sessionId);
    return session;
  }

  async #withoutSession(exchange: Exchange, revision: string): Promise<LegacyTransport> {
    const json = exchange.body?.json;
    const request = Array.isArray(json) ? undefined : { method: (json as JSONRPCRequest).method };
    const connection: TransportConnection = { era: 'legacy', ...originOf(exchange), request, revision };
    return this.#pool.take(connection)?.transport ?? this.#connect(connection);
  }

  async #connect(connection: TransportConnection): Promise<LegacyTransport> {
    const transport: LegacyTransport = new LegacyTransport({
      onIdle: (replied) => {
        // Without a reply, its call may still be running.
        if (!replied || !this.#pool.tryPut({ connection, transport })) queueMicrotask(() => void transport.close());
      },
    });
    await createServer(this.#app, connection).connect(transport);
    return transport;
  }
}

function refuseMethod(method: string, sessionId: string | null): Response | undefined {
  if (method === 'POST' || (sessionId && (method === 'GET' || method === 'DELETE'))) return undefined;
  return refusal(405, 'Method not allowed.', { headers: { allow: sessionId ? 'GET, POST, DELETE' : 'POST' } });
}

function refuseBatch(body: unknown): Response | undefined {
  if (!Array.isArray(body)) return undefined;
  if (body.length > maxBatchLength) return badRequest(`A batch has at most ${maxBatchLength} messages.`);
  return body.some(({ method }) => method === 'initialize')
    ? badRequest('`initialize` cannot be in a batch.')
    : undefined;
}
