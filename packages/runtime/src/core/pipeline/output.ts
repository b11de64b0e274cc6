import type { CallToolResult } from '@modelcontextprotocol/server';
import type { App } from '../app.js';
import type { Call, DocumentOutcome, Next, Outcome, RunningCall } from '../call.js';
import { RawResult } from '../context.js';
import type { AgentDocument } from '../document.js';
import { ToolError } from '../errors.js';
import { refuseOversized } from '../render/limits.js';
import { toDocument } from '../render/to-document.js';
import { fromToolResult } from '../render/tool-result.js';
import { checkOutput } from '../schema/parse.js';
import { maskerOf, redactDocument } from '../secrets/call-secrets.js';
import { listed, sendsStructured } from '../tool.js';
import { type CallContext, Unanswered } from './call-context.js';
import { cutResult } from './cut-result.js';
import { errorWith } from './error-outcome.js';

/** The innermost stage: the action itself. */
export async function runAction({ runnable, input, journal, checkpoint, request, ctx }: RunningCall): Promise<unknown> {
  if (!runnable.action) {
    if (runnable.render && !runnable.output) return undefined;
    // An empty success would tell the model that the work was done.
    throw new ToolError(`${runnable.name} is not implemented yet: its document has no action.`);
  }
  // An action that has finished steps is made of steps, and each of them marks itself.
  if (checkpoint && Object.keys(journal.steps).length === 0) await (ctx as CallContext).checkpoint(true);
  const output = await runnable.action(input, ctx);
  if (!(output instanceof RawResult && ctx.app.sdk.isInputRequiredResult(output.result))) return output;
  if (!request) throw new TypeError('Stored work cannot return an input-required result. Use an `ask` step.');
  throw new Unanswered(output.result.inputRequests ?? {}, { state: output.result.requestState });
}

/** Checks the output that `act` gives, and makes the document of it. */
export function renderOutput(app: App, act: Next<RunningCall, unknown>): Next<RunningCall, Outcome> {
  return async (call) => {
    const { runnable, input, caller } = call;
    let output = await act(call);
    (call.ctx as CallContext).throwIfStopped();
    if (output instanceof RawResult) return rawOutcome(app, call, output);
    if (runnable.output) output = await checkOutput(runnable.output, output);
    const selected = call.select?.apply(output);
    if (selected) output = selected.output;
    if (selected?.note) call.notes = [...(call.notes ?? []), selected.note];
    call.output = output;
    const scope = { input, output, steps: call.journal.steps, env: app.env, caller, reply: call.reply };
    return documentOutcome(app, call, toDocument(runnable, scope));
  };
}

/** Every successful result is made here: without secrets, and within the limits. */
export function documentOutcome(app: App, call: Call, rendered: AgentDocument): DocumentOutcome {
  const { kind, runnable } = call;
  // Masking comes first, because half a secret would not be found.
  const masker = maskerOf(app, call);
  const document = redactDocument(rendered, masker);
  if (kind === 'tool') {
    const cut = cutResult(app, call, document, call.notes?.join('\n') ?? '', () => adviceOnLength(call));
    const notes = call.notes?.map((note) => ({
      content: { type: 'text' as const, text: masker.mask(note) },
      isNote: true,
    }));
    return { type: 'document', document: notes ? { ...cut, nodes: [...cut.nodes, ...notes] } : cut };
  }
  refuseOversized(document, `The ${kind} ${runnable.name}`, runnable.limits ?? app.limits);
  return { type: 'document', document };
}

/** How to get what was cut, in the tool's own terms. */
function adviceOnLength({ runnable, journal, select }: Call): string {
  if (journal.effects?.length) return 'The call itself succeeded, so do not repeat it.';
  const fields = Object.keys(listed(runnable.input).properties ?? {});
  const size = fields.find((name) => /limit$|per.?page|page.?size|max.?(results|items)|^(top|count|size)$/i.test(name));
  if (fields.length === 0 && !select) return 'The tool has no argument that asks for less.';
  const smaller = size ? `a lower \`${size}\` (a next page starts after what was left out)` : 'narrower arguments';
  return `Ask for less: ${smaller}${select ? ', or fewer fields by `select`' : ''}.`;
}

/** A raw result is held to the same rules as a rendered one. */
async function rawOutcome(app: App, call: Call, { result }: RawResult): Promise<Outcome> {
  // Through JSON, so that what JSON cannot hold fails here, and not in a transport or a store.
  const sent: CallToolResult = JSON.parse(JSON.stringify(result));
  const { output } = call.runnable;
  if (output && !sent.isError && (sent.structuredContent !== undefined || sendsStructured(call.runnable))) {
    sent.structuredContent = (await checkOutput(output, sent.structuredContent)) as CallToolResult['structuredContent'];
  }
  const { structuredContent: structured } = sent;
  sent.content ??= structured === undefined ? [] : [{ type: 'text', text: JSON.stringify(structured) }];
  if (!app.sdk.isCallToolResult(sent) || app.sdk.isInputRequiredResult(result))
    throw new TypeError('The raw result is not a tool result of MCP.');
  if (sent.isError) return errorWith(app, call, fromToolResult(sent), { reason: 'refused' });
  return documentOutcome(app, call, fromToolResult(sent));
}
