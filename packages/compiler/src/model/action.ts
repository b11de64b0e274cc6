import type { ExecAction } from './exec.js';
import type { HttpAction } from './http.js';
import type { MountedAction } from './mount.js';
import type { JsonSchema } from './schema.js';
import type { SqlAction } from './sql.js';
import type { StepsAction } from './steps.js';

export interface RunAction {
  kind: 'run';
  /** The handler's file, relative to the project's folder. */
  file: string;
  /** The file does not exist yet, and gets a stub. */
  missing: boolean;
}

export type ActionModel = RunAction | HttpAction | ExecAction | SqlAction | MountedAction | StepsAction;

/** An action, and what it proves about its tool. */
export interface CheckedAction {
  action: ActionModel;
  /** The shape of its output, where the kind of action fixes it. */
  output?: JsonSchema;
  /** The shape of `steps`. */
  steps?: JsonSchema;
  /** MCP annotations to fill in. */
  hints?: { readOnlyHint?: boolean; destructiveHint?: boolean; idempotentHint?: boolean; openWorldHint?: boolean };
  /** It puts a question to the user. */
  asks?: boolean;
}

/** The action itself or, for `steps`, the action of each step that has one. */
export function leafActions(action: ActionModel | undefined): ActionModel[] {
  if (action?.kind === 'steps') return action.steps.flatMap((step) => leafActions(step.action));
  return action ? [action] : [];
}
