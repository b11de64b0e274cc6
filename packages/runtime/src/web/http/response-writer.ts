import type { JSONRPCMessage, JSONRPCResponse } from '@modelcontextprotocol/server';
import { utf8 } from '../../core/bytes.js';
import { jsonLength } from '../limits/json-size.js';
import type { Reservation } from '../limits/memory-budget.js';
import type { Accepted } from './accept.js';
import { BoundedStream, backgroundTimeout } from './bounded-stream.js';
import { escapeLineBreaks, eventStreamHeaders, isEventStream, messageEvent } from './event-stream.js';
import { internalError } from './responses.js';

/** Proxies and load balancers drop a connection that is silent for 30 or 60 seconds. */
const keepAliveMs = 15_000;
/** Every request reserves enough for a reply of this length. */
const shortReplyLength = 8192;
const jsonHeaders = { 'content-type': 'application/json' };

export interface ResponseWriterOptions {
  request: Request;
  accepted: Accepted;
  memory: Reservation;
  maxUnreadBytes: number;
  /** Calls back once the response has left, or the client has. Not every HTTP server can tell. */
  afterSent?: (callback: () => void) => void;
  /** Called once: the work has ended, and its response was read or will not be. */
  onDone(): void;
}

/** The response to one HTTP request. It is plain JSON, unless a message comes before the result or the result is slow. */
export class ResponseWriter {
  readonly response: Promise<Response>;
  readonly #options: ResponseWriterOptions;
  #resolve!: (response: Response) => void;
  #headers: Record<string, string> | undefined;
  #stream: BoundedStream | undefined;
  #streamClosed = false;
  #keepAlive: ReturnType<typeof setTimeout> | undefined;
  #onDisconnect: (() => void) | undefined;
  #hasLongReply = false;
  #ended = false;

  constructor(options: ResponseWriterOptions) {
    this.#options = options;
    this.response = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    if (options.accepted.events) this.#keepAliveLater();
  }

  /** Whether a message that is sent before the result can reach the client. */
  get canStream(): boolean {
    return this.#options.accepted.events && !this.#streamClosed && !this.#ended;
  }

  /** Calls back if the client goes, or is dropped, before the end. */
  onDisconnect(callback: () => void): void {
    const { request, afterSent } = this.#options;
    const unlessEnded = (): void => {
      if (!this.#ended) callback();
    };
    this.#onDisconnect = callback;
    // A request's signal is made on first use, and is costly.
    if (afterSent) afterSent(unlessEnded);
    else if (request.signal.aborted) unlessEnded();
    else request.signal.addEventListener('abort', unlessEnded, { once: true });
  }

  setHeader(name: string, value: string): void {
    this.#headers = { ...this.#headers, [name]: value };
  }

  /** Reserves the memory that a reply holds until it is read. Where there is none, gives an error to send in its place. */
  fitReply(reply: JSONRPCResponse, method: string | undefined): JSONRPCMessage {
    const { memory } = this.#options;
    const length = jsonLength(reply, memory.budget.largest);
    if (length <= shortReplyLength) return reply;
    // Its text, and the bytes that wait in the socket.
    if (memory.tryAdd(2 * length)) {
      this.#hasLongReply = true;
      return reply;
    }
    const cause =
      'it does not fit the memory that is left for this caller, whose requests and unread replies hold the rest';
    const message =
      method === 'tools/call'
        ? `The tool ran, and whatever it changed stays changed. Its result was dropped: ${cause}.`
        : `The reply was not sent: ${cause}. Try again with fewer requests at once.`;
    return { jsonrpc: '2.0', id: reply.id, error: { code: internalError, message } };
  }

  /** Sends a message before the result, if the client takes an event stream. */
  send(message: JSONRPCMessage): void {
    this.#writeEvents(messageEvent(JSON.stringify(message)));
  }

  /** Starts the event stream, or shows that it is alive. */
  comment(text: string): void {
    this.#writeEvents(`: ${text}\n\n`);
  }

  /** Ends with the reply to a request, or with those to a batch. A request that was cancelled has none. */
  end(replies: JSONRPCMessage[] = [], batch = false): void {
    if (this.#ended) return;
    const { accepted } = this.#options;
    if (!this.#stream && accepted.json && replies.length > 0) {
      const headers = this.#headers ? { ...jsonHeaders, ...this.#headers } : jsonHeaders;
      const json = replies.map(replyToJson).join();
      this.#endWith(new Response(batch ? `[${json}]` : json, { headers }));
    } else if (accepted.events) {
      if (!this.#stream && replies.length === 0) this.comment('cancelled');
      for (const reply of replies) this.#writeEvents(messageEvent(replyToJson(reply)));
      this.#endStream();
    } else {
      this.#endWith(new Response(null, { status: 202 }));
    }
  }

  /** Ends with a response that was made elsewhere: a refusal, or the SDK's. */
  async forward(response: Response): Promise<void> {
    if (this.#ended) return;
    if (isEventStream(response)) {
      // A subscription gets its stream whatever `Accept` says.
      this.#openStream();
      await this.#copyEvents(response);
    } else if (!this.#stream) {
      return this.#endWith(response);
    } else if (response.body) {
      this.#writeEvents(messageEvent(await response.text()));
    }
    this.#endStream();
  }

  async #copyEvents({ body }: Response): Promise<void> {
    const reader = (body as ReadableStream<Uint8Array>).getReader();
    const decoder = new TextDecoder();
    this.#onDisconnect = () => void reader.cancel().catch(() => {});
    if (this.#streamClosed) this.#onDisconnect();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        this.#writeEvents(decoder.decode(next.value, { stream: true }));
      }
    } catch {
      // The SDK has given up on the stream, so ours ends too.
    }
  }

  #writeEvents(events: string): void {
    if (this.#ended || this.#streamClosed) return;
    if (this.#options.accepted.events) this.#openStream();
    this.#stream?.write(utf8(escapeLineBreaks(events)));
  }

  #openStream(): void {
    if (this.#stream) return;
    this.#stream = this.#newStream();
    this.#resolve(new Response(this.#stream.readable, { headers: { ...eventStreamHeaders, ...this.#headers } }));
  }

  #newStream(): BoundedStream {
    const { maxUnreadBytes, memory } = this.#options;
    const onClose = (): void => {
      this.#streamClosed = true;
      clearTimeout(this.#keepAlive);
      if (this.#ended) this.#done();
      else this.#onDisconnect?.();
    };
    return new BoundedStream({ maxUnreadBytes, memory, onClose });
  }

  #keepAliveLater(): void {
    this.#keepAlive = backgroundTimeout(() => {
      this.#keepAliveLater();
      this.comment('keepalive');
    }, keepAliveMs);
  }

  #endWith(response: Response): void {
    if (this.#hasLongReply && !this.#options.afterSent) {
      void this.#endWatched(response);
      return;
    }
    this.#ended = true;
    clearTimeout(this.#keepAlive);
    this.#resolve(response);
    this.#done();
  }

  /** Without `afterSent`, only a stream can tell when a long reply has been read, and its memory is free. */
  async #endWatched(response: Response): Promise<void> {
    this.#ended = true;
    clearTimeout(this.#keepAlive);
    const stream = this.#newStream();
    stream.write(new Uint8Array(await response.arrayBuffer()));
    stream.end();
    this.#resolve(new Response(stream.readable, { status: response.status, headers: response.headers }));
  }

  #endStream(): void {
    this.#ended = true;
    clearTimeout(this.#keepAlive);
    if (this.#streamClosed) this.#done();
    else this.#stream?.end();
  }

  #done(): void {
    const { afterSent, onDone } = this.#options;
    if (afterSent) afterSent(onDone);
    else onDone();
  }
}

/** A handler's raw result may hold what JSON cannot, and its request must still end. */
function replyToJson(reply: JSONRPCMessage): string {
  try {
    return JSON.stringify(reply);
  } catch {
    const error = { code: internalError, message: 'The request was carried out, but its result is not JSON.' };
    return JSON.stringify({ jsonrpc: '2.0', id: 'id' in reply ? reply.id : undefined, error });
  }
}
