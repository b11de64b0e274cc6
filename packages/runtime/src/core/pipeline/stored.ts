import type { CallToolResult } from '@modelcontextprotocol/server';
import type { App } from '../app.js';
import type { Call, ErrorOutcome, QuestionOutcome } from '../call.js';
import { ToolError } from '../errors.js';
import { toToolResult, withNotesInData } from '../render/tool-result.js';
import { checkArguments } from './admission.js';
import { errorOutcome } from './error-outcome.js';
import { pipelineOf } from './pipeline.js';
import { cannotAsk, kindOf, type RequestMethod } from './requests.js';

/** A call of a tool that was admitted earlier, perhaps by another process. */
export type StoredCall = Omit<Call, 'kind' | 'input' | 'request'>;

export type StoredOutcome =
  QuestionOutcome | ({ type: 'result'; result: CallToolResult } & Pick<Partial<ErrorOutcome>, 'reason' | 'failsTask'>);

/** Makes one attempt at a task or a handoff. `offers` are the kinds of request that its client answers. */
export async function runStored(
  app: App,
  stored: StoredCall,
  offers: readonly RequestMethod[],
): Promise<StoredOutcome> {
  const call: Call = { ...stored, kind: 'tool', input: undefined };
  let outcome = await checkArguments(app, call).then(
    () => pipelineOf(app).run(call),
    (error: unknown) => errorOutcome(app, call, error),
  );
  if (outcome.type === 'question') {
    const missing = Object.values(outcome.requests).find((asked) => !offers.includes(kindOf(asked)));
    if (!missing) return outcome;
    outcome = errorOutcome(app, call, new ToolError(cannotAsk(missing)));
  }
  if (outcome.type === 'task') throw new TypeError('Only admission makes a task.');
  const { reason, failsTask } = outcome as Partial<ErrorOutcome>;
  const whole = toToolResult(outcome);
  const result = call.journal.showsDataAlone ? withNotesInData(outcome.document, whole) : whole;
  return { type: 'result', result, reason, failsTask };
}
