import { type ActionScope, scopeOf } from '../../core/actions/scope.js';
import { fromBase64, sha256, toHex } from '../../core/bytes.js';
import type { ReplyScope } from '../../core/call.js';
import type { ActionContext } from '../../core/context.js';
import { ToolError } from '../../core/errors.js';
import { startOf } from '../../core/text.js';
import type { Action } from '../../core/tool.js';
import { isStream, type Outgoing, type Reply } from './exchange.js';
import { type ExpectedFields, expectedOutput } from './expected.js';
import { describeFailure, longestExplanation, StatusError } from './failure.js';
import { mediaTypeOf } from './media-types.js';
import { pagingNoteOf, type QueryArguments } from './next-page.js';
import type { Page, Paginator } from './paginate.js';
import { contentOf, headersOf, outputOf, textIn } from './reply.js';
import { type HttpRequest, sendSigned } from './request.js';
import type { SendOptions } from './send.js';

export type HttpScope<Input, Steps> = ActionScope<Input, Steps> & Pick<ActionContext, 'headers'>;

type ErrorScope<Input, Steps> = HttpScope<Input, Steps> & { reply: ReplyScope & { body: unknown } };

export interface HttpOptions<Input, Steps> extends Pick<SendOptions, 'retry'> {
  /** Which step this action is, from 1. Later steps rely on its output, so a part of a reply is none. */
  step?: number;
  expected?: ExpectedFields;
  /** The header that carries a key, which is the same for each attempt at one call. */
  idempotencyKey?: string;
  /** Messages by status, or by class such as `5xx`. */
  errors?: Record<string, (scope: ErrorScope<Input, Steps>) => string>;
  paginate?: Paginator;
  queryArguments?: QueryArguments;
}

/** In the form of a UUID, which some APIs insist on. */
async function keyOf({ call }: ActionContext, step = 0): Promise<string> {
  // A task that an earlier release stored has no id.
  call.journal.id ??= crypto.randomUUID();
  const hex = toHex(fromBase64(await sha256(`${call.journal.id} ${step}`)));
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function addNote({ call }: ActionContext, note: string): void {
  call.notes = [...(call.notes ?? []), note];
}

/** The start of a reply that did not end, up to its last whole line. Half of one document is no output. */
function partialOutput(reply: Reply, isWanted: boolean, ctx: ActionContext): string {
  const text = textIn(reply);
  const fact = `The API's reply had not ended ${reply.stopped}.`;
  if (text === undefined) throw new ToolError(fact);
  if (!isWanted || !(isStream(reply.headers, reply.data) || mediaTypeOf(reply.headers) === 'text/plain')) {
    throw new ToolError(`${fact} This partial text had arrived:\n${startOf(ctx.mask(text), longestExplanation)}`);
  }
  addNote(ctx, `[Partial: ${fact} This is what had arrived.]`);
  return text.slice(0, text.lastIndexOf('\n') + 1) || text;
}

/** An action that sends a request, and whose output is the reply. */
export function http<Input, Output, Steps = unknown>(
  describe: (scope: HttpScope<Input, Steps>) => HttpRequest,
  { step, expected, retry, idempotencyKey, errors, paginate, queryArguments }: HttpOptions<Input, Steps> = {},
): Action<Input, Output> {
  return async (input, ctx) => {
    const scope = { ...scopeOf<Input, Steps>(input, ctx), headers: ctx.headers };
    const request = describe(scope);
    if (idempotencyKey) request.headers = { ...request.headers, [idempotencyKey]: await keyOf(ctx, step) };
    const options: SendOptions = { retry, hasKey: Boolean(idempotencyKey), effect: (what) => ctx.effect(what) };

    function failure(outgoing: Outgoing, reply: Reply): ToolError {
      const { status } = reply;
      const message = errors?.[status] ?? errors?.[`${Math.floor(status / 100)}xx`];
      const text = message
        ? message({ ...scope, reply: { status, headers: headersOf(reply), body: contentOf(reply) } })
        : describeFailure(outgoing, reply, (text) => ctx.mask(text));
      return new StatusError(text, reply);
    }

    async function get(page?: URL): Promise<Page> {
      const [outgoing, reply] = await sendSigned(request, ctx, options, page);
      if (reply.status >= 400) throw failure(outgoing, reply);
      const output = reply.stopped
        ? partialOutput(reply, !step && !paginate && ctx.call.kind === 'tool', ctx)
        : outputOf(outgoing, reply, Boolean(step || ctx.call.runnable.render));
      return { request: outgoing, reply, output };
    }

    const first = await get();
    if (expected) first.output = expectedOutput(first, expected, ctx);
    const { reply, output, note } = paginate
      ? await paginate(first, { get, queryArguments, ctx })
      : { ...first, note: step ? undefined : pagingNoteOf(first.request.url, first.reply, queryArguments) };
    if (note) addNote(ctx, note);
    if (!step) ctx.call.reply = { status: reply.status, headers: headersOf(reply) };
    return output as Output;
  };
}
