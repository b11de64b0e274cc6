import mysql from 'mysql2';
import type { App } from '../../../core/app.js';
import type { ActionContext } from '../../../core/context.js';
import { ToolError } from '../../../core/errors.js';
import { refused, requireOne, type Table, type Transaction, tooManyRows, unreachable, writeEffect } from '../driver.js';
import { configure, kill, openPreferringTls, optionsOf, run } from './connection.js';
import { execute, mayCommit, mayKeepState, type Reading } from './statements.js';

/** Sessions that were set up, and not reset since. */
const configured = new WeakSet<mysql.Connection>();

/** Reads have a pool of their own, whose sessions are read-only. */
function poolOf(app: App, { database, write }: Transaction, isPlain: boolean): mysql.Pool {
  return app.shared(
    `mysql ${write} ${isPlain} ${database}`,
    () => mysql.createPool({ ...optionsOf(database), connectionLimit: 10 }),
    (pool) => new Promise((resolve) => pool.end(resolve)),
  );
}

function connect(app: App, transaction: Transaction): Promise<mysql.PoolConnection> {
  return openPreferringTls(
    transaction.database,
    (isPlain) =>
      new Promise((resolve, reject) => {
        poolOf(app, transaction, isPlain).getConnection((error, connection) =>
          error ? reject(error) : resolve(connection),
        );
      }),
  );
}

/** By statement. Lists of many lengths make several texts of one query, but a bounded number. */
const keepsState = new Map<string, boolean>();

function needsReset({ write, statements }: Transaction): boolean {
  const { text } = statements[0] as Transaction['statements'][number];
  if (write || statements.length > 1) return true;
  if (!keepsState.has(text)) keepsState.set(text, mayKeepState(text));
  return keepsState.get(text) as boolean;
}

/** A reset rolls back, and drops variables, temporary tables and locks. The caller need not wait for it. */
function release(connection: mysql.PoolConnection, transaction: Transaction): void {
  if (needsReset(transaction)) {
    configured.delete(connection);
    connection.reset((error) => (error ? connection.destroy() : connection.release()));
  } else connection.release();
}

/** Whether the server answered about the query, and not about the connection or the login. */
function isRefusal(error: unknown): error is mysql.QueryError {
  const { sqlState, fatal, errno } = error as mysql.QueryError;
  // 1927: the connection was killed. 4031: it was idle for too long.
  return Boolean(sqlState) && !fatal && !/^(08|28)/.test(sqlState ?? '') && errno !== 1927 && errno !== 4031;
}

async function runStatements(connection: mysql.Connection, transaction: Transaction, reading: Reading): Promise<Table> {
  const { statements, write, onRows } = transaction;
  if (write || statements.length > 1) await run(connection, 'START TRANSACTION');
  let table: Table = { columns: [], rows: [], rowCount: 0 };
  for (const statement of statements) {
    table = await execute(connection, statement, statement === statements.at(-1) ? { ...reading, onRows } : reading);
  }
  requireOne(transaction, table);
  return table;
}

async function write(
  connection: mysql.Connection,
  transaction: Transaction,
  reading: Reading,
  ctx: ActionContext,
): Promise<Table> {
  // Not only COMMIT can be permanent here: so are changes to the schema, and to tables that have no transactions.
  const effect = writeEffect(transaction, ctx);
  try {
    const table = await runStatements(connection, transaction, reading);
    await run(connection, 'COMMIT');
    effect.done();
    return table;
  } catch (error) {
    const undone = await run(connection, 'ROLLBACK').catch(() => undefined);
    // The server warns of what it could not undo.
    const isUndone = undone?.warningStatus === 0 && !transaction.statements.some(({ text }) => mayCommit(text));
    if (isUndone) effect.none();
    throw error;
  }
}

export async function transact(transaction: Transaction, ctx: ActionContext): Promise<Table> {
  const { app, signal } = ctx;
  const connection = await connect(app, transaction).catch((error: unknown) => {
    throw unreachable(error, ctx);
  });
  if (signal.aborted) {
    connection.release();
    throw signal.reason;
  }

  let isStopped = false;
  let stop = (_reason: unknown): void => {};
  const stopping = new Promise<never>((_resolve, reject) => {
    stop = (reason) => {
      if (isStopped) return;
      isStopped = true;
      kill(transaction.database, connection.threadId);
      connection.destroy();
      reject(reason);
    };
  });
  let size = 0;
  const { onRows } = transaction;
  const reading: Reading = {
    count(bytes) {
      size += bytes;
      if (size > app.limits.readBytes && !onRows) stop(tooManyRows(app.limits.readBytes));
    },
  };
  async function work(): Promise<Table> {
    if (!configured.has(connection)) await configure(connection, transaction);
    configured.add(connection);
    if (transaction.write) return write(connection, transaction, reading, ctx);
    return runStatements(
      connection,
      onRows ? { ...transaction, onRows: (batch) => onRows(batch).catch(stop) } : transaction,
      reading,
    );
  }

  const onAbort = (): void => stop(signal.reason);
  signal.addEventListener('abort', onAbort);
  try {
    return await Promise.race([stopping, work()]);
  } catch (error) {
    if (isStopped || error instanceof ToolError) throw error;
    if (isRefusal(error)) throw refused(error.message);
    isStopped = true;
    connection.destroy();
    throw unreachable(error, ctx);
  } finally {
    signal.removeEventListener('abort', onAbort);
    if (!isStopped) release(connection, transaction);
  }
}
