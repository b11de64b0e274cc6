import type { App } from '../../../core/app.js';
import type { QueueFilter, TaskStore } from './store.js';

const ownersPerClaim = 256;

/** Shares a process's free places among the owners of queued tasks, so that one's backlog does not delay another. */
export class FairShare {
  readonly #store: TaskStore;
  readonly #keptPlaces: number;
  readonly #hasAuth: boolean;
  #lastServed = '';

  constructor(store: TaskStore, { limits: { taskConcurrency }, definition: { auth } }: App) {
    this.#store = store;
    this.#keptPlaces = taskConcurrency > 2 ? Math.ceil(taskConcurrency / 10) : 0;
    this.#hasAuth = auth !== undefined && auth !== 'none';
  }

  /**
   * A running task is never stopped for another, so the last tenth of the places is kept for owners who hold none.
   * Without `auth` all callers are one anonymous owner, and there is nobody to keep them for.
   */
  mayStart(owner: string, holdsAny: boolean, free: number): boolean {
    return free > (holdsAny && (owner !== '' || this.#hasAuth) ? this.#keptPlaces : 0);
  }

  /** The owners who are waiting, from the one after the last that was served. */
  async waitingOwners(filter: QueueFilter): Promise<string[]> {
    const last = this.#lastServed;
    const first = await this.#store.queuedOwners(filter, '', ownersPerClaim);
    const later = first.length < ownersPerClaim ? first : await this.#store.queuedOwners(filter, last, ownersPerClaim);
    return [...later.filter((owner) => owner > last), ...first.filter((owner) => owner <= last)];
  }

  /** Gives each place to the waiting owner who has the fewest. `running` has how many each holds already. */
  allot(places: number, waiting: string[], running: ReadonlyMap<string, number>): Map<string, number> {
    const held = new Map(waiting.map((owner) => [owner, running.get(owner) ?? 0]));
    const allotted = new Map<string, number>();
    for (let level = 0, left = places; left > 0 && held.size > 0; level++) {
      for (const [owner, count] of held) {
        if (count > level) continue;
        if (!this.mayStart(owner, level > 0, left)) {
          held.delete(owner);
          continue;
        }
        allotted.set(owner, (allotted.get(owner) ?? 0) + 1);
        this.#lastServed = owner;
        left -= 1;
      }
    }
    return allotted;
  }
}
