import type { Icon, StandardSchemaV1, ToolAnnotations } from '@modelcontextprotocol/server';
import type { Limits } from './app.js';
import type { Call, Origin, ReplyScope } from './call.js';
import type { ActionContext, Caller, Context, Env, RawResult } from './context.js';
import type { DocumentNode } from './document.js';

export type JsonSchema = { [keyword: string]: unknown };

/** Plain data, so that nothing is built for a tool until it is called. */
export interface Schema {
  /** The full rule, enforced on each call. */
  json: JsonSchema;
  /** What clients are shown, where hosts would refuse `json`. */
  listed?: JsonSchema;
  /**
   * Set on an output. Fields that the schema forbids, or all that it does not declare, are dropped instead of refused,
   * and so is a `null` in an optional field.
   */
  pruning?: 'forbidden' | 'undeclared';
  /** Paths of the arguments at which `null` has a meaning of its own, and so never counts as "left out". */
  keepNull?: string[][];
  /** Loads a Zod schema, which then validates in place of `json`. */
  load?: () => Promise<StandardSchemaV1>;
}

/** What a template can see. */
export interface Scope<Input = unknown, Output = unknown, Steps = unknown> {
  input: Input;
  output: Output;
  steps: Steps;
  env: Env;
  caller: Caller | undefined;
  /** Of an `http` action. An example that stands in for the reply has none. */
  reply?: ReplyScope;
}

export interface ProgressScope<Input = unknown> {
  input: Input;
  done: number;
  total: number | undefined;
}

/** The function that a `run:` file exports. */
export type Handler<Input, Output, State = unknown, Variables = Env> = (
  input: Input,
  ctx: Context<State, Variables>,
) => Output | RawResult | Promise<Output | RawResult>;

/** Any way to get a tool's output: a handler, a request, a command, a query or steps. */
export interface Action<Input = unknown, Output = unknown> {
  (input: Input, ctx: ActionContext): Output | RawResult | Promise<Output | RawResult>;
  /** The part of it that only asks, before anything is done. */
  opening?: Action<Input, unknown>;
}

export interface TaskSettings {
  support: 'optional' | 'required';
  ttlMs?: number;
  retries?: number;
  /** The first questions are put within the call, and the task is made once they are answered. */
  askFirst?: boolean;
}

export interface HandoffSettings {
  ackWithinMs?: number;
}

/** Who may use a tool, a prompt or a resource over HTTP. */
export interface Access {
  /** A caller needs one of them. To others it does not exist. */
  roles?: string[];
  /** A caller needs all of them. */
  scopes?: string[];
  /** Open without credentials. */
  public?: boolean;
}

/** A file of the project, loaded when it is first needed. */
export type Load<Exported> = () => Promise<{ default: Exported }>;

/** What a table or a chart uses of an output. */
export interface ShownRows {
  /** The path to the list of rows. */
  rows: string[];
  /** Default: all. */
  fields?: string[];
}

/** The rules around each call. */
export interface Policy extends Access {
  rate?: { calls: number; windowMs: number };
  cacheMs?: number;
  middleware?: Load<(call: never, next: never) => unknown>[];
}

/** What makes a result: of a tool, a prompt or a resource. */
export interface Runnable<Input = unknown, Output = unknown, Steps = unknown> extends Policy {
  name: string;
  input: Schema;
  output?: Schema;
  /** Sends the output as `structuredContent` beside the body. Without a body it is sent anyway. */
  structured?: boolean;
  annotations?: ToolAnnotations;
  timeoutMs?: number;
  /** Replaces the server's limits on its result. */
  limits?: Pick<Limits, 'resultText' | 'resultBytes'>;
  // Methods, so that a tool with exact types fits in a list of tools.
  action?(input: Input, ctx: ActionContext): ReturnType<Action<Input, Output>>;
  render?(scope: Scope<Input, Output, Steps>): string | DocumentNode[];
  progress?(scope: ProgressScope<Input>): string;
  confirm?(scope: Pick<Scope<Input>, 'input' | 'caller'>): string;
  /** Sends the call on to a tool, whose access, schema and question then apply. */
  delegate?(input: Input, origin: Origin): { tool: Tool; arguments: unknown } & Pick<Call, 'select'>;
}

export interface Tool<Input = unknown, Output = unknown, Steps = unknown> extends Runnable<Input, Output, Steps> {
  title?: string;
  description?: string;
  /** The whole description, where the list has only its start. */
  details?: string;
  icons?: Icon[];
  meta?: Record<string, unknown>;
  /** Views get its output, or only the part that `shows` names. `calls` are the tools of its row actions. */
  view?: { calls?: string[]; shows?: ShownRows[] };
  /** Listed only to clients that show views. */
  appOnly?: boolean;
  task?: TaskSettings;
  handoff?: HandoffSettings;
  /** Changes with the document, so that stored work never resumes under other steps. Set with `task` or `handoff`. */
  revision?: string;
}

/** What clients are shown of a schema. */
export function listed(schema: Schema): JsonSchema {
  return schema.listed ?? schema.json;
}

/** Several hosts show their model `structuredContent` alone when there is any, which would hide a body. */
export function sendsStructured({ output, render, structured }: Runnable): boolean {
  return output !== undefined && (structured === true || render === undefined);
}
