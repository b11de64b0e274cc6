import type { Place } from '../base/source.js';
import type { CheckedAction } from './action.js';
import type { PolicyModel } from './policy.js';
import type { JsonSchema, SchemaModel } from './schema.js';
import type { Seed } from './sql.js';
import type { Template } from './template.js';
import type { ViewModel } from './view.js';

/** The part of a tool that makes a result. Resource templates have one too. */
export interface RunnableModel {
  name: string;
  /** The document, or the operation in an OpenAPI file. */
  place: Place;
  description?: string;
  input: SchemaModel;
  output?: SchemaModel;
  action?: CheckedAction;
  body?: Template;
  progress?: Template;
  confirm?: Template;
  timeoutMs?: number;
}

/** Whether a call may put a question to the client. */
export function asks({ confirm, action }: Pick<RunnableModel, 'confirm' | 'action'>): boolean {
  return Boolean(confirm || action?.asks);
}

export interface ExampleModel {
  name: string;
  input: Record<string, unknown>;
  /** Stands in for the action's reply. For `steps`, it maps each step's id to its output. */
  given?: unknown;
  seed?: Seed;
  live?: boolean;
  /** Whom the call is made as. */
  caller?: Record<string, unknown>;
  expect?: { text?: string; error?: string; output?: unknown };
}

export interface ToolModel extends RunnableModel, PolicyModel {
  title?: string;
  annotations?: Record<string, unknown>;
  icons?: Record<string, unknown>[];
  meta?: Record<string, unknown>;
  /** Sends its output as `structuredContent` although it has a body. */
  structured?: true;
  view?: ViewModel;
  /** It has `visibility: app`. */
  appOnly?: true;
  /** The URIs and URI templates of the resources that a call changes. */
  updates?: string[];
  task?: { support: 'optional' | 'required'; ttlMs?: number; retries?: number; askFirst?: boolean };
  handoff?: { ackWithinMs?: number };
  /** Of a tool with `task`. It changes with the keys that decide what a call does. */
  revision?: string;
  examples: ExampleModel[];
  /** Reached through `catalog: search`, and not listed. */
  catalogued?: boolean;
  /** Its listing leaves something out, which `describe_operation` gives. */
  abridged?: boolean;
  /** The whole description, where the list has only its start. */
  details?: string;
  /** What an API file says of the reply. It is read only when asked for. */
  replyShape?(): JsonSchema | undefined;
}

/** An example as the runtime's tests take it. */
export function testExampleOf({ action }: Pick<ToolModel, 'action'>, example: ExampleModel): object {
  const { name, input, given, caller, seed, live, expect } = example;
  return { name, input, ...standInOf({ action }, given), caller, seed, live, expect };
}

export function standInOf({ action }: Pick<ToolModel, 'action'>, given: unknown): object {
  return action?.action.kind === 'steps' ? { givenSteps: given } : { given };
}
