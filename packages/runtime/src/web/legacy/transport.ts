import type {
  InitializeRequestParams,
  JSONRPCMessage,
  JSONRPCRequest,
  JSONRPCResponse,
  MessageExtraInfo,
  RequestId,
  Transport,
} from '@modelcontextprotocol/server';
import type { ResponseWriter } from '../http/response-writer.js';
import { badRequest, cutOff, refusal } from '../http/responses.js';

/** One POST that waits for the replies to its requests. */
interface Post {
  writer: ResponseWriter;
  batch: boolean;
  replies: JSONRPCMessage[];
  unanswered: number;
}

interface LegacyTransportOptions {
  sessionId?: string;
  /** Called when its last open request has ended, with a reply or without. */
  onIdle?(replied: boolean): void;
}

/**
 * Streamable HTTP as the 2025 revisions have it, with a session or without. The SDK's transport cannot restore a
 * session, refuses a client that takes only JSON, and opens a stream with an unbounded queue for every request.
 */
export class LegacyTransport implements Transport {
  onmessage?: (message: JSONRPCMessage, extra?: MessageExtraInfo) => void;
  onclose?: () => void;
  onerror?: (error: Error) => void;
  readonly sessionId: string | undefined;
  readonly #onIdle: LegacyTransportOptions['onIdle'];
  readonly #pending = new Map<RequestId | undefined, { method: string; post: Post }>();
  /** The client's GET, for messages that belong to no request. */
  #listener: ResponseWriter | undefined;
  #onRestored: (() => void) | undefined;
  /** Added to the ids of the server's own requests, which the SDK counts from 0. */
  #idOffset = 0;
  #lastSentId = -1;
  #closed = false;

  constructor({ sessionId, onIdle }: LegacyTransportOptions) {
    this.sessionId = sessionId;
    this.#onIdle = onIdle;
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  get isListening(): boolean {
    return this.#listener !== undefined;
  }

  async start(): Promise<void> {}

  /** Repeats to the server a handshake that the client made with another process. */
  async restore(params: InitializeRequestParams): Promise<void> {
    // An answer to a question of that process must never pass for the answer to one of ours.
    this.#idOffset = 2 ** 24 + ((crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) >>> 2);
    await new Promise<void>((resolve) => {
      this.#onRestored = resolve;
      this.onmessage?.({ jsonrpc: '2.0', id: 0, method: 'initialize', params });
    });
    this.#onRestored = undefined;
    this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/initialized' });
  }

  /** Takes the message or the batch of a POST, whose shape has been checked. */
  post(body: JSONRPCMessage | JSONRPCMessage[], writer: ResponseWriter, extra: MessageExtraInfo): void {
    const messages = Array.isArray(body) ? body : [body];
    const requests = messages.filter(isRequest);
    const refused = this.#refuse(messages, requests);
    if (refused || requests.length === 0) void writer.forward(refused ?? new Response(null, { status: 202 }));
    if (refused) return;

    const post: Post = { writer, batch: Array.isArray(body), replies: [], unanswered: requests.length };
    for (const { id, method } of requests) this.#pending.set(id, { method, post });
    for (const message of messages) this.#receive(message, extra);
    if (post.unanswered > 0) this.#cancelOnDisconnect(requests, post);
  }

  /** Takes the client's GET. It replaces an earlier one, whose connection may have died unnoticed. */
  listen(writer: ResponseWriter): void {
    this.#listener?.end();
    this.#listener = writer;
    writer.comment('listening');
    writer.onDisconnect(() => {
      if (this.#listener === writer) this.#listener = undefined;
      writer.end();
    });
  }

  async send(message: JSONRPCMessage, options?: { relatedRequestId?: RequestId }): Promise<void> {
    if (!('method' in message)) return this.#onRestored ? this.#onRestored() : this.#settle(message.id, message);
    const related = options?.relatedRequestId;
    const own = this.#pending.get(related)?.post.writer;
    // A request's progress and logs go with it, or nowhere.
    const mayUseListener = related === undefined || 'id' in message || isCancel(message);
    const writer = own?.canStream ? own : mayUseListener ? this.#listener : undefined;
    if (writer) writer.send(this.#withWireId(message));
    else if ('id' in message) throw new Error('The client has no event stream open on which it could be asked.');
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    for (const id of [...this.#pending.keys()]) this.#settle(id, cutOff(id));
    this.#listener?.end();
    this.onclose?.();
  }

  #refuse(messages: JSONRPCMessage[], requests: JSONRPCRequest[]): Response | undefined {
    if (this.#closed) return sessionNotFound();
    const reused = requests.find(
      ({ id }, index) => this.#pending.has(id) || requests.findIndex((other) => other.id === id) < index,
    );
    if (reused) return badRequest('That request id is in use.', reused.id);
    if (messages.every((message) => 'method' in message || this.#wasSent(message.id))) return undefined;
    return badRequest(
      'This process did not ask that. It has restarted since, or replicas lack affinity by Mcp-Session-Id.',
    );
  }

  #wasSent(id: RequestId | undefined): boolean {
    return id === undefined || (Number(id) >= this.#idOffset && Number(id) <= this.#lastSentId);
  }

  #withWireId(message: Extract<JSONRPCMessage, { method: string }>): JSONRPCMessage {
    if ('id' in message) {
      const id = Number(message.id) + this.#idOffset;
      this.#lastSentId = Math.max(this.#lastSentId, id);
      return { ...message, id };
    }
    if (!isCancel(message)) return message;
    return { ...message, params: { ...message.params, requestId: Number(message.params?.requestId) + this.#idOffset } };
  }

  #receive(message: JSONRPCMessage, extra?: MessageExtraInfo): void {
    if ('method' in message) {
      this.onmessage?.(message, extra);
      if (isCancel(message)) this.#settle(message.params?.requestId as RequestId);
    } else if (message.id !== undefined) {
      this.onmessage?.({ ...message, id: Number(message.id) - this.#idOffset }, extra);
    }
  }

  /** In a session a lost connection is no cancel, so a tool's call goes on. Other requests only wait or read. */
  #cancelOnDisconnect(requests: JSONRPCRequest[], post: Post): void {
    if (this.sessionId !== undefined && requests.some(({ method }) => method === 'tools/call')) return;
    post.writer.onDisconnect(() => {
      for (const { id: requestId } of requests) {
        if (this.#pending.get(requestId)?.post !== post) continue;
        this.#receive({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
      }
    });
  }

  /** Ends a request with its reply, or with none if it was cancelled. */
  #settle(id: RequestId | undefined, reply?: JSONRPCResponse): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    const { method, post } = pending;
    if (reply) post.replies.push(post.writer.fitReply(reply, method));
    this.#pending.delete(id);
    if (--post.unanswered === 0) post.writer.end(post.replies.splice(0), post.batch);
    if (!this.isBusy) this.#onIdle?.(reply !== undefined);
  }
}

/** On this, a client starts a new session. The code is the one that the SDK's servers send. */
export function sessionNotFound(): Response {
  return refusal(404, 'Session not found', { code: -32_001 });
}

export function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return 'method' in message && 'id' in message;
}

function isCancel({ method }: { method: string }): boolean {
  return method === 'notifications/cancelled';
}
