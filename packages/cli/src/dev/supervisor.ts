import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Dist } from '../build/lay-out.js';
import { writeDist } from '../build/write-dist.js';
import { createBuildFolder } from './build-folder.js';
import { DevServer } from './dev-server.js';
import { isRequest, type Message, methods } from './messages.js';

/** How long an old server waits for the user to answer its question. */
const answerWithinMs = 10 * 60_000;
/** The next process waits this long, so that its start takes no CPU from a new server's first requests. */
const standbyAfterMs = 250;

interface Events {
  /** A process is about to run a build. */
  spawn: [DevServer];
  /** New requests go to this one from now on. */
  current: [DevServer];
}

/** Runs a project's servers: the current one, and older ones that still have work. */
export class Supervisor extends EventEmitter<Events> {
  /** Takes the place of dist/. A server reads its script once, so each build can replace the last. */
  readonly folder = createBuildFolder();
  readonly #http: boolean;
  readonly #all = new Set<DevServer>();
  /** Requests from a server to the client, by the id that the client was given. */
  readonly #serverRequests = new Map<unknown, { server: DevServer; id: Message['id'] }>();
  /** Calls that the client will send again with an answer, by their `requestState`. */
  readonly #paused = new Map<unknown, { server: DevServer; release(): void }>();
  #lastRequestId = 0;
  /** Builds share the folder, so they start one at a time. */
  #starting: Promise<unknown> = Promise.resolve();
  #current: DevServer | undefined;
  /** The process for the next build. Started ahead, it spares each edit the time that Node takes to start. */
  #standby: DevServer | undefined;
  #lastGood: Dist | undefined;
  #restart: Promise<boolean> | undefined;
  #closed = false;

  constructor(http: boolean) {
    super();
    this.#http = http;
    this.setMaxListeners(0);
  }

  /** Starts `dist`. Only if it starts does it take the place of the current one. */
  replace(dist: Dist): Promise<boolean> {
    return this.#queue(() => this.#start(dist));
  }

  /** Waits while there has been no good version. One that has crashed is started again. */
  async current(): Promise<DevServer> {
    while (!this.#current?.alive) {
      this.#restart ??= this.#queue(async () => this.#current?.alive || this.#start(this.#lastGood));
      const restarted = await this.#restart;
      this.#restart = undefined;
      if (!restarted && !this.#current?.alive) await EventEmitter.once(this, 'current');
    }
    return this.#current;
  }

  /** The servers that get a client's message. An answer to a server's request is `rewritten` to have the original id. */
  async route(message: Message): Promise<{ targets: DevServer[]; rewritten?: Message }> {
    const asked = message.method === undefined && this.#serverRequests.get(message.id);
    if (asked) {
      this.#serverRequests.delete(message.id);
      return { targets: [asked.server], rewritten: { ...message, id: asked.id } };
    }
    const paused = this.#paused.get(message.params?.requestState);
    if (paused?.server.alive) {
      // Released a moment later, when the resumed call keeps the process alive.
      setImmediate(paused.release);
      return { targets: [paused.server] };
    }
    const current = await this.current();
    const others = [...this.#all].filter((server) => server !== current);
    return { targets: message.method === methods.cancelled ? [current, ...others] : [current] };
  }

  /** A server's message as the client is to get it. Each server counts its own requests from 0, so ids are replaced. */
  fromServer(server: DevServer, message: Message): Message {
    const state = message.result?.requestState;
    if (typeof state === 'string') {
      const releaseServer = server.hold();
      const release = (): void => {
        this.#paused.delete(state);
        releaseServer();
      };
      this.#paused.set(state, { server, release });
      setTimeout(release, answerWithinMs).unref();
    }
    if (message.method === methods.cancelled) {
      const withdrawn = message.params?.requestId;
      const [requestId] = [...this.#serverRequests].find(([, by]) => by.server === server && by.id === withdrawn) ?? [];
      return this.#serverRequests.delete(requestId)
        ? { ...message, params: { ...message.params, requestId } }
        : message;
    }
    if (!isRequest(message)) return message;
    const id = `question-${++this.#lastRequestId}`;
    this.#serverRequests.set(id, { server, id: message.id });
    return { ...message, id };
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#all, this.#standby].map((server) => server?.close()));
    rmSync(this.folder, { recursive: true, force: true });
  }

  #queue(start: () => Promise<boolean>): Promise<boolean> {
    const started = this.#starting.then(start);
    this.#starting = started.catch(() => {});
    return started;
  }

  #standBy(): DevServer {
    if (!this.#standby?.alive) this.#standby = new DevServer(join(this.folder, 'server.js'), this.#http);
    return this.#standby;
  }

  async #start(dist: Dist | undefined): Promise<boolean> {
    if (!dist || this.#closed) return false;
    await writeDist(this.folder, dist);
    const next = this.#standBy();
    this.#standby = undefined;
    this.#all.add(next);
    void next.exited.then(() => this.#all.delete(next));
    this.emit('spawn', next);
    const started = await next.run();
    setTimeout(() => this.#closed || this.#standBy(), standbyAfterMs).unref();
    if (!started) return false;
    const previous = this.#current;
    [this.#current, this.#lastGood] = [next, dist];
    this.emit('current', next);
    previous?.retire();
    return true;
  }
}
