import { serialQueue } from '../base/queue.js';
import type { Engine } from './engines/engine.js';

/** PGlite takes seconds to start and holds much memory, so a watcher keeps it for a while after a query was edited. */
const idleMs = 120_000;

interface Entry {
  /** Of what the engine was opened on. */
  revision: string;
  engine: Promise<Engine>;
}

/** An engine that lists its tables once, and does one thing at a time, since compiles may overlap. */
function shared(engine: Engine): Engine {
  const inOrder = serialQueue();
  let tables: ReturnType<Engine['tables']> | undefined;
  return {
    describe: (...args) => inOrder(() => engine.describe(...args)),
    tables: () => (tables ??= inOrder(engine.tables)),
    close: () => inOrder(engine.close),
  };
}

const closeQuietly = ({ engine }: Entry): Promise<void> => engine.then((opened) => opened.close()).catch(() => {});

/** The engines that have been started, by the name of their database. */
export class OpenEngines {
  readonly #entries = new Map<string, Entry>();
  readonly #failed = new Set<string>();
  #idleTimer: NodeJS.Timeout | undefined;

  get(name: string, revision: string, open: () => Promise<Engine>): Promise<Engine> {
    clearTimeout(this.#idleTimer);
    const known = this.#entries.get(name);
    if (known?.revision === revision) return known.engine;
    if (known) closeQuietly(known);
    const engine = open().then(shared);
    engine.catch(() => this.#failed.add(name));
    this.#entries.set(name, { revision, engine });
    return engine;
  }

  async close(): Promise<void> {
    const entries = [...this.#entries.values()];
    this.#entries.clear();
    await Promise.all(entries.map(closeQuietly));
  }

  /** Keeps those that started for a compile that may follow. The others are tried again then. */
  closeWhenIdle(): void {
    for (const name of this.#failed) this.#entries.delete(name);
    this.#failed.clear();
    clearTimeout(this.#idleTimer);
    if (this.#entries.size > 0) this.#idleTimer = setTimeout(() => this.close(), idleMs).unref();
  }
}
