import type { AuthInfo } from '@modelcontextprotocol/server';
import type { Connection } from '../../core/call.js';
import type { Caller } from '../../core/context.js';
import type { Body } from './body.js';
import type { ResponseWriter } from './response-writer.js';

/** What the HTTP server knows of a request beyond the request itself. */
export interface RequestDetails {
  /** The body, where a framework has already parsed it. */
  parsedBody?: unknown;
  /** The client's address. Without `auth` it must be loopback, and with `auth: none` limits count against it. */
  address?: string;
  /** Calls back once the response has left, or the client has. */
  afterSent?(callback: () => void): void;
}

/** Who sent a request, and whom limits count it against. */
export interface Client {
  caller: Caller | undefined;
  anonymous: boolean;
  quotaKey: string;
}

/** A request that has passed the endpoint's checks, and where its response goes. */
export interface Exchange extends Client {
  request: Request;
  body: Body | undefined;
  authInfo: AuthInfo | undefined;
  writer: ResponseWriter;
}

/** What the pipeline must know of a client over HTTP. */
export function originOf({ caller, anonymous, quotaKey }: Client): Omit<Connection, 'era'> {
  return { transport: 'http', caller, anonymous, address: quotaKey };
}
