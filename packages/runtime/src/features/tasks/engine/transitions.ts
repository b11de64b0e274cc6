import type { CallToolResult } from '@modelcontextprotocol/server';
import type { CallRecord } from '../../../core/call.js';
import { describeEffects } from '../../../core/pipeline/effects.js';
import { startOf } from '../../../core/text.js';
import type { Task, Work } from './task.js';

type EndOutcome = CallRecord['outcome'];

/** What becomes of a task. Whatever is left out stays as it is. */
export interface Transition extends Partial<Pick<Task, 'kind' | 'state' | 'holder' | 'updatedAt' | 'dueAt' | 'note'>> {
  work?: Work;
  result?: CallToolResult;
  /** Set with an end that `onEnd` is to hear of. */
  outcome?: EndOutcome;
}

/** How long queued work waits before it counts as work that no process can run. */
const orphanGraceMs = 5_000;

/** Ends the round of crashes that a task causes by itself between two actions. */
const maxCrashes = 10;

export function queued({ note }: Task, work: Work, now: number, holder = ''): Transition {
  const { progress, takenFrom } = note;
  return { state: 'queued', holder, updatedAt: now, dueAt: now + orphanGraceMs, note: { progress, takenFrom }, work };
}

function ended(task: Task, state: Task['state'], now: number, error?: string): Transition {
  return { state, holder: '', updatedAt: now, dueAt: now + task.ttlMs, note: { progress: task.note.progress, error } };
}

/** The start of a tool error. */
export function errorTextOf(result: CallToolResult): string {
  const text = result.content?.find((block) => block.type === 'text')?.text;
  return startOf(text || 'The tool reported an error.', 200);
}

export function completed(task: Task, result: CallToolResult, now: number, outcome: EndOutcome = 'ok'): Transition {
  return { ...ended(task, 'completed', now, result.isError ? errorTextOf(result) : undefined), result, outcome };
}

export function failed(task: Task, message: string, now: number, outcome: EndOutcome = 'failed'): Transition {
  return { ...ended(task, 'failed', now, message), outcome };
}

/** Fails a task from outside its action, and says what its steps have already done. */
export function stopped(
  task: Task,
  work: Work,
  message: string,
  now: number,
  outcome: EndOutcome = 'failed',
): Transition {
  return failed(task, [message, describeEffects(work.journal)].filter(Boolean).join(' '), now, outcome);
}

export function cancelled(task: Task, work: Work, now: number): Transition {
  const effects = describeEffects(work.journal);
  return { ...ended(task, 'cancelled', now, effects && `The task was cancelled. ${effects}`), outcome: 'cancelled' };
}

export function interrupted(task: Task, work: Work, now: number): Transition {
  const message = task.note.unconfirmed
    ? 'The task was interrupted before it began.'
    : 'The task was interrupted: the server stopped while it ran. It may have had an effect.';
  return stopped(task, work, message, now);
}

/** Work that lost its process goes on from its journal. An action in mid-run starts again only under `retries`. */
export function resumed(task: Task, work: Work, now: number): Transition | undefined {
  const { acting, ...journal } = work.journal;
  const mayGoOn = acting ? work.retriesLeft > 0 : work.crashes < maxCrashes + work.retriesLeft;
  if (!mayGoOn || task.note.unconfirmed) return undefined;
  return queued(task, { ...work, journal, retriesLeft: work.retriesLeft - (acting ? 1 : 0) }, now);
}
