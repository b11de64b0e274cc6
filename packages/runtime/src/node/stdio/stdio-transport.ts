import type { Readable } from 'node:stream';
import type { JSONRPCMessage, RequestId, Transport } from '@modelcontextprotocol/server';
import type { Sdk } from '../../core/sdk.js';
import type { Output } from '../process/process.js';
import { Batches, revisionWithBatches } from './batches.js';
import { Lines } from './lines.js';

/** After the input ends, requests that were piped in have this long to finish. */
const graceMs = 1000;
const flushAtLength = 1024;

/**
 * Messages as lines. The SDK's own transport closes on an oversized line, is silent on a malformed one, and drops the
 * answer to a request that came with the end of the input.
 */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Settles when the client has gone. */
  readonly closed: Promise<void>;
  readonly #sdk: Sdk;
  readonly #input: Readable;
  readonly #output: Output;
  readonly #maxBytes: number;
  readonly #unanswered = new Set<unknown>();
  readonly #batches = new Batches((replies) => this.#write(replies));
  #takesBatches = false;
  #unwritten = '';
  #announceClosed = (): void => {};
  #state: 'open' | 'ending' | 'closed' = 'open';

  constructor(sdk: Sdk, input: Readable, output: Output, maxBytes: number) {
    this.#sdk = sdk;
    this.#input = input;
    this.#output = output;
    this.#maxBytes = maxBytes;
    this.closed = new Promise((resolve) => {
      this.#announceClosed = resolve;
    });
  }

  async start(): Promise<void> {
    this.#listen(this.#maxBytes);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#state === 'closed') return;
    if ('method' in message || !this.#batches.settle(message.id, message)) this.#write(message);
    // Progress leaves at once, since its handler may not yield for a long time.
    if ('method' in message) return this.#flush();
    this.#unanswered.delete(message.id);
    if (this.#state === 'ending' && this.#unanswered.size === 0) await this.close();
  }

  async close(): Promise<void> {
    if (this.#state === 'closed') return;
    this.#state = 'closed';
    this.#flush();
    this.onclose?.();
    this.#announceClosed();
  }

  #listen(maxBytes: number): void {
    const lines = new Lines(
      maxBytes,
      (line) => this.#receive(line),
      (head, tail) => {
        const message = `The message is too large: the limit is ${maxBytes} bytes.`;
        this.#refuse(this.#sdk.ProtocolErrorCode.InvalidRequest, message, idAtEdges(head, tail));
      },
    );
    const end = (): void => {
      if (this.#state !== 'open') return;
      lines.end();
      this.#state = 'ending';
      setTimeout(() => this.close(), this.#unanswered.size > 0 ? graceMs : 0);
    };
    this.#input.on('data', (chunk: Buffer) => lines.push(chunk));
    this.#input.on('end', end).on('close', end).on('error', end);
    this.#output.on('error', () => this.close());
    this.#output.on('drain', () => this.#input.resume());
  }

  /** Responses that are ready in one turn of the event loop leave in one write: a write costs a third of a quick call. */
  #write(message: JSONRPCMessage | JSONRPCMessage[]): void {
    if (this.#unwritten === '') setImmediate(this.#flush);
    this.#unwritten += `${JSON.stringify(message)}\n`;
    if (this.#unwritten.length > flushAtLength) this.#flush();
  }

  readonly #flush = (): void => {
    const text = this.#unwritten;
    this.#unwritten = '';
    // A client that does not read is not read from, so its responses cannot pile up.
    if (text !== '' && !this.#output.write(text)) this.#input.pause();
  };

  #receive(line: string): void {
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      if (line.trim() !== '') this.#refuse(this.#sdk.ProtocolErrorCode.ParseError, 'The line is not valid JSON.');
      return;
    }
    if (this.#takesBatches && Array.isArray(json) && json.length > 0) {
      this.#receiveBatch(json);
      return;
    }
    const message = this.#parse(json);
    if (message) this.#deliver(message);
    else this.#write(this.#notAMessage(json));
  }

  #receiveBatch(elements: unknown[]): void {
    const parsed = elements.map((element) => this.#parse(element));
    const messages = parsed.filter((message) => message !== undefined);
    this.#batches.open(
      messages.flatMap((message) => ('method' in message && 'id' in message ? [message.id] : [])),
      elements.filter((_, index) => !parsed[index]).map((element) => this.#notAMessage(element)),
    );
    for (const message of messages) this.#deliver(message);
  }

  #parse(json: unknown): JSONRPCMessage | undefined {
    try {
      return this.#sdk.parseJSONRPCMessage(json);
    } catch {
      return undefined;
    }
  }

  #deliver(message: JSONRPCMessage): void {
    if ('method' in message) {
      if (message.method === 'initialize') this.#takesBatches = message.params?.protocolVersion === revisionWithBatches;
      if ('id' in message) this.#unanswered.add(message.id);
      else if (message.method === 'notifications/cancelled') {
        this.#unanswered.delete(message.params?.requestId);
        this.#batches.settle(message.params?.requestId);
      }
    }
    this.onmessage?.(message);
  }

  #notAMessage(json: unknown): JSONRPCMessage {
    const error = { code: this.#sdk.ProtocolErrorCode.InvalidRequest, message: 'The line is not a JSON-RPC message.' };
    return { jsonrpc: '2.0', id: requestIdOf(json), error };
  }

  #refuse(code: number, message: string, id?: RequestId): void {
    this.#write({ jsonrpc: '2.0', id, error: { code, message } });
  }
}

function requestIdOf(json: unknown): RequestId | undefined {
  const { id, result, error } = Object(json);
  // The id of a response is one of ours, and could match a request of the client's by chance.
  const usable = (typeof id === 'string' || Number.isInteger(id)) && result === undefined && error === undefined;
  return usable ? id : undefined;
}

/** The id of a request too large to parse. Clients write it before or after `params`, so it is near an end. */
function idAtEdges(head: string, tail: string): RequestId | undefined {
  const before = /^([^{]*\{[^{]*?),\s*"params"\s*:/.exec(head)?.[1];
  const after = /\}(\s*,[^{}]*)\}\s*$/.exec(tail)?.[1] ?? '';
  try {
    return requestIdOf(JSON.parse(`${before}${after}}`));
  } catch {
    return undefined;
  }
}
