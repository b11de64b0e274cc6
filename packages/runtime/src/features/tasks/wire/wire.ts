import { isVisible, lacksScope } from '../../../core/access.js';
import type { App, FeatureHooks } from '../../../core/app.js';
import type { Call, OpenRequest, Origin } from '../../../core/call.js';
import { showsDataAlone } from '../../../core/client-name.js';
import { ToolError } from '../../../core/errors.js';
import { offersOf } from '../../../core/pipeline/requests.js';
import { logFault, StateError } from '../../../core/state/state-error.js';
import type { Tool } from '../../../core/tool.js';
import type { Engine, Submission } from '../engine/engine.js';
import { TaskError, UnfitAnswer } from '../engine/errors.js';
import { toolNameOf } from '../engine/kinds.js';
import { hasEnded, type Task, type TaskState } from '../engine/task.js';

/** Tasks as one generation of the protocol has them. */
export type Wire = Required<Pick<FeatureHooks, 'options' | 'install' | 'admission'>>;

/** Runs `use` on the engine, which opens on first use. Whatever it throws is fit for the wire. */
export type WithEngine = <Result>(use: (engine: Engine) => Promise<Result>) => Promise<Result>;

export function withEngineOf(app: App, open: () => Promise<Engine>): WithEngine {
  const { ProtocolError, ProtocolErrorCode } = app.sdk;
  return async (use) => {
    try {
      return await use(await open());
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      if (error instanceof UnfitAnswer) throw new ProtocolError(ProtocolErrorCode.InvalidParams, error.message);
      if (!(error instanceof TaskError)) logFault(app.log, error);
      const explained = error instanceof TaskError || error instanceof StateError;
      throw new ProtocolError(ProtocolErrorCode.InternalError, explained ? error.message : 'Internal error');
    }
  };
}

/** Stores an admitted call as a task. A store's refusal, as when it is full, is an error of the call. */
export async function submit(app: App, withEngine: WithEngine, call: Call, more: Partial<Submission>): Promise<Task> {
  const { headers, caller, journal } = call;
  const request = call.request as OpenRequest;
  const offers = offersOf(app, request);
  if (showsDataAlone(request)) journal.showsDataAlone = true;
  const submission = {
    tool: call.runnable as Tool,
    arguments: call.arguments,
    headers,
    caller,
    journal,
    offers,
    ...more,
  };
  return withEngine((engine) => engine.submit(submission)).catch((error: Error) => {
    throw new ToolError(error.message);
  });
}

/** A caller who has lost a role or a scope since a task began no longer reads it, or answers its questions. */
export function mayAccess(tools: ReadonlyMap<string, Tool>, task: Task, origin: Origin): boolean {
  const tool = tools.get(toolNameOf(task));
  return !tool || (isVisible(tool, origin) && !lacksScope(tool, origin));
}

/** What both protocols say of a task, under the names of 2026-07-28. */
export type Summary = {
  taskId: string;
  status: (typeof statuses)[TaskState];
  statusMessage: string | undefined;
  createdAt: string;
  lastUpdatedAt: string;
  ttlMs: number;
  pollIntervalMs: number;
};

export function summarize(task: Task, now: number): Summary {
  const age = Math.max(0, now - task.createdAt);
  return {
    taskId: task.id,
    status: statuses[task.state],
    statusMessage: statusMessage(task),
    createdAt: new Date(task.createdAt).toISOString(),
    lastUpdatedAt: new Date(task.updatedAt).toISOString(),
    // Both count a ttl from the creation, and ours starts at the end.
    ttlMs: hasEnded(task) ? task.dueAt - task.createdAt : age + task.ttlMs,
    pollIntervalMs: Math.min(Math.max(Math.round(age / 4), 200), 5_000),
  };
}

const statuses = {
  queued: 'working',
  running: 'working',
  waiting: 'input_required',
  completed: 'completed',
  failed: 'failed',
  cancelled: 'cancelled',
} as const;

function statusMessage({ state, note }: Task): string | undefined {
  if (note.error !== undefined) return note.error;
  if (state === 'waiting') return 'Waiting for an answer.';
  if (state === 'cancelled') return 'The task was cancelled.';
  if (state !== 'running' || !note.progress) return undefined;
  const { message, progress, total } = note.progress;
  return message ?? (total === undefined ? `${progress} done` : `${progress} of ${total} done`);
}
