import type { AuthInfo, InputRequests, McpServer, ServerContext } from '@modelcontextprotocol/server';
import type { ActionContext, Caller, Reply, ServiceConnection, StoredFile } from './context.js';
import type { AgentDocument } from './document.js';
import type { ErrorReason, ToolErrorOptions } from './errors.js';
import type { Runnable, Tool } from './tool.js';

export type CallKind = 'tool' | 'prompt' | 'resource';

/** Whom one SDK server instance serves: a stdio client, an HTTP session, or an HTTP client with no session. */
export interface Connection {
  era: 'legacy' | 'modern';
  transport: 'stdio' | 'http';
  caller: Caller | undefined;
  /** On a server that wants credentials, the client has given none. */
  anonymous?: boolean;
  /** Over stdio, the owner is trying the server as `caller`, whose roles and scopes then count. */
  impersonated?: boolean;
  /** Names the caller of credentials that another program has verified. */
  identify?(authInfo: AuthInfo): Caller;
  /** What tells a client with no `caller` from others. */
  address?: string;
  /** Set when the instance serves single HTTP requests of this kind, so that nothing else needs registering. */
  request?: {
    method: string;
    /** The tool that is called, if it repeats arguments in headers. */
    mirroring?: Tool;
  };
}

/** Who is asking, as far as access goes. */
export type Origin = Pick<Connection, 'transport' | 'caller' | 'anonymous' | 'impersonated'>;

/** The request that a client is waiting on. */
export interface OpenRequest {
  mcp: ServerContext;
  server: McpServer;
  /** With this request's caller. */
  connection: Connection;
  /** A 2025-11-25 client has asked for a task. */
  task?: { ttl?: number };
}

/** A change outside this server that a call has made, or may have. */
export interface Effect {
  what: string;
  certain: boolean;
}

/** How a call's files reach its client. */
export interface FileDelivery {
  /** The client is on this machine. */
  isLocal: boolean;
  /** What a download's URL starts with. */
  base?: string;
  /** What tells a client with no `caller` from others. */
  address?: string;
}

/** What a call has done so far. It is JSON, so it can cross a question or a restart. */
export interface Journal {
  /** The call's id. */
  id?: string;
  startedAt?: number;
  /** The call has put a question. */
  asked?: boolean;
  steps: Record<string, unknown>;
  /** Each was checked against its question when it came. */
  answers: Record<string, Reply>;
  effects?: Effect[];
  /** A mounted server's open questions. To go on, it needs its `state`, or the request that is held open for it. */
  relayed?: { requests: InputRequests; round: number; state?: string; heldAs?: string };
  /** The files that it has made. */
  files?: StoredFile[];
  delivery?: FileDelivery;
  /** True from just before an action or a step starts until its output is recorded. */
  acting?: boolean;
  /** Time that earlier attempts took, which counts against the deadline. */
  spentMs?: number;
  /** The last progress that was sent. */
  progress?: number;
  /** Set if a task's host shows its model only `structuredContent`. */
  showsDataAlone?: boolean;
  /** Set if the result goes to a view. */
  view?: { hiddenTools?: string[] };
}

export interface ProgressUpdate {
  progress: number;
  total?: number;
  message?: string;
}

/** `reply` in a template. The names of its headers are in lower case. */
export interface ReplyScope {
  status: number;
  headers: Record<string, string>;
}

/** One use of a tool, a prompt or a resource. Stages fill it in as it passes them. */
export interface Call {
  readonly kind: CallKind;
  runnable: Runnable;
  /** As the client sent them: JSON, and so fit to store. */
  arguments: unknown;
  /** The arguments once they are checked, with defaults and Zod's transforms applied. */
  input: unknown;
  readonly caller: Caller | undefined;
  /** The caller's HTTP headers that `server.md` lists for passing on. */
  readonly headers: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
  journal: Journal;
  /** Stored work has none, because it outlives its request. */
  request?: OpenRequest;
  /** Gets updates already ordered and coalesced. Absent when nobody listens. */
  onProgress?: (update: ProgressUpdate) => void;
  /** Makes the journal durable. Awaited before each action or step starts, and after each step. */
  checkpoint?: (journal: Journal) => Promise<void>;
  /** In a handoff, the secret that the receiver presents. */
  receipt?: string;
  /** Secrets of this call alone, such as its caller's token for another service. */
  secrets?: string[];
  /** The connections that it has asked for, by name. */
  connections?: Record<string, ServiceConnection>;
  /** What the model must know beside the output, such as that more pages follow. Each is a block after the result. */
  notes?: string[];
  /** Set by an `http` action, for the body. */
  reply?: ReplyScope;
  /** What the body was rendered from: checked and pruned, but not yet masked. */
  output?: unknown;
  /** Narrows the checked output to the fields that the caller asked for. Set where a caller can ask. */
  select?: { hasFields: boolean; apply(output: unknown): { output: unknown; note?: string } };
}

/** A call whose action is about to run. */
export interface RunningCall extends Call {
  ctx: ActionContext;
}

export interface DocumentOutcome {
  type: 'document';
  document: AgentDocument;
}

/** The call goes on, from its start, once the replies are in its journal under the same keys. */
export interface QuestionOutcome {
  type: 'question';
  requests: InputRequests;
  /** Set if a handler asked by itself. It reads the replies and its state from `ctx.mcp`, not from the journal. */
  handler?: { state: string | undefined };
  /** The call, sealed for the client to bring back. */
  sealed?: string;
  /** Makes `sealed` worthless. False if it has been used already. */
  withdraw?(): Promise<boolean>;
}

export interface TaskOutcome {
  type: 'task';
  /** What the client gets in place of a result. */
  handle: Record<string, unknown>;
}

export interface ErrorOutcome extends Pick<ToolErrorOptions, 'failsTask' | 'rpc'> {
  type: 'error';
  reason: ErrorReason;
  document: AgentDocument;
}

/** How the pipeline ends. An adapter puts it on the wire. */
export type Outcome = DocumentOutcome | QuestionOutcome | TaskOutcome | ErrorOutcome;

/** How a call ended. It holds no argument and no result. */
export interface CallRecord {
  id: string;
  kind: CallKind;
  name: string;
  caller: Caller | undefined;
  /** `abandoned`: its question was never answered. */
  outcome: 'ok' | ErrorReason | 'abandoned';
  /** From its first request to its end. */
  ms: number;
}

export type Next<Subject, Result> = (call: Subject) => Promise<Result>;

/** One part of the pipeline. It may pass the call on, end it, or change what comes back. */
export type Stage<Subject = Call, Result = Outcome> = (call: Subject, next: Next<Subject, Result>) => Promise<Result>;
