import pg from 'pg';
import type { ActionContext } from '../../../core/context.js';
import { ToolError } from '../../../core/errors.js';
import { requireOne, type Table, type Transaction, writeEffect } from '../driver.js';
import type { Statement } from '../statement.js';
import { arrayReaderOf } from './arrays.js';
import { type Command, runBatch, streamBatch } from './batch.js';
import { type Prepared, prepare } from './parameter-types.js';
import { asPrepared, forgetPrepared } from './prepared.js';
import { toText } from './values.js';

/** The parameter types of the statements that have run on one database. */
export type TypeCache = Map<string, Pick<Prepared, 'forcedTypes' | 'parameterTypes'>>;

// A rollback undoes settings and roles, but keeps a session's advisory locks. They are released in the same batch,
// since afterwards a pooler may give the server's connection to another client.
const rollback: Command[] = [{ text: 'ROLLBACK' }, { text: 'SELECT pg_advisory_unlock_all()' }];

/** Whether the error is about the connection or the login (classes 08, 28, 3D, 53 and 57P), and not the query. */
export function isConnectionError(error: unknown): boolean {
  return !(error instanceof pg.DatabaseError) || /^(08|28|3D|53|57P)/.test(error.code ?? '');
}

function keyOf({ text, parameters }: Statement): string {
  return `${parameters.map(({ type }) => type)} ${text}`;
}

function opening({ statements, settings, write }: Transaction): Command[] {
  const commands: Command[] = [{ text: write ? 'BEGIN' : 'BEGIN READ ONLY' }];
  // Once a transaction has selected, `SET LOCAL` can no longer make it read-write.
  if (settings.length > 0 || (!write && statements.length > 1)) {
    const calls = settings.map((_, index) => `set_config($${2 * index + 1}, $${2 * index + 2}, true)`);
    commands.push({ text: `SELECT ${calls}`, values: settings.flat() });
  }
  return commands;
}

async function readRows(client: pg.Client, commands: Command[]): Promise<Table> {
  const { table, fields } = await runBatch(client, commands);
  return (await arrayReaderOf(client, fields))(table);
}

async function streamRows(
  client: pg.Client,
  commands: Command[],
  fields: pg.FieldDef[],
  onRows: NonNullable<Transaction['onRows']>,
): Promise<Table> {
  const readArrays = await arrayReaderOf(client, fields);
  return (await streamBatch(client, commands, (batch) => onRows(readArrays(batch)))).table;
}

async function attempt(
  client: pg.Client,
  transaction: Transaction,
  cache: TypeCache,
  signal: AbortSignal,
  verify?: () => Promise<void>,
): Promise<Table> {
  const { statements, write, onRows } = transaction;
  const commands = opening(transaction);
  let exportedFields: pg.FieldDef[] = [];
  try {
    for (const statement of statements) {
      const { text, parameters } = statement;
      const isResult = statement === statements.at(-1);
      let known = cache.get(keyOf(statement));
      // While an export's rows come, nothing can be asked about their types.
      if ((!known && parameters.length > 0) || (isResult && onRows)) {
        // The statement may need what the earlier ones make.
        await runBatch(client, commands.splice(0));
        const prepared = await prepare(client, statement);
        known = prepared;
        exportedFields = prepared.fields;
        cache.set(keyOf(statement), known);
        signal.throwIfAborted();
      }
      const values = parameters.map(({ value }, index) => toText(value, known?.parameterTypes[index]));
      commands.push({ text, values, types: known?.forcedTypes, isResult });
    }
    // A deferred constraint fails here, while a pooler still holds the connection for the rollback.
    if (write) commands.push({ text: 'SET CONSTRAINTS ALL IMMEDIATE' });
    else if (!verify) commands.push(...rollback);
    // A write's statements would be dropped with the rest of its session.
    const batch = write ? commands : asPrepared(client, commands);
    const table = await (onRows ? streamRows(client, batch, exportedFields, onRows) : readRows(client, batch));
    if (verify) {
      await verify();
      if (!write) await runBatch(client, rollback);
    }
    return table;
  } catch (error) {
    // Class 42: a table may have changed since the types were found.
    if (error instanceof pg.DatabaseError && error.code?.startsWith('42')) cache.clear();
    throw error;
  }
}

/** Ends a transaction that failed. The failure may have come before some statements were prepared, so all are dropped. */
export async function abandon(client: pg.Client, error: unknown): Promise<void> {
  const isUnsure = !(error instanceof ToolError) && forgetPrepared(client);
  await runBatch(client, isUnsure ? [...rollback, { text: 'DEALLOCATE ALL' }] : rollback);
}

/** After a change to a table, a statement that was prepared before may be refused for its columns or its types. */
const maybeOutdated = /^(0A000|42883|42804)$/;

/** Runs the statements, and then `verify` in their transaction. A read has ended afterwards, and a write waits for `commit`. */
export async function runStatements(...args: Parameters<typeof attempt>): Promise<Table> {
  const [client, transaction] = args;
  const table = await attempt(...args).catch(async (error: unknown) => {
    if (transaction.write || !(error instanceof pg.DatabaseError && maybeOutdated.test(error.code ?? ''))) throw error;
    await abandon(client, error);
    return attempt(...args);
  });
  requireOne(transaction, table);
  return table;
}

/** Commits, and drops what the session would keep: settings, role, temporary tables, cursors and locks. */
export async function commit(
  client: pg.Client,
  transaction: Transaction,
  ctx: ActionContext,
): Promise<{ isReusable: boolean }> {
  const effect = writeEffect(transaction, ctx);
  let committed = false;
  const onComplete = (): void => {
    committed = true;
    effect.done();
  };
  try {
    await runBatch(client, [{ text: 'COMMIT', onComplete }, { text: 'DISCARD ALL' }]);
    forgetPrepared(client);
    return { isReusable: true };
  } catch (error) {
    if (committed) return { isReusable: false };
    if (!isConnectionError(error)) effect.none();
    throw error;
  }
}
