import { loadDefault } from '../actions/run.js';
import type { App, EnvVariable, FeatureHooks, Limits, ServerDefinition, ToolSource } from '../app.js';
import { utf8 } from '../bytes.js';
import type { Caller, Env, Log } from '../context.js';
import { defaultLimits } from '../defaults.js';
import { ToolError } from '../errors.js';
import { createLog } from '../log.js';
import type { Platform } from '../platform.js';
import { checkGeneratedFor } from '../runtime-version.js';
import type { Sdk } from '../sdk.js';
import { Secrets } from '../secrets/secrets.js';
import { fixedSource } from '../sources.js';

const shortestStateKey = 32;

/** Variables that prove who someone is. No handler and no child process gets them. */
export function withheldNames({ auth }: ServerDefinition): string[] {
  return ['MCP_CALLER_KEY', 'MCP_STATE_KEY', ...(typeof auth === 'object' ? auth.withheld : [])];
}

/** A variable that only HTTP needs may be missing. Reading it then fails the call, and gives no empty value. */
function envOf(values: [string, string][], missing: [string, EnvVariable][]): Env {
  const env = Object.fromEntries(values);
  for (const [name] of missing.filter(([, { httpOnly }]) => httpOnly)) {
    Object.defineProperty(env, name, {
      get() {
        throw new ToolError(`The variable ${name} is not set.`);
      },
    });
  }
  return Object.freeze(env);
}

/** Reads no file and starts nothing. */
export function openApp(definition: ServerDefinition, platform: Platform, state?: unknown): RunningApp {
  return new RunningApp(definition, platform, state);
}

export class RunningApp implements App {
  readonly definition: ServerDefinition;
  readonly platform: Platform;
  readonly sdk: Sdk;
  readonly root: string;
  readonly settings: App['settings'];
  readonly env: Env;
  state: unknown;
  readonly limits: Limits;
  readonly log: Log;
  readonly hooks: readonly FeatureHooks[] = [];
  readonly sources: readonly ToolSource[];
  readonly #secrets: Secrets;
  readonly #missing: [string, EnvVariable][] = [];
  readonly #shared = new Map<unknown, unknown>();
  readonly #disposers: (() => unknown)[] = [];
  /** Nothing where an app has handed in its own state. */
  readonly #setup: ServerDefinition['setup'];
  #settingUp: Promise<void> | undefined;
  #starting: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(definition: ServerDefinition, platform: Platform, state: unknown) {
    const { root, variables: settings } = platform;
    checkGeneratedFor(definition.runtimeVersion, definition.sdk);
    this.sdk = definition.sdk as Sdk;
    this.platform = platform;
    this.definition = definition;
    this.state = state ?? {};
    this.#setup = state === undefined ? definition.setup : undefined;
    this.root = root;
    this.settings = settings;
    this.limits = { ...defaultLimits, ...definition.limits };

    const withheld = withheldNames(definition);
    const secrets = [...withheld, 'MCP_DATABASE_URL'].map((name) => settings[name] ?? '');
    const env: [string, string][] = [];
    for (const [name, variable] of Object.entries(definition.env ?? {})) {
      if (withheld.includes(name)) continue;
      // Hosts pass an empty string for a field that the user left blank.
      const value = (Object.hasOwn(settings, name) && settings[name]) || variable.default;
      if (value === undefined) this.#missing.push([name, variable]);
      else env.push([name, value]);
      if (value && variable.secret) secrets.push(value);
    }
    this.env = envOf(env, this.#missing);
    this.#secrets = new Secrets(secrets);
    this.log = createLog(platform, this.mask);
    this.hooks = definition.features?.map((feature) => feature(this)) ?? [];
    this.sources = [fixedSource(definition.tools), ...this.hooks.flatMap(({ tools }) => tools ?? [])];
  }

  readonly mask = (text: string): string =>
    this.hooks.reduce((masked, hooks) => hooks.mask?.(masked) ?? masked, this.#secrets.mask(text));

  redact<Value>(value: Value): Value {
    return this.#secrets.redact(value);
  }

  addSecret(secret: string): void {
    this.#secrets.add(secret);
  }

  checkEnv(transport: 'stdio' | 'http' = 'http'): void {
    const missing = this.#missing
      .filter(([, { httpOnly }]) => transport === 'http' || !httpOnly)
      .map(([name, { description }]) => (description ? `${name} (${description})` : name));
    if (missing.length > 0) {
      throw new Error(`Missing variables: ${missing.join(', ')}. Set them, or add them to .env in ${this.root}.`);
    }
    const stateKey = this.settings.MCP_STATE_KEY;
    if (stateKey && utf8(stateKey).length < shortestStateKey) {
      throw new Error(`MCP_STATE_KEY must have ${shortestStateKey} bytes or more. Try \`openssl rand -hex 32\`.`);
    }
  }

  shared<Value>(key: unknown, create: () => Value, dispose?: (value: Value) => unknown): Value {
    if (this.#shared.has(key)) return this.#shared.get(key) as Value;
    const value = create();
    this.#shared.set(key, value);
    if (dispose) this.#disposers.push(() => dispose(value));
    return value;
  }

  stdioCaller(): Caller | undefined {
    return this.hooks.map((hooks) => hooks.stdioCaller?.()).find(Boolean);
  }

  start(transport: 'stdio' | 'http' = 'http'): Promise<void> {
    this.#starting ??= (async () => {
      this.checkEnv(transport);
      await this.setUp();
      for (const hooks of this.hooks) await hooks.start?.(transport);
    })();
    return this.#starting;
  }

  /** Makes `state`, where the project has a `setup`. */
  setUp(): Promise<void> {
    const setup = this.#setup;
    this.#settingUp ??= (async () => {
      if (!setup) return;
      try {
        this.state = await (await loadDefault(this, setup.load))({ env: this.env as never, log: this.log });
      } catch (error) {
        this.log.error(`${setup.file} failed.`, { error });
        throw new Error(this.mask(`${setup.file} failed: ${error instanceof Error ? error.message : String(error)}`));
      }
    })();
    return this.#settingUp;
  }

  /**
   * With `MCP_RUN_TASKS=on-demand`: starts queued tasks for up to `takeForMs`, and settles once none is running.
   * Resolves to the time at which there is next something to do, if there is one.
   */
  async runTasks(takeForMs = 10_000): Promise<number | undefined> {
    return this.hooks.find((hooks) => hooks.runTasks)?.runTasks?.(takeForMs);
  }

  async ready(): Promise<boolean> {
    const answers = await Promise.allSettled(this.hooks.map(async (hooks) => hooks.ready?.() ?? true));
    return answers.every((answer) => answer.status === 'fulfilled' && answer.value);
  }

  drain(): Promise<void> {
    return this.#settle(this.hooks.map((hooks) => () => hooks.drain?.()));
  }

  close(): Promise<void> {
    this.#closing ??= (async () => {
      // Features first: their work may still be using the state, or a shared value.
      await this.#settle(this.hooks.map((hooks) => () => hooks.close?.()));
      await this.#settle(this.hooks.map((hooks) => () => hooks.flush?.()));
      const closeState = (): unknown => this.#setup && (this.state as { close?(): unknown } | undefined)?.close?.();
      await this.#settle([closeState, ...this.#disposers]);
    })();
    return this.#closing;
  }

  async #settle(jobs: (() => unknown)[]): Promise<void> {
    for (const outcome of await Promise.allSettled(jobs.map(async (job) => job()))) {
      if (outcome.status === 'rejected') this.log.error('A part did not stop cleanly.', { error: outcome.reason });
    }
  }
}
