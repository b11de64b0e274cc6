import type { EngineContext } from './context.js';
import { FairShare } from './fair-share.js';
import { retryOnStoreFault } from './retry.js';
import type { QueueFilter } from './store.js';
import { waitAtMost } from './system.js';
import type { StoredTask, Task, Work } from './task.js';
import { TaskRun } from './task-run.js';
import { queued } from './transitions.js';

/** How long a handle waits for the write that confirms its task. The task is accepted either way. */
const confirmWithinMs = 2_000;
/** How long a task that has no holder may stay unconfirmed. */
const unconfirmedForMs = 10 * 60_000;

/** Decides which tasks run in this process, and runs them. */
export class Scheduler {
  readonly #context: EngineContext;
  readonly #onActivity: () => void;
  readonly #share: FairShare;
  readonly #closing = new AbortController();
  readonly #runs = new Set<TaskRun>();
  readonly #runsByTask = new Map<string, TaskRun>();
  /** Runs, claims and writes that `idle` waits for. */
  readonly #underWay = new Set<Promise<unknown>>();
  /** Tasks that are stored as running under this process, though no run has them yet. */
  readonly #arriving = new Set<string>();
  /** Nothing while this process takes no work. */
  #filter: QueueFilter | undefined;
  #ownKinds: ReadonlySet<string> = new Set();
  /** How many places each owner holds, with runs and with tasks that skip the queue. */
  readonly #placesByOwner = new Map<string, number>();
  /** Places held for tasks whose write or claim is under way. */
  #reserved = 0;
  /** Queued work may exist, and new work must not overtake it. */
  #backlog = false;
  #claiming = false;
  #claimAgain = false;

  constructor(context: EngineContext, onActivity: () => void) {
    this.#context = context;
    this.#onActivity = onActivity;
    this.#share = new FairShare(context.store, context.app);
  }

  get runs(): ReadonlyMap<string, TaskRun> {
    return this.#runsByTask;
  }

  holds(id: string): boolean {
    return this.#runsByTask.has(id) || this.#arriving.has(id);
  }

  take(filter: QueueFilter | undefined): void {
    this.#filter = filter;
    this.#ownKinds = new Set(filter && [...filter.any, ...filter.own]);
  }

  /**
   * Stores a task as ready to run: a new one, which has no etag yet, or one that has its answers. With a place free
   * here, it skips the queue. Resolves to whether the write applied.
   */
  enqueue(task: Task, work: Work, input: string | undefined): Promise<boolean> {
    const hasPlace = this.#share.mayStart(task.owner, this.#placesByOwner.has(task.owner), this.#free());
    const runsHere = !this.#backlog && hasPlace && this.#ownKinds.has(task.kind) && this.#mayHold;
    this.#arriving.add(task.id);
    return this.#track(runsHere ? this.#startAtOnce(task, work, input) : this.#queue(task, work, input));
  }

  /** Fills the free places from the queue. */
  claim(): void {
    this.#claimAgain = true;
    if (this.#claiming || this.#free() <= 0 || !this.#mayHold) return;
    this.#claiming = true;
    const claiming = this.#claimWhileFree()
      .catch(this.#context.report)
      .finally(() => {
        this.#claiming = false;
      });
    void this.#track(claiming);
  }

  /** Settles once nothing is running here. */
  async idle(): Promise<void> {
    while (this.#underWay.size > 0) await Promise.allSettled(this.#underWay);
  }

  async close(): Promise<void> {
    this.take(undefined);
    this.#closing.abort();
    for (const run of this.#runs) run.interrupt();
    await this.idle();
  }

  /** The others would take a task for lost if they had given its process up, or had never heard of it. */
  get #mayHold(): boolean {
    return this.#context.membership.isCurrent;
  }

  #free(): number {
    return this.#filter ? this.#context.app.limits.taskConcurrency - this.#runs.size - this.#reserved : 0;
  }

  #countPlace({ owner }: Task, change: 1 | -1): void {
    const places = (this.#placesByOwner.get(owner) ?? 0) + change;
    if (places > 0) this.#placesByOwner.set(owner, places);
    else this.#placesByOwner.delete(owner);
  }

  /**
   * If the reply to a new task's write is lost, its client is told of a fault, and so the task must never run. It is
   * therefore stored unconfirmed, and a second write, made only after that reply, lets others run it.
   */
  #needsConfirming(task: Task): boolean {
    return task.etag === '' && !this.#context.store.failsCleanly;
  }

  async #startAtOnce(task: Task, work: Work, input: string | undefined): Promise<boolean> {
    const { store, writer, membership, system } = this.#context;
    const unconfirmed = this.#needsConfirming(task) || undefined;
    const ready = queued(task, work, store.now(), membership.self.id);
    const draft = writer.draft(task, work, { ...ready, state: 'running', note: { ...ready.note, unconfirmed } });
    this.#reserved += 1;
    this.#countPlace(task, 1);
    try {
      if (!(await writer.write(task.etag ? draft : { ...draft, input }))) return false;
    } finally {
      this.#reserved -= 1;
      this.#countPlace(task, -1);
      this.#arriving.delete(task.id);
    }
    const run = this.#start({ task: draft.task, body: draft.body ?? '', input }, false);
    if (unconfirmed) await waitAtMost(system, confirmWithinMs, run.confirmed);
    return true;
  }

  async #queue(task: Task, work: Work, input: string | undefined): Promise<boolean> {
    const { store, writer, membership, kinds, system, report } = this.#context;
    const holder = membership.isCurrent && kinds.here(task.kind) ? membership.self.id : '';
    const ready = queued(task, work, store.now(), holder);
    const held = { state: 'running', dueAt: store.now() + unconfirmedForMs, note: { unconfirmed: true } } as const;
    const needsConfirming = this.#needsConfirming(task);
    const draft = writer.draft(task, work, needsConfirming ? { ...ready, ...held } : ready);
    let applied = false;
    try {
      applied = await writer.write(task.etag ? draft : { ...draft, input });
    } finally {
      if (!applied || !needsConfirming) this.#arriving.delete(task.id);
    }
    if (!applied) return false;
    if (!needsConfirming) return this.#noteQueued(task);

    const confirmation = writer.draft(draft.task, work, { ...ready, work: undefined });
    // A signal of its own, because Node warns of a leak when many listen to one.
    const closing = AbortSignal.any([this.#closing.signal]);
    const confirming = retryOnStoreFault(this.#context, closing, () => writer.write(confirmation))
      .then(() => this.#noteQueued(task), report)
      .finally(() => this.#arriving.delete(task.id));
    await waitAtMost(system, confirmWithinMs, this.#track(confirming));
    return true;
  }

  #noteQueued({ kind }: Task): true {
    if (!this.#ownKinds.has(kind)) return true;
    this.#backlog = true;
    this.claim();
    return true;
  }

  async #claimWhileFree(): Promise<void> {
    const { store, system, capacity } = this.#context;
    while (this.#claimAgain) {
      // Tasks that end together free their places for one claim.
      await system.nextTurn();
      this.#claimAgain = false;
      if (!this.#filter || this.#free() <= 0) return;
      const waiting = await this.#share.waitingOwners(this.#filter);
      this.#backlog = waiting.length > 0 || (this.#backlog && this.#claimAgain);
      if (waiting.length === 0) continue;
      const overShare = await capacity.ownersOverShare();
      if (!this.#filter) return;
      const allotted = this.#share.allot(this.#free(), waiting, this.#placesByOwner);
      const places = [...allotted.values()].reduce((sum, count) => sum + count, 0);
      if (places <= 0) continue;
      this.#reserved += places;
      try {
        const claimed = await store.claim(this.#filter, allotted, system.randomId());
        for (const stored of claimed) this.#startClaimed(stored, overShare.has(stored.task.owner));
        this.#backlog = claimed.length === places || waiting.length > 1 || this.#claimAgain;
        this.#claimAgain ||= this.#backlog && claimed.length > 0;
      } finally {
        this.#reserved -= places;
      }
    }
  }

  #startClaimed(stored: StoredTask, isOverShare: boolean): void {
    const earlier = this.#runsByTask.get(stored.task.id);
    // This process was thought dead, and has claimed its own task. The run that has it already takes it back.
    if (earlier && stored.task.note.takenFrom) earlier.verify(stored.task.etag);
    else this.#start(stored, isOverShare);
  }

  #start(stored: StoredTask, isOverShare: boolean): TaskRun {
    const { id, etag } = stored.task;
    const run = new TaskRun(this.#context, stored);
    if (this.#closing.signal.aborted) run.interrupt();
    // An earlier run that is still here has lost the task, and may not know it yet.
    this.#runsByTask.get(id)?.verify(etag);
    this.#runsByTask.set(id, run);
    this.#runs.add(run);
    this.#countPlace(stored.task, 1);
    // The task's handle goes out before its first progress.
    const running = this.#context.system.nextTurn().then(async () => {
      await run.run(isOverShare);
      this.#runs.delete(run);
      this.#countPlace(stored.task, -1);
      if (this.#runsByTask.get(id) === run) this.#runsByTask.delete(id);
      if (this.#backlog) this.claim();
      this.#onActivity();
    });
    void this.#track(running);
    this.#onActivity();
    return run;
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): void => void this.#underWay.delete(work);
    this.#underWay.add(work);
    work.then(forget, forget);
    return work;
  }
}
