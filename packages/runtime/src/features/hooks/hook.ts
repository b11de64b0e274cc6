export const hookHosts = ['claude-code', 'codex', 'copilot', 'cursor', 'gemini'] as const;
export type HookHost = (typeof hookHosts)[number];

export type ToolKind = 'shell' | 'read' | 'write' | 'mcp' | 'other';

interface BaseEvent {
  host: HookHost;
  /** The folder that the agent is in. It can move, even for one call. */
  cwd: string;
  /** The folder that the session started in. */
  project: string;
  session?: string;
  /** All that the host sent, in its own format. */
  raw: Record<string, unknown>;
}

export interface ToolEvent extends BaseEvent {
  /** The host's own name for the tool. */
  tool: string;
  kind: ToolKind;
  /** The tool's arguments, under the host's own names. */
  input: Record<string, unknown>;
  /** The command line of a shell tool. Empty for any other. */
  command: string;
  /** The absolute paths that a tool of the kind `read` or `write` names, and the files that links among them lead to. */
  paths: string[];
}

export interface HookEvents {
  'session-start': BaseEvent;
  prompt: BaseEvent & { prompt: string };
  'before-tool': ToolEvent;
  'after-tool': ToolEvent & { output: string };
  /** `repeated`: a hook has already kept the agent from stopping in this turn. */
  stop: BaseEvent & { repeated: boolean };
}

export type HookEventName = keyof HookEvents;

interface Answers {
  /** Refuses the prompt, the call, or the end of the turn, with this reason. */
  deny: string;
  /** Has the host ask its user first, with this reason. */
  ask: string;
  /** Text for the model. */
  context: string;
  /** Arguments that replace those of the same names. */
  input: Record<string, unknown>;
}

export type AnswerKey = keyof Answers;
export type Answer = Partial<Answers>;

export const answersOn = {
  'session-start': ['context'],
  prompt: ['deny', 'context'],
  'before-tool': ['deny', 'ask', 'context', 'input'],
  'after-tool': ['context'],
  stop: ['deny'],
} as const satisfies Record<HookEventName, AnswerKey[]>;

type AnswerOn<On extends HookEventName> = {
  [Key in AnswerKey]?: Key extends (typeof answersOn)[On][number] ? Answers[Key] : never;
};

// biome-ignore lint/suspicious/noConfusingVoidType: a handler with no `return` has no opinion.
type Opinion<On extends HookEventName> = AnswerOn<On> | undefined | void;

export type HookHandler<On extends HookEventName> = (event: HookEvents[On]) => Opinion<On> | Promise<Opinion<On>>;

export interface Hook<On extends HookEventName = HookEventName> {
  name: string;
  on: On;
  /** Kinds and names of tools. Absent for every tool. */
  match?: string[];
  timeoutMs: number;
  /** The answer of a hook that has no handler. */
  context?: string;
  load?(): Promise<{ default: (event: never) => unknown }>;
}
