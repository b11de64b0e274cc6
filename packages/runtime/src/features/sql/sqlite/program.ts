// The program that runs SQLite queries apart from the server. It is started from the text of these functions, so that
// it needs no file of its own in a bundle. So they use nothing from outside but their arguments, and nothing for which
// a compiler would call a helper: no named inner function, spread, `instanceof`, or `typeof` for an object or a bigint.
import type Libsql from 'libsql';
import type { Table } from '../driver.js';
import { type Result, rewrite } from './exact-text.js';

export interface Job {
  /** Absolute, or `:memory:`. */
  path: string;
  /** `real` marks a number that must not be bound as an integer. */
  statements: { text: string; values: (unknown | { real: number })[]; result: Result | undefined }[];
  write: boolean;
  /** Fails unless the last statement has exactly one row. */
  one: boolean;
  readBytes: number;
  /** Gives the last statement's rows this many at a time, each batch when it is asked for. */
  batchRows?: number;
}

/** `code` is SQLite's result code, names a fault that this program found, or is 0. */
export type Reply = { table: Table; hasMore?: boolean } | { code: number | OwnCode; message: string };
type OwnCode = 'too-large' | 'not-text' | 'not-one';

/** Reads, one write or one export; or a request for the next batch of rows. */
export type Message = Job[] | 'next';

/** What libsql and `node:sqlite` have in common. */
interface Database {
  exec(text: string): void;
  prepare(text: string): Statement;
  close(): void;
}

interface Statement {
  /** Empty for a statement that gives no rows. */
  columns: string[];
  rows(values: unknown[]): Iterable<unknown[]>;
  /** Returns the number of rows that it changed. */
  run(values: unknown[]): number;
}

interface Connection {
  database: Database;
  inode: number | undefined;
  /** The file's size and times when it was last used. */
  stamp: string;
  /** For the database's own encoding. */
  decoder: InstanceType<typeof TextDecoder>;
  schemaVersion: Statement;
  /** Reads, by their text. Preparing one takes longer than running it. */
  reads: Map<string, { statement: Statement; columns: string[]; version: string }>;
}

interface Transaction {
  connection: Connection;
  /** Of the schema. Empty for a write, which may change it. */
  version: string;
}

/** What each function of the program is handed. */
interface Program {
  require: NodeJS.Require;
  /** Without it, Node's own SQLite is used. */
  libsqlFile: string | null;
  connections: Map<string, Connection>;
  /** The open transaction on each file, by its path. */
  transactions: Map<string, Transaction>;
  functions: typeof functions;
}

function openLibsql({ require, libsqlFile }: Program, path: string, write: boolean): Database {
  const Connection: typeof Libsql = require(libsqlFile as string);
  // libsql ignores its `readonly` option, but obeys the mode.
  const url = path === ':memory:' ? path : `${require('node:url').pathToFileURL(path)}?mode=${write ? 'rwc' : 'ro'}`;
  const database = new Connection(url);
  return {
    exec: (text) => void database.exec(text),
    close: () => void database.close(),
    prepare(text) {
      const statement = database.prepare(text);
      if (statement.reader) statement.safeIntegers(true).raw(true);
      return {
        columns: statement.reader ? statement.columns().map((column) => column.name) : [],
        rows: (values) => statement.iterate(values) as Iterable<unknown[]>,
        run: (values) => statement.run(values).changes,
      };
    },
  };
}

function openBuiltIn({ require }: Program, path: string, write: boolean): Database {
  const database = new (require('node:sqlite').DatabaseSync)(path, { readOnly: !write && path !== ':memory:' });
  return {
    exec: (text) => database.exec(text),
    close: () => database.close(),
    prepare(text) {
      const statement = database.prepare(text);
      statement.setReadBigInts(true);
      statement.setReturnArrays(true);
      return {
        columns: statement.columns().map((column: { name: string }) => column.name),
        rows: (values) => statement.iterate(Object.fromEntries(values.map((value, at) => [`?${at + 1}`, value]))),
        run: (values) =>
          Number(statement.run(Object.fromEntries(values.map((value, at) => [`?${at + 1}`, value]))).changes),
      };
    },
  };
}

function connect(program: Program, { path, write, readBytes }: Job): Connection {
  const key = `${write} ${path}`;
  const file: import('node:fs').Stats | undefined = program
    .require('node:fs')
    .statSync(path, { throwIfNoEntry: false });
  const stamp = `${file?.size} ${file?.mtimeMs} ${file?.ctimeMs}`;
  const known = program.connections.get(key);
  if (file && known?.inode === file.ino) {
    // SQLite trusts a counter in the file, and a copy made over it may have the same count.
    if (known.stamp !== stamp) {
      known.reads.clear();
      known.database.exec('PRAGMA shrink_memory; PRAGMA writable_schema = RESET');
      known.stamp = stamp;
    }
    return known;
  }
  program.connections.delete(key);
  known?.database.close();
  const database = program.functions[program.libsqlFile ? 'openLibsql' : 'openBuiltIn'](program, path, write);
  try {
    database.exec(`PRAGMA busy_timeout = 0; PRAGMA query_only = ${!write};
      PRAGMA hard_heap_limit = ${2 ** 28 + readBytes * 4}; SELECT 1 FROM sqlite_schema LIMIT 0`);
    const encoding = Array.from(database.prepare('PRAGMA encoding').rows([])).join();
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    const schemaVersion = database.prepare('PRAGMA schema_version');
    const connection = { database, inode: file?.ino, stamp, decoder, schemaVersion, reads: new Map() };
    program.connections.set(key, connection);
    return connection;
  } catch (error) {
    database.close();
    throw error;
  }
}

/**
 * The reads of one message share a transaction, since taking the lock costs more than a quick read. All were asked for
 * before the first began, so none misses a write that it should see.
 */
function begin(program: Program, job: Job): Transaction {
  const shared = program.transactions.get(job.path);
  if (shared) return shared;
  const connection = program.functions.connect(program, job);
  // The server waits for a lock, and no process does. Only a writer that has begun waits here, for readers.
  connection.database.exec(
    job.write ? 'PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; PRAGMA busy_timeout = 10000' : 'BEGIN',
  );
  const transaction = { connection, version: '' };
  program.transactions.set(job.path, transaction);
  if (!job.write) transaction.version = Array.from(connection.schemaVersion.rows([])).join();
  return transaction;
}

function rollBack({ transactions }: Program, path: string): void {
  try {
    transactions.get(path)?.connection.database.exec('ROLLBACK');
  } catch {
    // Some errors have already rolled the transaction back.
  }
  transactions.delete(path);
}

/** Both engines bind each number as a float and each bigint as an integer, and neither binds a boolean. */
function toBound(value: unknown): unknown {
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return BigInt(value as number);
  return Object(value) === value ? (value as { real: number }).real : value;
}

/** Makes JSON values of a row's cells, in place. Returns their size. */
function readRow(row: unknown[], columns: string[], isRewritten: boolean, { decoder }: Connection): number {
  let size = 8 * row.length;
  for (let index = 0; index < row.length; index++) {
    const cell = row[index];
    if (typeof cell === 'string') {
      size += cell.length;
      if (isRewritten && cell[0] === '\t') row[index] = Buffer.from(cell.slice(1), 'hex').toString('base64');
    } else if (typeof cell === 'number') {
      if (!Number.isFinite(cell)) row[index] = String(cell);
    } else if (ArrayBuffer.isView(cell)) {
      size += cell.byteLength;
      try {
        row[index] = decoder.decode(cell as Uint8Array);
      } catch {
        throw Object.assign(new Error(columns[index]), { ownCode: 'not-text' });
      }
    } else if (cell !== null) row[index] = Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  }
  return size;
}

/** Yields the job's result or, with `batchRows`, its parts. */
function* runJob(program: Program, job: Job): Generator<Reply, Reply> {
  const { functions } = program;
  const { statements, write } = job;
  try {
    const { connection, version } = functions.begin(program, job);
    const { database, reads } = connection;
    let table: Table = { columns: [], rows: [], rowCount: 0 };
    let size = 0;
    for (const written of statements) {
      const { text, result } = written;
      const values = written.values.map(functions.toBound);
      let prepared = reads.get(text);
      // It is put back once it has run to its end.
      reads.delete(text);
      if (prepared?.version !== version) {
        // Preparing does not notice another connection's change to the schema. Reading a table does.
        database.exec('SELECT 1 FROM sqlite_schema LIMIT 0');
        const plain = database.prepare(text);
        const { columns } = plain;
        const statement = result && columns.length > 0 ? database.prepare(functions.rewrite(result, columns)) : plain;
        prepared = { statement, columns, version };
      }
      const { statement, columns } = prepared;
      table = { columns, rows: [], rowCount: columns.length > 0 ? 0 : statement.run(values) };
      if (columns.length === 0) continue;
      const batchRows = written === statements.at(-1) && job.batchRows;
      for (const row of statement.rows(values)) {
        size += functions.readRow(row, columns, result !== undefined, connection);
        table.rowCount++;
        if (batchRows && table.rows.push(row) < batchRows && size < 2 ** 20) continue;
        if (batchRows) {
          yield { table, hasMore: true };
          [table.rows, size] = [[], 0];
        } else if (size > job.readBytes) throw Object.assign(new Error('Too many rows.'), { ownCode: 'too-large' });
        else table.rows.push(row);
      }
      if (!write) reads.set(text, prepared);
    }
    if (job.one && table.rowCount !== 1) throw Object.assign(new Error(String(table.rowCount)), { ownCode: 'not-one' });
    if (write) {
      // Other calls share the connection. Triggers and views go first, since they would go with their tables.
      const temporary = `SELECT 'DROP ' || type || ' IF EXISTS temp."' || replace(name, '"', '""') || '"'
        FROM sqlite_temp_schema WHERE type <> 'index' AND name NOT GLOB 'sqlite_*' ORDER BY type DESC`;
      for (const [drop] of Array.from(database.prepare(temporary).rows([]))) database.exec(drop as string);
      database.exec('COMMIT');
      program.transactions.delete(job.path);
    }
    return { table };
  } catch (error) {
    functions.rollBack(program, job.path);
    const { ownCode, rawCode, errcode, message } = error as Error & Record<string, number>;
    return { code: ownCode ?? rawCode ?? errcode ?? 0, message };
  }
}

function serve(program: Program): void {
  const { parentPort, Worker }: typeof import('node:worker_threads') = program.require('node:worker_threads');
  if (!parentPort) {
    // A query holds this thread, so another watches for the server's death.
    const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 1000)`;
    new Worker(watch, { eval: true, execArgv: [] }).unref();
  }
  let running: Generator<Reply, Reply>[] = [];
  (parentPort ?? process).on('message', (message: Message) => {
    if (message !== 'next') running = message.map((job) => program.functions.runJob(program, job));
    const replies = running.map((job) => job.next().value);
    if (!replies.some((reply) => 'hasMore' in reply)) {
      program.transactions.forEach((_, path) => void program.functions.rollBack(program, path));
    }
    if (parentPort) parentPort.postMessage(replies);
    else process.send?.(replies);
  });
}

const functions = { openLibsql, openBuiltIn, connect, begin, rollBack, toBound, readRow, runJob, rewrite };

/** A CommonJS script, for a process or a worker thread. */
export function programText(libsqlFile: string | undefined): string {
  const entries = Object.entries(functions).map(([name, text]) => `${name}: ${text}`);
  const file = JSON.stringify(libsqlFile ?? null);
  return `(${serve})({ require, libsqlFile: ${file}, connections: new Map(), transactions: new Map(), functions: { ${entries} } })`;
}
