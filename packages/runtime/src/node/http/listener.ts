import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { isEventStream } from '../../web/http/event-stream.js';
import type { RequestDetails } from '../../web/http/exchange.js';

/** A client that takes no byte of a waiting response for this long is dropped. */
const stalledMs = 30_000;

export type NodeListener = (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void>;

/** Serves `handle` on Node's own HTTP objects. Hono's quicker `Request` and `Response` are for a process that is ours. */
export function nodeListener(
  handle: (request: Request, details: RequestDetails, incoming: IncomingMessage) => Response | Promise<Response>,
  { ownsProcess }: { ownsProcess: boolean },
): NodeListener {
  return getRequestListener(
    async (request, bindings) => {
      const { incoming, outgoing } = bindings as HttpBindings;
      outgoing.setTimeout(stalledMs, () => {
        if (outgoing.writableLength > 0) outgoing.destroy();
      });
      const afterSent = (callback: () => void): void => {
        if (outgoing.destroyed) callback();
        else outgoing.once('close', callback);
      };
      const response = await handle(request, { address: incoming.socket.remoteAddress, afterSent }, incoming);
      // Results that are ready in one turn of the event loop leave together, which takes a fifth less time under load.
      if (!isEventStream(response)) await new Promise(setImmediate);
      return response;
    },
    { overrideGlobalObjects: ownsProcess },
  );
}
