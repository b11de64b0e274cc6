import { day } from '../../core/duration.js';
import type { Usage } from '../../core/state/quota.js';
import type { Connection } from './connection.js';
import { type Ack, checksumOf, damage, type Entry, readVersions, type State, type Versions } from './ledger-format.js';
import { digestOf } from './tokens.js';

/** How long a handoff is kept after its end, its `ackWithin` or its ack, whichever comes last. */
const keepMs = 30 * day;
const forgetBatch = 1000;
/** About what a handoff takes up without its result, indexes included. */
export const entryBytes = 1000;

/** The changes that the ledger allows. Each fact moves one way, and an end or an ack is final. */
export class Transaction {
  readonly #ledger: Connection;
  readonly #stamp: string;
  /** Of handoffs. */
  count: number;
  changed = false;

  constructor(ledger: Connection, stamp: string, count: number) {
    this.#ledger = ledger;
    this.#stamp = stamp;
    this.count = count;
  }

  /** Of the pages that are in use. */
  get bytes(): number {
    const pragma = (name: string): number =>
      this.#ledger.all<Record<string, number>>(`PRAGMA ledger.${name}`)[0]?.[name] ?? 0;
    return (pragma('page_count') - pragma('freelist_count')) * pragma('page_size');
  }

  /** What one caller's handoffs take up. */
  usageOf(caller: string): Usage {
    const sql = `SELECT count(*) AS count, total(octet_length(result)) AS bytes
      FROM handoffs LEFT JOIN results USING (id) WHERE caller = ?`;
    const [{ count, bytes } = { count: 0, bytes: 0 }] = this.#ledger.all<Usage>(sql, caller);
    return { count, bytes: bytes + count * entryBytes };
  }

  add(id: string, receipt: string, entry: Entry): void {
    const sql = "INSERT INTO handoffs VALUES (?, ?, ?, NULL, NULL, '', '')";
    this.#ledger.run(sql, id, digestOf(receipt), entry.caller ?? null);
    this.count += 1;
    this.#save(id, { stamp: this.#stamp, entry }, entry);
  }

  /** False unless the handoff was queued, and so true at most once. */
  start(id: string): boolean {
    const versions = readVersions(this.#ledger, id);
    if (versions?.entry.state !== 'queued') return false;
    this.#save(id, versions, { ...versions.entry, state: 'running' });
    return true;
  }

  end(id: string, state: State, result?: string): void {
    const versions = readVersions(this.#ledger, id);
    if (!versions?.entry.runner) return;
    if (result !== undefined) this.#ledger.run('INSERT INTO results VALUES (?, ?)', id, result);
    this.#save(id, versions, { ...versions.entry, state, runner: undefined, resultDigest: result && digestOf(result) });
  }

  /** Nothing for a receipt that is no handoff's. */
  acknowledge(receipt: string): { id: string; ack: Ack; repeated: boolean } | undefined {
    const [id] = this.#ids('WHERE receipt_digest = ?', digestOf(receipt));
    const versions = id === undefined ? undefined : readVersions(this.#ledger, id);
    if (id === undefined || !versions) return undefined;
    const { entry } = versions;
    if (entry.ack !== 'none') return { id, ack: entry.ack, repeated: true };
    const ack = entry.ackBy !== undefined && Date.now() > entry.ackBy ? 'late' : 'acknowledged';
    this.#save(id, versions, { ...entry, ack });
    return { id, ack, repeated: false };
  }

  /** Ends the work of the processes that are gone, and forgets what has been kept for long enough. */
  tidy(isRunning: (runner: string) => boolean): void {
    const held = this.#ledger.all<{ runner: string }>('SELECT DISTINCT runner FROM handoffs WHERE runner IS NOT NULL');
    for (const { runner } of held.filter(({ runner }) => !isRunning(runner))) {
      for (const id of this.#ids('WHERE runner = ?', runner)) this.end(id, 'unknown');
    }
    for (const id of this.#ids(`WHERE keep_until <= ? LIMIT ${forgetBatch}`, Date.now())) this.forget(id);
  }

  forget(id: string): void {
    this.#ledger.run('DELETE FROM results WHERE id = ?', id);
    this.count -= this.#ledger.run('DELETE FROM handoffs WHERE id = ?', id);
    this.changed = true;
  }

  /** Throws for any damage that a reader could meet. */
  verifyAll(): void {
    for (const id of this.#ids('')) {
      const resultDigest = readVersions(this.#ledger, id)?.entry.resultDigest;
      const [row] = this.#ledger.all<{ result: string }>('SELECT result FROM results WHERE id = ?', id);
      if (resultDigest !== (row && digestOf(row.result))) throw damage();
    }
  }

  #ids(condition: string, ...values: (string | number)[]): string[] {
    return this.#ledger.all<{ id: string }>(`SELECT id FROM handoffs ${condition}`, ...values).map(({ id }) => id);
  }

  #save(id: string, old: Versions, entry: Entry): void {
    const before = old.stamp === this.#stamp ? old.before : old.entry;
    const versions = JSON.stringify({ stamp: this.#stamp, entry, before } satisfies Versions);
    const keepUntil = entry.runner ? null : Math.max(Date.now(), entry.ackBy ?? 0) + keepMs;
    const sql = 'UPDATE handoffs SET runner = ?, keep_until = ?, versions = ?, checksum = ? WHERE id = ?';
    this.#ledger.run(sql, entry.runner ?? null, keepUntil, versions, checksumOf(id, versions), id);
    this.changed = true;
  }
}
