import type { InputRequests, ServerContext } from '@modelcontextprotocol/server';
import type { App } from '../app.js';
import type { Call, QuestionOutcome } from '../call.js';
import { type ActionContext, type Log, type PendingEffect, RawResult, type Reply } from '../context.js';
import { ToolError } from '../errors.js';
import { maskerOf } from '../secrets/call-secrets.js';
import type { Deadline } from './deadline.js';
import { beginEffect, noEffect } from './effects.js';
import { logOf } from './error-outcome.js';
import type { Progress } from './progress.js';
import { sdkContextOf } from './sdk-context.js';

/** Thrown to stop an attempt at requests that have no reply yet. */
export class Unanswered {
  readonly requests: InputRequests;
  readonly handler: QuestionOutcome['handler'];

  constructor(requests: InputRequests, handler?: QuestionOutcome['handler']) {
    this.requests = requests;
    this.handler = handler;
  }
}

/** Whether `next()` stopped at a question for the client. The call then goes on later, from its start, with the answer. */
export function isQuestion(thrown: unknown): boolean {
  return thrown instanceof Unanswered;
}

const ignoreProgress = (): void => {};
export const makeError: ActionContext['error'] = (message, { failsTask, notFound } = {}) =>
  new ToolError(message, { reason: notFound ? 'not-found' : 'refused', failsTask });
export const makeRaw: ActionContext['raw'] = (result) => new RawResult(result);

/** An action's `ctx`. A handler may take it apart (`{ progress, error }`) or copy it (`{ ...ctx }`). */
export class CallContext implements ActionContext {
  declare readonly signal: AbortSignal;
  declare readonly log: Log;
  declare readonly mcp: ServerContext | undefined;
  readonly env: ActionContext['env'];
  readonly state: ActionContext['state'];
  readonly caller: ActionContext['caller'];
  readonly headers: ActionContext['headers'];
  readonly receipt: ActionContext['receipt'];
  readonly progress: ActionContext['progress'];
  readonly error = makeError;
  readonly raw = makeRaw;
  readonly connection: ActionContext['connection'] = async (name) => {
    const open = this.#app.hooks.find(({ connection }) => connection)?.connection;
    if (!open) throw new TypeError('`ctx.connection` needs `connections` in server.md.');
    const connection = await open(name, this);
    this.addSecret(connection.token);
    this.#call.connections = { ...this.#call.connections, [name]: connection };
    return connection;
  };
  readonly file: ActionContext['file'] = async (...args) => {
    const save = this.#app.hooks.find(({ file }) => file)?.file;
    if (!save) throw new TypeError('`ctx.file` needs `files: {}` in server.md.');
    return save(this, ...args);
  };
  readonly #app: App;
  readonly #call: Call;
  readonly #deadline: Deadline;
  #log: Log | undefined;
  #mcp: ServerContext | undefined;
  /** The id of the step that is running. */
  #step: string | undefined;

  /** Made on first use. They are the object's own, because a copy would lose getters of the class. */
  static readonly #lazy = {
    signal: ownGetter((ctx) => ctx.#deadline.signal),
    log: ownGetter((ctx) => (ctx.#log ??= logOf(ctx.#app, ctx.#call))),
    mcp: ownGetter((ctx) => (ctx.#mcp ??= sdkContextOf(ctx.#app, ctx.#call, ctx.#deadline))),
  };

  constructor(app: App, call: Call, deadline: Deadline, progress: Progress | undefined) {
    this.env = app.env;
    this.state = app.state;
    this.caller = call.caller;
    this.headers = call.headers;
    this.receipt = call.receipt;
    this.progress = progress ? progress.report.bind(progress) : ignoreProgress;
    this.#app = app;
    this.#call = call;
    this.#deadline = deadline;
    const { signal, log, mcp } = CallContext.#lazy;
    // One at a time takes half as long as `defineProperties`.
    Object.defineProperty(this, 'signal', signal);
    Object.defineProperty(this, 'log', log);
    Object.defineProperty(this, 'mcp', mcp);
  }

  get app(): App {
    return this.#app;
  }

  get call(): Call {
    return this.#call;
  }

  get remainingMs(): number {
    return this.#deadline.remainingMs;
  }

  get steps(): ActionContext['steps'] {
    return this.#call.journal.steps;
  }

  mask(text: string): string {
    return maskerOf(this.#app, this.#call).mask(text);
  }

  addSecret(secret: string): void {
    this.#call.secrets = [...(this.#call.secrets ?? []), secret];
  }

  withoutDeadline<Value>(waiting: Promise<Value>): Promise<Value> {
    return this.#deadline.pausedFor(waiting);
  }

  effect(what: string): PendingEffect {
    const { kind, runnable, journal } = this.#call;
    if (kind !== 'tool' || runnable.annotations?.readOnlyHint) return noEffect;
    return beginEffect(journal, this.#step === undefined ? what : `${what} (step \`${this.#step}\`)`);
  }

  async step<Output>(id: string, work: () => Output | Promise<Output>): Promise<Output> {
    const { journal } = this.#call;
    if (Object.hasOwn(journal.steps, id)) return journal.steps[id] as Output;
    this.throwIfStopped();
    if (!journal.acting) await this.checkpoint(true);
    this.#step = id;
    const output = await work();
    this.#step = undefined;
    this.throwIfStopped();
    // It ends the attempt, and is no JSON. If it asks for input, the step must run again to read the answer.
    if (output instanceof RawResult) return output;
    // JSON would drop an `undefined`, and the step would then run again.
    journal.steps = { ...journal.steps, [id]: output ?? null };
    await this.checkpoint(false);
    return output;
  }

  request(requests: InputRequests): Record<string, Reply> {
    const { answers } = this.#call.journal;
    const open = Object.entries(requests).filter(([id]) => !Object.hasOwn(answers, id));
    if (open.length > 0) throw new Unanswered(Object.fromEntries(open));
    return answers;
  }

  throwIfStopped(): void {
    this.#deadline.throwIfStopped();
  }

  /** Makes the journal durable, where the call has a store. */
  async checkpoint(acting: boolean): Promise<void> {
    const { journal, checkpoint } = this.#call;
    journal.acting = acting;
    journal.spentMs = this.#deadline.spentMs;
    await checkpoint?.(journal);
    this.throwIfStopped();
  }
}

function ownGetter(read: (ctx: CallContext) => unknown): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: CallContext): unknown {
      return read(this);
    },
  };
}
