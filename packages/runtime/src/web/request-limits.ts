import type { JSONRPCRequest } from '@modelcontextprotocol/server';
import type { Limits } from '../core/app.js';
import { busy, outOfMemory } from './http/responses.js';
import { ConcurrencyLimiter } from './limits/concurrency-limiter.js';
import { MemoryBudget, type Reservation } from './limits/memory-budget.js';
import { RateLimiter } from './limits/rate-limiter.js';

/** A request's own objects, its SDK server, its headers and a short reply. */
const bytesPerRequest = 32 * 1024;

/** What one HTTP request asks to have done. */
export interface Work {
  /** How many replies it wants. */
  count: number;
  /** Set if it is one JSON-RPC request, and no batch. */
  single?: JSONRPCRequest;
}

/** Holds each client to its rate, its requests in flight and its share of memory. */
export class RequestLimits {
  readonly #limits: Limits;
  readonly #rate: RateLimiter;
  readonly #calls: ConcurrencyLimiter;
  /** Counted apart: a subscription is no work, and lasts as long as its client, so a drain does not wait for it. */
  readonly #subscriptions: ConcurrencyLimiter;
  readonly #memory: MemoryBudget;
  #draining = false;

  constructor(limits: Limits, memoryBytes: number) {
    this.#limits = limits;
    this.#rate = new RateLimiter(limits.rate);
    this.#calls = new ConcurrencyLimiter(limits.concurrency);
    this.#subscriptions = new ConcurrencyLimiter(limits.concurrency);
    this.#memory = new MemoryBudget(memoryBytes);
  }

  get isDraining(): boolean {
    return this.#draining;
  }

  /** Before the body is read: counts a request against the rate, and reserves the memory that any request takes. */
  reserve(quotaKey: string): Reservation | Response {
    if (!this.#rate.tryTake(quotaKey, 1)) return this.#tooFast();
    const memory = this.#memory.reserve(quotaKey);
    return memory.tryAdd(bytesPerRequest) ? memory : outOfMemory();
  }

  /** Counts the work as in flight. Gives the function that frees it and its memory, or a refusal. */
  acquire(quotaKey: string, { count, single }: Work, memory: Reservation): (() => void) | Response {
    if (this.#draining && count > 0) return busy(503, 'The server is shutting down.', single?.id);
    // `reserve` has counted the first.
    if (count > 1 && !this.#rate.tryTake(quotaKey, count - 1)) return this.#tooFast();
    if (count > 1 && !memory.tryAdd((count - 1) * bytesPerRequest)) return outOfMemory();
    const limiter = single?.method === 'subscriptions/listen' ? this.#subscriptions : this.#calls;
    if (!limiter.tryAcquire(quotaKey, count)) {
      return busy(429, `Too many requests at once: the limit is ${this.#limits.concurrency}.`, single?.id);
    }
    return () => {
      limiter.release(quotaKey, count);
      memory.release();
    };
  }

  /** Refuses new work, and settles once none is in flight. */
  drain(): Promise<void> {
    this.#draining = true;
    return this.#calls.idle();
  }

  #tooFast(): Response {
    return busy(429, `Too many requests: the limit is ${this.#limits.rate} a second.`);
  }
}
