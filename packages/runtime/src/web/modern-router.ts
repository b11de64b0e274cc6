import type {
  JSONRPCMessage,
  JSONRPCRequest,
  McpHttpHandler,
  McpServer,
  RequestId,
} from '@modelcontextprotocol/server';
import type { RunningApp } from '../core/app/open-app.js';
import type { TransportConnection } from '../mcp/connection.js';
import { eventBus } from '../mcp/events.js';
import { mirroringTool } from '../mcp/mirroring.js';
import { createServer } from '../mcp/server.js';
import { ServerPool } from '../mcp/server-pool.js';
import type { Body } from './http/body.js';
import { type Exchange, originOf } from './http/exchange.js';
import type { ResponseWriter } from './http/response-writer.js';
import { cutOff } from './http/responses.js';

/** The SDK's bound on all subscriptions leaves room for this many callers who hold as many as they may. */
const callersAtTheirLimit = 16;

/** Serves requests of protocol 2026-07-28 through the SDK's handler, which also refuses what is of no protocol. */
export class ModernRouter {
  readonly #handler: McpHttpHandler;
  readonly #pool = new ServerPool<RequestServer>();
  /** The SDK tells a factory of servers only the HTTP request. A `Map` would keep deleted entries past the young heap. */
  readonly #exchanges = new WeakMap<Request, Exchange>();
  readonly #closing = new AbortController();

  constructor(app: RunningApp) {
    this.#handler = app.sdk.createMcpHandler(({ requestInfo }) => this.#serverFor(app, requestInfo as Request), {
      legacy: 'reject',
      bus: eventBus(app),
      maxSubscriptions: callersAtTheirLimit * app.limits.concurrency,
      onerror: (error) => app.log.warn(error.message),
    });
  }

  async serve(exchange: Exchange): Promise<Response> {
    const { request, body, authInfo } = exchange;
    this.#exchanges.set(request, exchange);
    try {
      return await this.#handler.fetch(request, { parsedBody: body?.json, authInfo });
    } finally {
      this.#exchanges.delete(request);
    }
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#handler.close();
  }

  #serverFor(app: RunningApp, httpRequest: Request): McpServer {
    const exchange = this.#exchanges.get(httpRequest) as Exchange;
    const { id, method, params } = (exchange.body as Body).json as JSONRPCRequest;
    const mirroring = method === 'tools/call' ? mirroringTool(app, params?.name) : undefined;
    const connection: TransportConnection = { era: 'modern', ...originOf(exchange), request: { method, mirroring } };
    const server = this.#pool.take(connection) ?? new RequestServer(app, connection, this.#pool, this.#closing.signal);
    return server.answerTo(id, exchange.writer);
  }
}

/** An SDK server whose messages are fitted to the response that will carry them. */
class RequestServer {
  readonly connection: TransportConnection;
  readonly #server: McpServer;
  readonly #pool: ServerPool<RequestServer>;
  readonly #closing: AbortSignal;
  #id: RequestId | undefined;
  #writer: ResponseWriter | undefined;
  #replied = false;

  constructor(app: RunningApp, connection: TransportConnection, pool: ServerPool<RequestServer>, closing: AbortSignal) {
    this.connection = connection;
    this.#pool = pool;
    this.#closing = closing;
    this.#server = createServer(app, { ...connection, beforeSend: (message) => this.#fit(message) });
  }

  answerTo(id: RequestId, writer: ResponseWriter): McpServer {
    this.#id = id;
    this.#writer = writer;
    this.#replied = false;
    // Set anew, since some SDKs leave their own wrapper in its place.
    this.#server.server.onclose = this.#release;
    return this.#server;
  }

  #fit(message: JSONRPCMessage): JSONRPCMessage | undefined {
    // Given any message before the result, the SDK would open a stream.
    if ('method' in message) return this.#writer?.canStream ? message : undefined;
    this.#replied = true;
    return this.#writer?.fitReply(message, this.connection.request?.method) ?? message;
  }

  readonly #release = (): void => {
    if (!this.#replied && this.#closing.aborted) this.#writer?.send(cutOff(this.#id));
    this.#writer = undefined;
    // Without a reply, its call may still be running.
    if (this.#replied) this.#pool.tryPut(this);
  };
}
