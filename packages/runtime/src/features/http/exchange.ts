// One request and its reply.

import { concatBytes } from '../../core/bytes.js';
import type { ActionContext } from '../../core/context.js';
import { ToolError } from '../../core/errors.js';
import type { RawResponse } from '../../core/http-client.js';
import type { Body } from './body.js';
import { jsonType, mediaTypeOf, streamType } from './media-types.js';

export interface Outgoing {
  method: string;
  url: URL;
  /** By lower-case name. */
  headers: Record<string, string>;
  body?: Body;
  /** The start of the path, where it is part of a secret URL. Messages do not show it. */
  secretPath?: string;
}

export interface Reply extends Pick<RawResponse, 'status' | 'statusText' | 'headers'> {
  /** Where it came from, after any redirect. */
  url: URL;
  data: Uint8Array;
  /** Set if reading stopped before the reply's end, as in "after 2 s". */
  stopped?: string;
}

/** Without `remainingMs`, a reply is read to its end or not at all. */
export type SendContext = Pick<ActionContext, 'app' | 'signal'> & Partial<Pick<ActionContext, 'remainingMs'>>;

/** Many hosts give up on a call after a minute. */
const longestStreamMs = 45_000;
const defaultDeadlineMs = 300_000;
/** Time that is kept, before the deadline, to send what has arrived. */
const mostMarginMs = 1000;

/** Events, or JSON values one to a line. The start of such a reply is of use without its end. */
export function isStream(headers: Reply['headers'], first: Uint8Array | undefined): boolean {
  const type = mediaTypeOf(headers);
  if (streamType.test(type)) return true;
  return jsonType.test(type) && !headers.has('content-length') && /^\{.*\}\r?\n/.test(new TextDecoder().decode(first));
}

async function read(response: RawResponse, ctx: SendContext): Promise<Pick<Reply, 'data' | 'stopped'>> {
  const { headers } = response;
  const { readBytes } = ctx.app.limits;
  const { remainingMs } = ctx;
  const chunks: Uint8Array[] = [];
  const timers: ReturnType<typeof setTimeout>[] = [];
  let size = 0;
  let stopped: string | undefined;

  const stop = (when: string): void => {
    stopped ??= when;
    response.cancel();
  };
  const stopAfter = (ms: number, applies: () => boolean): void => {
    timers.push(setTimeout(() => applies() && stop(`after ${Number((ms / 1000).toFixed(1))} s`), ms));
  };
  if (remainingMs !== undefined && !headers.has('content-length')) {
    stopAfter(remainingMs - Math.min(remainingMs / 5, mostMarginMs), () => size > 0);
    if (remainingMs <= defaultDeadlineMs) stopAfter(longestStreamMs, () => size > 0 && isStream(headers, chunks[0]));
  }

  try {
    await response.read((chunk) => {
      size += chunk.length;
      if (size <= readBytes) chunks.push(chunk);
      else stop(`after ${readBytes} bytes`);
    });
  } finally {
    for (const timer of timers) clearTimeout(timer);
  }
  if (size > readBytes && (remainingMs === undefined || chunks.length === 0 || !isStream(headers, chunks[0]))) {
    throw new ToolError(`The API's reply is larger than ${readBytes} bytes (limits.readBytes).`, {
      advice: 'Ask for less at a time.',
    });
  }
  return { data: concatBytes(chunks), stopped };
}

/** `onStatus` is told the status as soon as it is known, since reading the rest may still fail. */
export async function exchange(
  { method, url, headers, body }: Outgoing,
  ctx: SendContext,
  onStatus: (response: Pick<Reply, 'status' | 'headers'>) => void,
): Promise<Reply> {
  const response = await ctx.app.platform.request({
    url,
    method,
    headers: body ? { ...headers, 'content-type': body.type } : headers,
    body: body?.data,
    signal: ctx.signal,
  });
  onStatus(response);
  const { status, statusText } = response;
  const { data, stopped } = await read(response, ctx);
  return { url, status, statusText, headers: response.headers, data, stopped };
}

/** A request as messages name it. The query is left out, because keys travel there. */
export function routeOf({ method, url, secretPath }: Outgoing): string {
  return `${method} ${secretPath ? url.pathname.replace(secretPath, '***') : url.pathname}`;
}
