import type { RunningApp } from '../../core/app/open-app.js';
import { createServer } from '../../mcp/server.js';
import { type Client, originOf } from '../http/exchange.js';
import { type Handshake, newProcessId, newSessionId, readSessionId } from './session-id.js';
import { LegacyTransport } from './transport.js';

const maxSessions = 5000;
/** An SDK server and its transport, before what the client declares and subscribes to. */
const bytesPerSession = 16 * 1024;
/** A usual `initialize` takes a tenth of this once parsed. */
const largeHandshakeBytes = 64 * 1024;
const idleMs = 4 * 3_600_000;
const sweepEveryMs = 60_000;

/** The sessions that count against one `quotaKey`. */
interface Share {
  sessions: Set<Session>;
  bytes: number;
}

interface Session {
  readonly transport: LegacyTransport;
  readonly owner: string | undefined;
  readonly share: Share;
  /** Settles once its server is connected. */
  ready: Promise<LegacyTransport>;
  bytes: number;
  usedAt: number;
}

/** The sessions of 2025-era clients, which cancelling and questions need. Their number and memory are bounded. */
export class Sessions {
  readonly #app: RunningApp;
  readonly #maxBytes: number;
  readonly #byId = new Map<string, Session>();
  readonly #shares = new Map<string, Share>();
  /** Restored sessions that their clients ended. One that this process issued has ended if it is not here any more. */
  readonly #deleted = new Set<string>();
  #processId: string | undefined;
  #bytes = 0;
  #sweptAt = 0;

  constructor(app: RunningApp, maxBytes: number) {
    this.#app = app;
    this.#maxBytes = maxBytes;
  }

  /** Whether a large `initialize` finds no room, and its client is the one who already holds the most. */
  isOverShare({ quotaKey }: Client, bytes: number): boolean {
    if (bytes <= largeHandshakeBytes) return false;
    this.#sweep();
    const share = this.#shares.get(quotaKey);
    return (
      share !== undefined && this.#bytes + bytesPerSession + bytes > this.#maxBytes && share === this.#largestShare()
    );
  }

  /** A session for an `initialize` that takes `bytes` once parsed. Nothing if there is no room. */
  async open(client: Client, handshake: Handshake, bytes: number): Promise<LegacyTransport | undefined> {
    // Not made at the start, when a Worker has no randomness yet.
    this.#processId ??= newProcessId();
    const id = await newSessionId(this.#processId, client.caller?.id, handshake);
    return this.#add(id, client, bytes)?.ready;
  }

  /** The caller's session, restored if another process issued it. Nothing if there is no room for that. */
  async find(id: string, client: Client): Promise<LegacyTransport | 'ended' | undefined> {
    this.#sweep();
    const owner = client.caller?.id;
    let session = this.#byId.get(id);
    if (!session) {
      const issued = await readSessionId(id, owner);
      if (!issued || issued.processId === this.#processId || this.#deleted.has(id)) return 'ended';
      session = this.#byId.get(id) ?? this.#add(id, client, 0, issued.handshake);
      if (!session) return undefined;
    }
    if (session.owner !== owner) return 'ended';
    session.usedAt = Date.now();
    return session.ready;
  }

  /** Ends a session for good. */
  async delete(id: string): Promise<void> {
    this.#deleted.add(id);
    for (const oldest of this.#deleted) {
      if (this.#deleted.size <= maxSessions) break;
      this.#deleted.delete(oldest);
    }
    await this.#byId.get(id)?.transport.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byId.values()].map(({ transport }) => transport.close()));
  }

  #add(id: string, client: Client, bytes: number, restored?: Handshake): Session | undefined {
    const { caller, quotaKey } = client;
    this.#sweep();
    if (this.#byId.size >= maxSessions && !this.#evict()) return undefined;
    if (!this.#makeRoom(bytesPerSession + bytes)) return undefined;

    const transport = new LegacyTransport({ sessionId: id });
    const share = this.#shares.get(quotaKey) ?? { sessions: new Set(), bytes: 0 };
    transport.onclose = () => {
      this.#charge(session, -session.bytes);
      this.#byId.delete(id);
      share.sessions.delete(session);
      if (share.sessions.size === 0) this.#shares.delete(quotaKey);
    };
    const reserve = (more: number): boolean => this.#makeRoom(more, session) && this.#charge(session, more);
    const server = createServer(this.#app, { era: 'legacy', ...originOf(client), reserve });
    const ready = server.connect(transport).then(async () => {
      if (restored) await transport.restore(restored);
      return transport;
    });
    const session: Session = { transport, owner: caller?.id, share, ready, bytes: 0, usedAt: Date.now() };
    this.#byId.set(id, session);
    this.#shares.set(quotaKey, share);
    share.sessions.add(session);
    this.#charge(session, bytesPerSession + bytes);
    return session;
  }

  /** False for a session that has ended. */
  #charge(session: Session, bytes: number): boolean {
    if (!session.share.sessions.has(session)) return false;
    session.bytes += bytes;
    session.share.bytes += bytes;
    this.#bytes += bytes;
    return true;
  }

  /** No session may take over a quarter of the room. */
  #makeRoom(bytes: number, growing?: Session): boolean {
    if ((growing?.bytes ?? 0) + bytes > this.#maxBytes / 4) return false;
    while (this.#bytes + bytes > this.#maxBytes) if (!this.#evict()) return false;
    return true;
  }

  /** Whoever holds the most gives up their least recently used session, so that no caller can push the others out. */
  #evict(): boolean {
    let stalest: Session | undefined;
    for (const session of this.#largestShare()?.sessions ?? []) {
      if (!session.transport.isBusy && (!stalest || session.usedAt < stalest.usedAt)) stalest = session;
    }
    void stalest?.transport.close();
    return stalest !== undefined;
  }

  #largestShare(): Share | undefined {
    let largest: Share | undefined;
    for (const share of this.#shares.values()) if (!largest || share.bytes > largest.bytes) largest = share;
    return largest;
  }

  /** Done in passing, since a timer would keep a serverless instance awake. */
  #sweep(): void {
    const now = Date.now();
    if (now < this.#sweptAt + sweepEveryMs) return;
    this.#sweptAt = now;
    for (const session of this.#byId.values()) {
      if (session.transport.isBusy || session.transport.isListening) session.usedAt = now;
      else if (session.usedAt + idleMs < now) void session.transport.close();
    }
  }
}
