import type { App } from '../../core/app.js';
import type { Call } from '../../core/call.js';
import { within } from '../../core/time.js';
import type { Tool } from '../../core/tool.js';
import { openSqlite } from '../../node/state/sqlite.js';
import { Engine } from '../tasks/engine/engine.js';
import { recordTaskEnd } from '../tasks/record-end.js';
import { sqliteMigrations, sqliteTaskStore } from '../tasks/stores/sqlite-store.js';
import { callerIdOf, readAuthority } from './authority.js';
import { editAuthority } from './edit-authority.js';
import { throwStateError } from './folder.js';
import { Runner } from './locks.js';
import { Recorder } from './recorder.js';
import { newId, newReceipt } from './tokens.js';

/** Handing off is often a client's last act. Hosts wait about two seconds for a server to end. */
const lastChanceMs = 1000;

/** Records handoffs and runs their actions, in this process. */
export class Dispatcher {
  readonly #folder: string;
  readonly #recorder: Recorder;
  readonly #engine: Engine;
  #runner: Runner | undefined;

  static async open(app: App, folder: string, tools: Tool[]): Promise<Dispatcher> {
    const observer = new Recorder(app, folder);
    // The work is never resumed, so its input and its steps' outputs need never reach the disk.
    const store = sqliteTaskStore(await openSqlite(':memory:', sqliteMigrations), { clock: app.platform.clock });
    return new Dispatcher(
      folder,
      observer,
      await Engine.start(app, { tools, store, observer, onEnd: (end) => recordTaskEnd(app, end) }),
    );
  }

  private constructor(folder: string, recorder: Recorder, engine: Engine) {
    this.#folder = folder;
    this.#recorder = recorder;
    this.#engine = engine;
  }

  /** Resolves to the id once the intent is on disk. If it rejects, the action does not run. */
  async dispatch(call: Call): Promise<string> {
    const { caller, headers, journal } = call;
    const tool = call.runnable as Tool;
    const { secret } = readAuthority(this.#folder) ?? (await editAuthority(this.#folder, (authority) => authority));
    const callerId = caller && callerIdOf(caller);
    const id = newId(secret, callerId);
    const receipt = newReceipt();
    const createdAt = Date.now();
    const ackWithinMs = tool.handoff?.ackWithinMs;
    await this.#recorder.intend(id, receipt, {
      tool: tool.name,
      caller: callerId,
      createdAt,
      ackBy: ackWithinMs === undefined ? undefined : createdAt + ackWithinMs,
      state: 'queued',
      ack: 'none',
      runner: this.#runnerId(),
    });
    try {
      await this.#engine.submit({ id, tool, arguments: call.arguments, caller, headers, receipt, journal, ttlMs: 0 });
    } catch (error) {
      void this.#recorder.withdraw(id);
      throw error;
    }
    return id;
  }

  drain(): Promise<void> {
    return this.#engine.drain();
  }

  /** What has not ended is `unknown` from here on. */
  async close(): Promise<void> {
    await within(lastChanceMs, this.drain());
    this.#recorder.stopRetrying();
    await this.#engine.close();
    this.#runner?.leave();
  }

  #runnerId(): string {
    try {
      if (!this.#runner?.visible) this.#runner = new Runner(this.#folder);
      return this.#runner.id;
    } catch (error) {
      return throwStateError(error);
    }
  }
}
