import type pg from 'pg';
import type { App } from '../../../core/app.js';
import type { ActionContext } from '../../../core/context.js';
import { ToolError } from '../../../core/errors.js';
import { PostgresPool } from '../../../node/drivers/postgres-pool.js';
import { refused, type Table, type Transaction, tooManyRows, unreachable } from '../driver.js';
import { CancellableClient, cancel } from './cancel.js';
import { inspect, isInspected } from './prepared.js';
import { type BypassCache, requireRowSecurity } from './row-security.js';
import { abandon, commit, isConnectionError, runStatements, type TypeCache } from './transaction.js';

export interface Database {
  pool: pg.Pool;
  types: TypeCache;
  /** Absent for a scratch database, whose roles and owners are not the real ones. */
  bypasses?: BypassCache;
}

function databaseOf(app: App, url: string): Database {
  const create = (): Database => ({
    pool: new PostgresPool(url, { Client: CancellableClient, fallback_application_name: app.definition.info.name }),
    types: new Map(),
    bypasses: new Map(),
  });
  return app.shared(`postgres ${url}`, create, ({ pool }) => pool.end());
}

function errorOf(error: unknown, ctx: ActionContext): unknown {
  if (error instanceof ToolError) return error;
  if (isConnectionError(error)) return unreachable(error, ctx);
  const { message, hint } = error as pg.DatabaseError;
  return refused(hint ? `${message}. ${hint}` : message);
}

export async function transactOn(database: Database, transaction: Transaction, ctx: ActionContext): Promise<Table> {
  const { app, signal } = ctx;
  const client = (await database.pool.connect().catch((error: unknown) => {
    throw unreachable(error, ctx);
  })) as pg.PoolClient & pg.Client;
  if (signal.aborted) {
    client.release();
    throw signal.reason;
  }

  const { stream } = client.connection;
  let stopped: { reason: unknown } | undefined;
  /** The connection is never used again, since a late cancel could hit another query. */
  const stop = (reason: unknown): void => {
    if (stopped) return;
    stopped = { reason };
    cancel(client, work).finally(() => client.release(true));
  };
  const onAbort = (): void => stop(signal.reason);
  let size = 0;
  const count = (chunk: Buffer): void => {
    size += chunk.length;
    if (size <= app.limits.readBytes) return;
    stop(tooManyRows(app.limits.readBytes));
    stream.destroy();
  };
  const { onRows } = transaction;
  const stoppingOnRows: Transaction['onRows'] = (batch) =>
    (onRows as NonNullable<typeof onRows>)(batch).catch((error: unknown) => {
      stop(error);
      throw error;
    });

  async function run(): Promise<Table> {
    if (!isInspected(client)) await inspect(client, database.pool);
    // Only an application's own settings, such as `app.tenant`, have a dot. `timezone` says nothing of tenants.
    const verify =
      database.bypasses && transaction.settings.some(([name]) => name.includes('.'))
        ? await requireRowSecurity(client, transaction, database.bypasses, ctx)
        : undefined;
    return runStatements(
      client,
      onRows ? { ...transaction, onRows: stoppingOnRows } : transaction,
      database.types,
      signal,
      verify,
    );
  }

  const work = run();
  signal.addEventListener('abort', onAbort);
  if (!onRows) stream.on('data', count);
  try {
    const table = await work.finally(() => {
      signal.removeEventListener('abort', onAbort);
      stream.off('data', count);
    });
    if (stopped) throw stopped.reason;
    client.release(transaction.write && !(await commit(client, transaction, ctx)).isReusable);
    return table;
  } catch (error) {
    if (stopped) throw stopped.reason;
    // The caller need not wait for this.
    abandon(client, error).then(
      () => client.release(),
      () => client.release(true),
    );
    throw errorOf(error, ctx);
  }
}

export function transact(transaction: Transaction, ctx: ActionContext): Promise<Table> {
  return transactOn(databaseOf(ctx.app, transaction.database), transaction, ctx);
}
