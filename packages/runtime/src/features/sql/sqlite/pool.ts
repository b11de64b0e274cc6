import { availableParallelism } from 'node:os';
import type { Table } from '../driver.js';
import type { Job, Reply } from './program.js';
import type { Runner, StartRunner } from './runner.js';

const mostRunners = 8;
/** Another runner is started when none has finished for this long, or when reads queue this long beside a free core. */
const growAfterMs = 100;
const idleMs = 60_000;
/** A trip to a runner takes longer than a quick read, so reads that wait go together: as many as take this long. */
const batchMs = 2;
const largestBatch = 32;
/** A batch that takes this long has a slow read in it. */
const batchTimeoutMs = 100;
/** After a slow read has held others up, each goes alone for this long. */
const unbatchedMs = 60_000;

interface Request {
  job: Job;
  signal: AbortSignal;
  onRows?(batch: Table): Promise<void>;
  resolve(reply: Reply): void;
  reject(reason: unknown): void;
}

/** What a runner is working on: one write, one export, or reads. */
interface Batch {
  requests: Request[];
  sentAt: number;
  /** Set where there are several requests. */
  timeout?: NodeJS.Timeout;
}

/** Hands jobs to runners, which it starts as they are needed and ends to cancel a query. */
export class SqlitePool {
  readonly #startRunner: StartRunner;
  readonly #runners = new Map<Runner, Batch | undefined>();
  /** No `Set`: the tables that one outgrows keep finished requests alive until a full collection. */
  #waiting: Request[] = [];
  #batchSize = 1;
  #unbatchedUntil = 0;
  #growTimer: NodeJS.Timeout | undefined;
  readonly #idleTimer = setTimeout(() => this.#closeIdle(), idleMs).unref();
  readonly #cores = availableParallelism();

  constructor(startRunner: StartRunner) {
    this.#startRunner = startRunner;
  }

  async run(job: Job, signal: AbortSignal, onRows?: Request['onRows']): Promise<Reply> {
    signal.throwIfAborted();
    let onAbort = (): void => {};
    try {
      return await new Promise((resolve, reject) => {
        const request = { job, signal, onRows, resolve, reject };
        onAbort = () => {
          this.#waiting = this.#waiting.filter((other) => other !== request);
          reject(signal.reason);
          // One of several is left to run: their batch ends soon, or times out.
          for (const [runner, batch] of this.#runners) {
            if (batch?.requests.length === 1 && batch.requests[0] === request) this.#abort(runner, signal.reason);
          }
        };
        signal.addEventListener('abort', onAbort);
        this.#waiting.push(request);
        if (this.#runners.size === 0) this.#dispatch();
        // The calls of one tick go together.
        else if (this.#waiting.length === 1) process.nextTick(() => this.#dispatch());
      });
    } finally {
      signal.removeEventListener('abort', onAbort);
    }
  }

  close(): void {
    const reason = new Error('The server is closing.');
    const running = [...this.#runners.values()].flatMap((batch) => batch?.requests ?? []);
    for (const request of [...this.#waiting, ...running]) request.reject(reason);
    this.#waiting = [];
    clearTimeout(this.#idleTimer);
    this.#closeIdle();
    for (const runner of this.#runners.keys()) this.#kill(runner);
  }

  #dispatch(): void {
    if (this.#runners.size === 0 && this.#waiting.length > 0) this.#start();
    for (const [runner, running] of this.#runners) {
      if (running || this.#waiting.length === 0) continue;
      const requests = this.#takeBatch();
      const timeout = requests.length > 1 ? setTimeout(() => this.#timeOut(runner), batchTimeoutMs) : undefined;
      this.#runners.set(runner, { requests, sentAt: performance.now(), timeout });
      runner.setBusy(true);
      runner.send(requests.map(({ job }) => job));
    }
    if (this.#waiting.length === 0) this.#stopGrowing();
    else if (this.#runners.size < mostRunners) {
      this.#growTimer ??= setTimeout(() => {
        this.#growTimer = undefined;
        if (this.#waiting.length > 0) this.#start();
        this.#dispatch();
      }, growAfterMs);
    }
  }

  #takeBatch(): Request[] {
    const next = this.#waiting.slice(0, this.#batchSize);
    const firstAlone = next.findIndex(({ job, onRows }) => job.write || onRows !== undefined);
    return this.#waiting.splice(0, Math.max(firstAlone < 0 ? next.length : firstAlone, 1));
  }

  #stopGrowing(): void {
    clearTimeout(this.#growTimer);
    this.#growTimer = undefined;
  }

  #start(): void {
    const runner: Runner = this.#startRunner({
      onReplies: (replies) => this.#receive(runner, replies),
      onExit: (reason) => this.#abort(runner, reason),
    });
    runner.setBusy(false);
    this.#batchSize = 1;
    this.#runners.set(runner, undefined);
  }

  #receive(runner: Runner, replies: Reply[]): void {
    const batch = this.#runners.get(runner);
    const [first] = replies;
    if (!batch) return;
    if (first && 'table' in first && first.hasMore) {
      batch.requests[0]?.onRows?.(first.table).then(
        () => this.#runners.has(runner) && runner.send('next'),
        (error: unknown) => this.#abort(runner, error),
      );
    } else this.#finish(runner, batch, replies);
  }

  #finish(runner: Runner, { requests, sentAt, timeout }: Batch, replies: Reply[]): void {
    clearTimeout(timeout);
    for (const [index, reply] of replies.entries()) requests[index]?.resolve(reply);
    this.#runners.set(runner, undefined);
    runner.setBusy(false);
    this.#idleTimer.refresh();

    const now = performance.now();
    const fitting = Math.floor((batchMs * requests.length) / (now - sentAt));
    this.#batchSize = now < this.#unbatchedUntil ? 1 : Math.min(fitting, largestBatch);
    if (this.#runners.size >= this.#cores) this.#stopGrowing();
    if (replies.some(keepsLock)) this.#abort(runner, undefined);
    else this.#dispatch();
  }

  /** After the server was busy, timers fire before the replies that came meanwhile are read. */
  #timeOut(runner: Runner): void {
    const batch = this.#runners.get(runner);
    setImmediate(() => {
      if (this.#runners.get(runner) === batch) this.#abort(runner, undefined);
    });
  }

  /** A lone request fails. Of several, nothing tells which one is at fault, so each runs again on its own. */
  #abort(runner: Runner, reason: unknown): void {
    const requests = this.#runners.get(runner)?.requests ?? [];
    this.#kill(runner);
    if (requests.length > 1) {
      this.#waiting = [...requests.filter(({ signal }) => !signal.aborted), ...this.#waiting];
      this.#unbatchedUntil = performance.now() + unbatchedMs;
      this.#start();
    } else requests[0]?.reject(reason);
    this.#dispatch();
  }

  #kill(runner: Runner): void {
    clearTimeout(this.#runners.get(runner)?.timeout);
    if (this.#runners.delete(runner)) runner.kill();
  }

  #closeIdle(): void {
    for (const [runner, running] of this.#runners) {
      if (!running && this.#runners.delete(runner)) runner.close();
    }
  }
}

/** A statement that was not read to its end keeps its lock. */
function keepsLock(reply: Reply): boolean {
  return 'code' in reply && (reply.code === 'too-large' || reply.code === 'not-text');
}
