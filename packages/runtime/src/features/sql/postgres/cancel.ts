import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import pg from 'pg';

const cancelCode = 80877102;

/** Keeps the protocol's BackendKeyData, which a request to cancel must quote. */
export class CancellableClient extends pg.Client {
  cancelKey: { processID: number; secretKey: number } | undefined;

  constructor(config?: pg.ClientConfig) {
    super(config);
    this.connection.once('backendKeyData', (key) => {
      this.cancelKey = key;
    });
  }
}

/**
 * The protocol's own request, which also finds its way through a connection pooler. `pg_cancel_backend` would wait there
 * for a free connection, and might hit a session that has gone to another client since.
 */
function requestCancel(client: pg.Client): void {
  if (!(client instanceof CancellableClient && client.cancelKey)) return;
  const { host, port } = client;
  const { processID, secretKey } = client.cancelKey;
  const request = Buffer.alloc(16);
  for (const [index, field] of [16, cancelCode, processID, secretKey].entries()) request.writeInt32BE(field, index * 4);
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  // A pooler drops the request of a client that hangs up first.
  socket
    .on('error', () => {})
    .setTimeout(2000, () => socket.destroy())
    .resume()
    .write(request);
}

/** Stops the query behind `work`. A request that overtakes its query does nothing, so it is repeated. */
export async function cancel(client: pg.Client, work: Promise<unknown>): Promise<void> {
  const ended = Promise.allSettled([work]);
  for (let attempt = 0; attempt < 5; attempt++) {
    requestCancel(client);
    if (await Promise.race([ended, delay(200)])) break;
  }
}
