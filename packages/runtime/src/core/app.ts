import type { AuthInfo, Implementation, McpServer } from '@modelcontextprotocol/server';
import type { CallKind, CallRecord, Connection, Origin, RunningCall, Stage } from './call.js';
import type { ActionContext, Caller, Env, Log, ServiceConnection } from './context.js';
import type { HttpClientFactory } from './http-client.js';
import type { Platform } from './platform.js';
import type { HandedIn, Sdk } from './sdk.js';
import type { Counters, Tickets } from './stores.js';
import type { Access, Load, Tool } from './tool.js';

/** Not every SDK exports this type. */
export type McpServerOptions = NonNullable<ConstructorParameters<typeof McpServer>[1]>;

export interface EnvVariable {
  description?: string;
  default?: string;
  secret?: boolean;
  /** It is a setting of sign-in, so a server on stdio starts without it. */
  httpOnly?: boolean;
}

export interface Limits {
  /** Characters of text in one result; more is cut. */
  resultText: number;
  /** Bytes of structured output or media in one result; more is an error. */
  resultBytes: number;
  /** Bytes of one incoming message. */
  requestBytes: number;
  /** Bytes that an action reads from an API, a command or a database. */
  readBytes: number;
  /** Calls in flight per caller, over HTTP. */
  concurrency: number;
  /** Requests a second per caller, over HTTP. */
  rate: number;
  /** Stored tasks. */
  tasks: number;
  /** Bytes of stored tasks. */
  taskBytes: number;
  /** Tasks that one process runs at once. */
  taskConcurrency: number;
}

/** Everything that the documents say, as `generated/server.ts` exports it. */
export interface ServerDefinition<State = unknown, Tools = unknown, Variables = unknown> {
  /** Never set. It carries these types to `createHandler` and to `inkwire/testing`. */
  types?: { state: State; tools: Tools; env: Variables };
  /** The `runtimeVersion` that the code was generated for. */
  runtimeVersion?: number;
  sdk: HandedIn<Sdk>;
  info: Implementation;
  instructions?: string;
  env?: Record<string, EnvVariable>;
  limits?: Partial<Limits>;
  /** Lower-case names of the caller's HTTP headers that actions may see. */
  callerHeaders?: string[];
  /** Arguments that a client adds to every call, and that are dropped where a schema does not declare them. */
  ignoreArguments?: string[];
  /** Who may call over HTTP. With `'none'`, anyone on any host. Left out, anyone on this machine. */
  auth?: 'none' | Auth;
  /** Set where the SDK has its hooks. */
  openTelemetry?: boolean;
  /** Set where the server sends requests, so that others carry no code for proxies. */
  createHttpClient?: HttpClientFactory;
  setup?: { file: string; load: Load<(ctx: { env: never; log: Log }) => unknown> };
  tools: Tool[];
  features?: Feature[];
}

/** The way in over HTTP. */
export interface Auth {
  /** Variables that hold its keys, and so reach no handler and no child process. */
  withheld: string[];
  /** An exception refuses the start. */
  open(app: App, scopes: readonly string[]): Gate;
}

export interface Gate {
  /** The server's public URL, where the settings give it. */
  url?: string;
  /** Answers a request for the protected resource's metadata, where there is an issuer to name. */
  metadata(request: Request): Response | undefined;
  /** What the request's credentials prove, or the answer that refuses it. */
  admit(request: Request): AuthInfo | Response | undefined | Promise<AuthInfo | Response>;
  /** The answer for a caller who has `held`, and lacks some of `scopes`. */
  challenge(request: Request, scopes: string[], held?: readonly string[]): Response;
}

/** One running server: what all of its connections share. */
export interface App {
  readonly definition: ServerDefinition;
  readonly platform: Platform;
  readonly sdk: Sdk;
  /** The project's folder, which relative paths start from. */
  readonly root: string;
  readonly env: Env;
  readonly state: unknown;
  /** The whole environment, for the `MCP_*` settings. Never given to a handler. */
  readonly settings: Readonly<Record<string, string | undefined>>;
  readonly limits: Limits;
  readonly log: Log;
  /** The hooks of its features. */
  readonly hooks: readonly FeatureHooks[];
  /** Where its tools come from, in the order in which they are listed. */
  readonly sources: readonly ToolSource[];
  /** Throws if a variable that `server.md` declares has no value, and names each one. */
  checkEnv(transport?: Connection['transport']): void;
  /** Runs `setup` and starts the features, once. Rejects with the reason why the server must not start. */
  start(transport?: Connection['transport']): Promise<void>;
  /** Replaces each secret in `text`. */
  mask(text: string): string;
  /** Replaces the secrets in data, but for those so short that it could hold them by chance. */
  redact<Value>(value: Value): Value;
  /** Adds a secret that was learnt while running. */
  addSecret(secret: string): void;
  /** A value made on first use, once per key, and disposed of when the app closes. */
  shared<Value>(key: unknown, create: () => Value, dispose?: (value: Value) => unknown): Value;
  close(): Promise<void>;
}

/** Lists and finds tools: the documents', a catalog's, or another server's. The pipeline hides what roles forbid. */
export interface ToolSource {
  /** Every tool that a call can end in, listed or not, as far as that is known at the start. */
  readonly reachable: readonly Tool[];
  list(origin: Origin): readonly Tool[] | Promise<readonly Tool[]>;
  find(name: string, origin: Origin): Tool | undefined | Promise<Tool | undefined>;
}

/** Something that has rules of access. */
export type Guarded = Access & { name: string };

/** The prompts, or the resources, of a server. */
export interface ContentSource {
  readonly kind: Exclude<CallKind, 'tool'>;
  readonly all: readonly Guarded[];
  /** By a prompt's name, or by a URI or a URI template. */
  find(key: string): Guarded | undefined;
}

/** An HTTP endpoint beside `/mcp`, under the same checks and limits. */
export interface HttpRoute extends Access {
  method: string;
  /** A segment such as `:id` matches any text. */
  path: string;
  handle(request: Request, about: { caller: Caller | undefined; params: Record<string, string> }): Promise<Response>;
  /** Where to send a browser that has no credentials, in place of a 401. */
  signInUrl?(params: Record<string, string>): string | undefined;
}

/** Tells who is in a browser, which has none of its user's tokens. */
export interface BrowserSignIn {
  /** The server's public origin. Signing in works only there. */
  origin: string;
  /** Signs the person in, and lets `answer` serve the caller that they are. With no answer, they have no such `thing`. */
  serve(
    request: Request,
    thing: string,
    answer: (visitor: Pick<Caller, 'id' | 'roles'>) => Promise<Response | undefined>,
  ): Promise<Response>;
}

/** A part of the runtime that a project carries only if it uses it. */
export type Feature = (app: App) => FeatureHooks;

export interface FeatureHooks {
  tools?: ToolSource;
  content?: ContentSource;
  routes?: HttpRoute[];
  /** The outermost stage, which sees every outcome of a request, refusals too. */
  observe?: Stage;
  /** Hears once of the end of each call. */
  ended?(record: CallRecord): void;
  /** A stage that runs once a request, when access and arguments have been checked. */
  admission?: Stage;
  /** A stage that runs once an attempt, in a worker too, after `confirm`. */
  attempt?: Stage<RunningCall>;
  /** A stage around the action. It gives the output, which is then checked and rendered. */
  action?: Stage<RunningCall, unknown>;
  /** Inkwire's own variables that the feature cannot do without, for `--help`. */
  variables?: { name: string; when: string; description: string }[];
  /** Names the caller of a stdio connection. */
  stdioCaller?(): Caller | undefined;
  /** Nothing unless the server itself signs people in. */
  browserSignIn?(): BrowserSignIn | undefined;
  /** Options of a new SDK server. Capabilities and extensions of several features add up. */
  options?(connection: Connection): McpServerOptions;
  /** Runs on a new SDK server after its tools are registered. */
  install?(server: McpServer, connection: Connection): void;
  /** Hides secrets that are known by their form, in errors and logs. */
  mask?(text: string): string;
  /** What `ctx.connection` calls. */
  connection?(name: string, ctx: ActionContext): Promise<ServiceConnection>;
  /** What `ctx.file` calls. */
  file?(ctx: ActionContext, ...args: Parameters<ActionContext['file']>): ReturnType<ActionContext['file']>;
  /** Tickets that all replicas share. */
  tickets?(): Tickets | undefined;
  /** Counters that all replicas share. */
  counters?(): Counters | undefined;
  /** Runs before serving. An exception refuses the start, and its message is shown. */
  start?(transport: Connection['transport']): void | Promise<void>;
  /** Does stored work that is due, for a process that keeps no timers. Resolves to when there is next some. */
  runTasks?(takeForMs: number): Promise<number | undefined>;
  /** Whether the feature can take work, for the readiness check. If not, it logs why. */
  ready?(): Promise<boolean>;
  /** Takes no new work, and settles once the running work has ended. */
  drain?(): Promise<void>;
  close?(): Promise<void>;
  /** Runs once every feature has closed, so no more calls end, and while `state` is still open. */
  flush?(): Promise<void>;
  /** Subcommands of the built server. Each returns an exit code. */
  commands?: Record<string, (args: string[]) => Promise<number>>;
}
