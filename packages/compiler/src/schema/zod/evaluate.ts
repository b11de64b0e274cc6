import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { serialQueue } from '../../base/queue.js';
import { convertModule, type Loaded, type ModuleSource } from './convert.js';

const mostLoadMs = 30_000;
const idleMs = 500;

const workerSource = `
const { parentPort } = require('node:worker_threads');
const convertModule = ${convertModule};
process.on('unhandledRejection', () => {});
parentPort.on('message', (source) => parentPort.postMessage(convertModule(source)));`;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
const enqueue = serialQueue();

/** Runs a bundled module on another thread, where what it prints, starts or throws cannot reach the compiler. */
export function evaluate(source: ModuleSource): Promise<Loaded> {
  return enqueue(async () => {
    const isShared = worker !== undefined;
    const loaded = await ask(source);
    if (!isShared || !('failure' in loaded) || !worker) return loaded;
    // An earlier module may be to blame, through a package's state: Zod 4.0 refuses an `id` that it has seen.
    stop();
    return ask(source);
  });
}

async function ask(source: ModuleSource): Promise<Loaded> {
  clearTimeout(idle);
  worker ??= start();
  const ended = new AbortController();
  const deadline = setTimeout(() => ended.abort(`it ran for over ${mostLoadMs / 1000} seconds.`), mostLoadMs);
  const onExit = (): void => ended.abort('it ends the process.');
  const asked = worker.once('exit', onExit);
  try {
    asked.postMessage(source);
    const [loaded] = await once(asked, 'message', { signal: ended.signal });
    idle = setTimeout(stop, idleMs).unref();
    return loaded;
  } catch (error) {
    stop();
    return { failure: String(ended.signal.reason ?? error) };
  } finally {
    clearTimeout(deadline);
    asked.off('exit', onExit);
  }
}

function start(): Worker {
  const started = new Worker(workerSource, { eval: true, stdout: true, stderr: true, execArgv: [] });
  started.on('error', () => {});
  started.on('exit', () => {
    if (worker === started) worker = undefined;
  });
  started.unref();
  return started;
}

function stop(): void {
  void worker?.terminate();
  worker = undefined;
}
