import type { TransportConnection } from './connection.js';

const maxIdle = 64;

/** An SDK server that answers one HTTP request at a time, and whom it was made for. */
export interface Pooled {
  readonly connection: TransportConnection;
}

/**
 * Keeps the SDK server that answered a tool call for the same client's next one. A server for each call would take a third
 * more CPU time, most of it to collect them. No server passes from one caller to another.
 */
export class ServerPool<Server extends Pooled> {
  readonly #idle: Server[] = [];

  take(wanted: TransportConnection): Server | undefined {
    const index = this.#idle.findLastIndex(({ connection }) => isSame(connection, wanted));
    return index === -1 ? undefined : this.#idle.splice(index, 1)[0];
  }

  /** False if the server is not kept: other requests, such as `logging/setLevel`, leave state in it. */
  tryPut(server: Server): boolean {
    if (server.connection.request?.method !== 'tools/call') return false;
    if (this.#idle.push(server) > maxIdle) this.#idle.shift();
    return true;
  }
}

function isSame(one: TransportConnection, other: TransportConnection): boolean {
  return (
    one.caller === other.caller &&
    one.anonymous === other.anonymous &&
    one.address === other.address &&
    one.revision === other.revision &&
    one.request?.method === other.request?.method &&
    one.request?.mirroring === other.request?.mirroring
  );
}
