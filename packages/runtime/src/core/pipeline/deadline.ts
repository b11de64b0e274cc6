import type { Call } from '../call.js';
import { defaultTimeoutMs } from '../defaults.js';
import { ToolError } from '../errors.js';
import { longestTimerMs } from '../time.js';
import type { Tool } from '../tool.js';

/** Most calls end sooner than this, and never need a listener on their signal, which is slow to add. */
const armAfterMs = 1;

/** Stops one attempt at a call when its time is up, or when it is cancelled. */
export class Deadline {
  readonly #call: Call;
  readonly #onStop: (reason: ToolError) => void;
  #startedAt = performance.now();
  #spentBefore: number;
  /** Requests that the user has yet to answer. */
  #waits = 0;
  #controller: AbortController | undefined;
  #stopReason: ToolError | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #onAbort: (() => void) | undefined;
  #ended = false;

  /** `onStop` is called whether or not the action heeds its signal. */
  constructor(call: Call, onStop: (reason: ToolError) => void) {
    this.#call = call;
    this.#onStop = onStop;
    this.#spentBefore = call.journal.spentMs ?? 0;
    this.#timer = setTimeout(() => this.#arm(), armAfterMs);
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#call.signal.aborted) this.#cancel();
    if (this.#stopReason) this.#controller.abort(this.#stopReason);
    return this.#controller.signal;
  }

  /** Time that the call has taken, without the waits for the user. */
  get spentMs(): number {
    return this.#spentBefore + (this.#waits > 0 ? 0 : performance.now() - this.#startedAt);
  }

  get hasEnded(): boolean {
    return this.#ended;
  }

  get remainingMs(): number {
    return this.#limitMs - this.spentMs;
  }

  get #limitMs(): number {
    return this.#call.runnable.timeoutMs ?? defaultTimeoutMs(this.#call.runnable as Tool);
  }

  throwIfStopped(): void {
    if (this.#call.signal.aborted) this.#cancel();
    if (this.#stopReason) throw this.#stopReason;
  }

  /** Starts the timer, and listens for a cancel. */
  #arm(): void {
    if (this.#ended || this.#onAbort) return;
    clearTimeout(this.#timer);
    const { signal } = this.#call;
    this.#setTimer();
    // V8 puts a function literal that is assigned to a field in the old heap, and the whole call would stay with it.
    this.#onAbort = this.#cancel.bind(this);
    signal.addEventListener('abort', this.#onAbort);
    if (signal.aborted) this.#cancel();
  }

  /** Waits for the user, which does not count against the deadline. */
  async pausedFor<Value>(answer: Promise<Value>): Promise<Value> {
    this.#arm();
    clearTimeout(this.#timer);
    this.#spentBefore = this.spentMs;
    this.#waits++;
    try {
      return await answer;
    } finally {
      this.#startedAt = performance.now();
      if (--this.#waits === 0 && !this.#ended) this.#setTimer();
    }
  }

  end(): void {
    this.#ended = true;
    clearTimeout(this.#timer);
    if (this.#onAbort) this.#call.signal.removeEventListener('abort', this.#onAbort);
  }

  #setTimer(): void {
    const delayMs = Math.min(Math.max(Math.ceil(this.remainingMs), 1), longestTimerMs);
    this.#timer = setTimeout(() => this.#expire(), delayMs);
  }

  #expire(): void {
    this.#stop(
      new ToolError(`${this.#call.runnable.name} timed out: it did not finish within ${this.#limitMs / 1000} s.`),
    );
  }

  #cancel(): void {
    this.#stop(new ToolError('The call was cancelled.', { reason: 'cancelled' }));
  }

  #stop(reason: ToolError): void {
    if (this.#ended) return;
    this.#stopReason = reason;
    this.end();
    this.#onStop(reason);
    this.#controller?.abort(reason);
  }
}
