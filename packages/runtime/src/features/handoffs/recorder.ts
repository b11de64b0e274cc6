import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { App } from '../../core/app.js';
import { ToolError } from '../../core/errors.js';
import { inBatches } from '../../core/state/batches.js';
import type { Refusal } from '../../core/state/quota.js';
import { logFault } from '../../core/state/state-error.js';
import type { Observer } from '../tasks/engine/context.js';
import type { Entry } from './ledger-format.js';
import { LedgerQuota } from './ledger-quota.js';
import { isRunning } from './ledger-reader.js';
import { writeLedger } from './ledger-writer.js';
import { reasons } from './report.js';
import { maskTokens } from './tokens.js';
import type { Transaction } from './transaction.js';

const retryMs = 1000;
const batchCount = 200;

const refusals: Record<Refusal, string> = {
  full: 'The ledger of handoffs is full. Try again when older ones have expired.',
  share: "This caller's share of the ledger of handoffs is full. Try again when their older ones have expired.",
};

interface Change {
  /** Returns `false` or a refusal if it did not apply. */
  apply(transaction: Transaction): unknown;
  /** Only a new handoff begins a ledger. */
  isNew: boolean;
}

/** Writes down what becomes of this process's handoffs. */
export class Recorder implements Observer {
  readonly #app: App;
  readonly #folder: string;
  readonly #quota: LedgerQuota;
  readonly #write = inBatches({
    gather: nextTurn,
    size: () => batchCount,
    commit: (batch: Change[]) => this.#commit(batch),
  });
  #retries = true;

  constructor(app: App, folder: string) {
    this.#app = app;
    this.#folder = folder;
    this.#quota = new LedgerQuota(app.limits);
  }

  /** A full ledger refuses new work, and drops nothing before its time. */
  async intend(id: string, receipt: string, entry: Entry): Promise<void> {
    const apply = (transaction: Transaction): Refusal | undefined => {
      const refusal = this.#quota.admit(entry.caller, transaction);
      if (!refusal) transaction.add(id, receipt, entry);
      return refusal;
    };
    const refusal = (await this.#write({ apply, isNew: true })) as Refusal | undefined;
    if (refusal) throw new ToolError(refusals[refusal]);
  }

  async started(id: string): Promise<void> {
    if (!(await this.#writeWithRetries((transaction) => transaction.start(id)))) {
      throw new Error('A handoff was not run, because the ledger no longer has it as queued.');
    }
  }

  async ended(id: string, result: CallToolResult): Promise<void> {
    const { resultBytes, resultText, taskBytes } = this.#app.limits;
    const whole = storable(result);
    // The most that the projector lets through, once JSON has escaped it. A raw result's `_meta` can be larger.
    const fits = Buffer.byteLength(whole) <= resultBytes + 6 * resultText + 1000;
    await this.#writeWithRetries((transaction) => {
      const kept = fits && transaction.bytes < 2 * taskBytes ? whole : tooLarge(result);
      transaction.end(id, result.isError ? 'failed' : 'completed', kept);
    });
  }

  async cutOff(id: string): Promise<void> {
    await this.#writeWithRetries((transaction) => transaction.end(id, 'unknown'));
  }

  /** For work that was not taken after all, and whose id nobody has been told. */
  async withdraw(id: string): Promise<void> {
    await this.#writeWithRetries((transaction) => transaction.forget(id));
  }

  /** From here on a change is tried once. */
  stopRetrying(): void {
    this.#retries = false;
  }

  /** Outlasts a full disk, or a ledger that is away for a while: a result in hand is not thrown away. */
  async #writeWithRetries(apply: Change['apply']): Promise<boolean> {
    for (let tries = 0; ; tries++) {
      try {
        return (await this.#write({ apply, isNew: false })) !== false;
      } catch (error) {
        if (tries === 0) logFault(this.#app.log, error);
        if (!this.#retries) return false;
        await sleep(retryMs);
      }
    }
  }

  async #commit(batch: Change[]): Promise<unknown[]> {
    const hasNew = batch.some(({ isNew }) => isNew);
    const applied = await writeLedger(this.#folder, hasNew, (transaction) => {
      if (hasNew) transaction.tidy((runner) => isRunning(this.#folder, runner));
      return batch.map(({ apply }) => apply(transaction));
    });
    if (typeof applied !== 'string') return applied;
    const remedy =
      applied === 'missing' ? '' : " It is in quarantine until the server's operator runs `handoff reset`.";
    throw new ToolError(reasons[applied] + remedy);
  }
}

function tooLarge({ isError }: CallToolResult): string {
  return JSON.stringify({ content: [{ type: 'text', text: 'The result was too large to keep.' }], isError });
}

/** JSON without the receipt, which an action may echo: in text, in its structured output or within bytes. */
function storable(result: CallToolResult): string {
  const maskBytes = (key: string, value: unknown): unknown => {
    if ((key !== 'data' && key !== 'blob') || typeof value !== 'string') return value;
    const bytes = Buffer.from(value, 'base64').toString('latin1');
    const masked = maskTokens(bytes);
    return masked === bytes ? value : Buffer.from(masked, 'latin1').toString('base64');
  };
  return maskTokens(JSON.stringify(result, maskBytes));
}
