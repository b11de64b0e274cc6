import type { CallToolResult } from '@modelcontextprotocol/server';
import type { App } from '../../../core/app.js';
import { day } from '../../../core/duration.js';
import type { Sealer } from '../../../core/seal.js';
import type { Tool } from '../../../core/tool.js';
import type { Capacity } from './capacity.js';
import type { Install, Kinds } from './kinds.js';
import type { Membership } from './membership.js';
import type { TaskStore } from './store.js';
import type { System } from './system.js';
import type { Watchers } from './watchers.js';
import type { Writer } from './writer.js';

/**
 * Makes an engine's work hidden, and hears what becomes of it. Hidden work runs once, in the process that accepted it:
 * it is never resumed, retried or handed to a worker, and it cannot ask. Each call is awaited before the engine records
 * the same fact.
 */
export interface Observer {
  /** The action is about to start. If this throws, it does not, and the work is cut off. */
  started(id: string): void | Promise<void>;
  /** The work has its result, which may be a tool error. */
  ended(id: string, result: CallToolResult): void | Promise<void>;
  /** The work will have no result. If this throws, it is called again. */
  cutOff(id: string): void | Promise<void>;
}

/** What the parts of one engine share. */
export interface EngineContext {
  app: App;
  system: System;
  store: TaskStore;
  writer: Writer;
  capacity: Capacity;
  membership: Membership;
  watchers: Watchers;
  sealer: Sealer;
  /** The tools that this process can run, by name. */
  tools: ReadonlyMap<string, Tool>;
  kinds: Kinds;
  install: Install | undefined;
  observer: Observer | undefined;
  startedAt: number;
  heartbeatMs: number;
  /** Logs a fault, but not the same one over and over. */
  report(error: unknown): void;
}

export function ttlOf(tool: Tool): number {
  return tool.task?.ttlMs ?? day;
}
