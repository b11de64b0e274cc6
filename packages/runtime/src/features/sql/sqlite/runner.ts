import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { basicEnvironment } from '../../exec/environment.js';
import { type Message, programText, type Reply } from './program.js';

/** A process or a thread that runs SQLite queries. */
export interface Runner {
  send(message: Message): void;
  /** Only a runner with work keeps the server alive. */
  setBusy(isBusy: boolean): void;
  /** Lets it close its files and exit. */
  close(): void;
  kill(): void;
}

export interface RunnerEvents {
  onReplies(replies: Reply[]): void;
  onExit(reason: Error): void;
}

export type StartRunner = (events: RunnerEvents) => Runner;

function startProcess(program: string, { onReplies, onExit }: RunnerEvents): Runner {
  const child = spawn(process.execPath, ['-e', program], {
    env: basicEnvironment(),
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    windowsHide: true,
  });
  child.on('error', onExit).on('message', onReplies);
  child.on('exit', (code, signal) => onExit(new Error(`SQLite ended with ${signal ?? code}.`)));
  return {
    // A process that could not start has no channel, and fails through `error`.
    send: (message) => void child.send?.(message),
    setBusy(isBusy) {
      for (const handle of [child, child.channel]) handle?.[isBusy ? 'ref' : 'unref']?.();
    },
    close: () => void (child.connected && child.disconnect()),
    kill: () => void child.kill('SIGKILL'),
  };
}

function startThread(program: string, { onReplies, onExit }: RunnerEvents): Runner {
  const worker = new Worker(program, { eval: true, execArgv: [] });
  worker.on('error', onExit).on('message', onReplies);
  const end = (): void => {
    worker.unref();
    worker.terminate();
  };
  return {
    send: (message) => worker.postMessage(message),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    close: end,
    kill: end,
  };
}

/** The file that libsql loads from, wherever a package manager or a bundler has put it. */
async function findLibsql(): Promise<string | undefined> {
  const { default: Database } = await import('libsql');
  return Object.values(createRequire(process.execPath).cache).find((file) => file?.exports === Database)?.filename;
}

function hasBuiltInSqlite(): boolean {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major >= 24 || (major === 22 && minor >= 16);
}

/**
 * SQLite blocks its thread, and only the end of its process stops a query, so it runs in processes. Under Electron,
 * `process.execPath` is the app, which may also refuse native add-ons. There it runs in threads, on Node's own SQLite.
 */
export async function chooseRunner(): Promise<StartRunner> {
  const isElectron = process.versions.electron !== undefined;
  let cause: unknown;
  const libsqlFile =
    isElectron && hasBuiltInSqlite()
      ? undefined
      : await findLibsql().catch((error: unknown) => {
          cause = error;
          return undefined;
        });
  if (!libsqlFile && !hasBuiltInSqlite()) {
    throw new Error('SQLite needs Node 22.16 or later, or the package libsql outside the bundle.', { cause });
  }
  const program = programText(libsqlFile);
  return (events) => (isElectron ? startThread(program, events) : startProcess(program, events));
}
