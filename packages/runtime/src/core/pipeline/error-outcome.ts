import type { App } from '../app.js';
import type { Call, ErrorOutcome } from '../call.js';
import type { Log } from '../context.js';
import { type AgentDocument, textDocument } from '../document.js';
import { ToolError, type ToolErrorOptions } from '../errors.js';
import { createLog } from '../log.js';
import { maskDocument, maskerOf } from '../secrets/call-secrets.js';
import { cutResult } from './cut-result.js';
import { describeEffects } from './effects.js';

/** A log whose lines name the call, and hold none of its secrets. */
export function logOf(app: App, call: Call): Log {
  const fixed = { [call.kind]: call.runnable.name, caller: call.caller?.id };
  return createLog(app.platform, (text) => maskerOf(app, call).mask(text), fixed);
}

/** The outcome of an exception. Only a `ToolError` shows its text: any other goes to the log alone. */
export function errorOutcome(app: App, call: Call, error: unknown): ErrorOutcome {
  if (error instanceof ToolError) return errorWith(app, call, textDocument(error.message), error.options);
  const reference = Math.random().toString(36).slice(2, 10);
  logOf(app, call).error('The call failed.', { reference, error });
  const failed = call.journal.effects?.length ? 'The call could not be finished' : 'The call failed';
  return errorWith(app, call, textDocument(`${failed}. The server's log has the cause, under reference ${reference}.`));
}

/** Every error is made here: without secrets, within the limits, and with what has already happened. */
export function errorWith(
  app: App,
  call: Call,
  said: AgentDocument,
  { reason = 'failed', advice, failsTask, rpc }: ToolErrorOptions = {},
): ErrorOutcome {
  const masker = maskerOf(app, call);
  const effects = describeEffects(call.journal);
  const ending = effects ? `\n\n${effects}` : advice && ` ${advice}`;
  // Masking comes first, because half a secret would not be found.
  const document = cutResult(app, call, maskDocument(said, masker), ending ?? '');
  return { type: 'error', reason, failsTask, rpc, document: ending ? append(document, masker.mask(ending)) : document };
}

function append(document: AgentDocument, ending: string): AgentDocument {
  const nodes = [...document.nodes];
  const last = nodes.at(-1)?.content;
  if (last?.type === 'text') nodes[nodes.length - 1] = { content: { ...last, text: last.text + ending } };
  else nodes.push({ content: { type: 'text', text: ending.trim() } });
  return { ...document, nodes };
}
