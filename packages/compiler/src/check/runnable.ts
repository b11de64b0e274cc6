import { keyPlace, optionalChild, type Sourced } from '../base/source.js';
import { isRecord } from '../base/values.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/suggest.js';
import type { CheckedAction } from '../model/action.js';
import type { JsonSchema, SchemaModel } from '../model/schema.js';
import type { Template, TemplateScope } from '../model/template.js';
import type { RunnableModel } from '../model/tool.js';
import type { Document } from '../read/document.js';
import { checkSchema, noInput, schemaShapes } from '../schema/check-schema.js';
import { asSchema, propertiesOf } from '../schema/json.js';
import { outlineOfFields } from '../schema/picoschema.js';
import { checkTemplate } from '../template/check-template.js';
import { actionShapes, checkAction } from './actions/action.js';
import { withExpectedFields } from './actions/expected-fields.js';
import { lowerHeaderNames, replyScope } from './actions/http-options.js';
import { declareColumns } from './actions/sql-types.js';
import { checkDuration, durationShape, longestTimerMs } from './duration.js';
import type { CheckContext } from './shared/context.js';
import { actionScope, callerScope, envScope } from './shared/env-scope.js';

/** The keys that tools and resource templates share, as `properties` of a front matter shape. */
export const runnableShapes: Record<string, JsonSchema> = {
  ...schemaShapes,
  ...actionShapes,
  timeout: { ...durationShape, description: 'How long a call may take, such as `30s`.' },
};

/** What holds where the document itself says nothing. */
export interface Preset {
  input?: SchemaModel;
  output?: SchemaModel;
  action?: CheckedAction;
  /** Part of the front matter was refused. Templates are then not blamed for what it might have declared. */
  isPartial?: boolean;
  /** A prompt's body may use `role`. */
  bodyKind?: 'body' | 'prompt';
}

const anything: JsonSchema = {};

/** Checks a document whose front matter was held to `runnableShapes`. Returns nothing if its schemas or action are faulty. */
export async function checkRunnable(...args: Parameters<typeof draftRunnable>): Promise<RunnableModel | undefined> {
  const { runnable, isWhole } = await draftRunnable(...args);
  return isWhole ? runnable : undefined;
}

/** Like `checkRunnable`, but gives the sound parts of a faulty document too, so that checking can go on. */
export async function draftRunnable(
  name: string,
  { file, frontMatter, body }: Document,
  context: CheckContext,
  preset: Preset = {},
): Promise<{ runnable: RunnableModel; isWhole: boolean }> {
  const declares = (...keys: string[]): boolean => keys.some((key) => (frontMatter.value[key] ?? null) !== null);
  const hasInput = declares('input', 'inputSchema');
  const hasOutput = declares('output', 'outputSchema');
  const hasAction = declares(...Object.keys(actionShapes));

  const undeclared = preset.isPartial ? undefined : (preset.input ?? noInput);
  const checkedInput = hasInput ? await checkSchema(frontMatter, 'input', context) : undeclared;
  const input = checkedInput ?? { json: anything };
  const output = hasOutput ? await checkSchema(frontMatter, 'output', context) : preset.output;
  const seen = { input: checkedInput ? (input.parsed ?? input.json) : outlineOfFields(frontMatter.value.input) };
  const action = hasAction
    ? await checkAction(
        frontMatter,
        { ...seen, ...actionScope(context.env, Boolean(frontMatter.value.handoff)) },
        context,
      )
    : preset.action;
  if (hasAction && action?.output && output) checkOutputIsGiven(frontMatter, output, action.output, context.report);
  if (hasAction && action) declareColumns(action.action, output?.json);
  const isUnsure = preset.isPartial || (hasAction && !action) || (hasOutput && !output);

  const bodyScope: TemplateScope = { ...seen, caller: callerScope, env: envScope(context.env, { secrets: false }) };
  if (action || output || isUnsure)
    bodyScope.output =
      output?.parsed ??
      output?.json ??
      (isUnsure ? outlineOfFields(frontMatter.value.output) : action?.output) ??
      anything;
  if (action?.steps || isUnsure) bodyScope.steps = action?.steps ?? anything;
  if (action?.action.kind === 'http' || isUnsure) bodyScope.reply = replyScope();

  const line = (key: string, scope: TemplateScope): Template | undefined => {
    const text = optionalChild(frontMatter, key) as Sourced<string> | undefined;
    return text && checkTemplate(text, 'text', scope, context);
  };
  const timeout = optionalChild(frontMatter, 'timeout');
  const description = frontMatter.value.description as string | undefined;
  const rest = {
    // YAML's `|` and `>` leave a line end, but a pasted definition is listed exactly.
    description: declares('inputSchema') ? description : description?.trim(),
    body: body.value.trim() === '' ? undefined : checkTemplate(body, preset.bodyKind ?? 'body', bodyScope, context),
    progress: line('progress', { ...seen, done: { type: 'number' }, total: { type: 'number' } }),
    confirm: line('confirm', { ...seen, caller: callerScope }),
    timeoutMs: timeout && checkDuration(timeout, context.report, longestTimerMs),
  };
  lowerHeaderNames(rest.body);
  const runnable = { name, place: { file, keys: [] }, input, output, action, ...rest };
  if (action && rest.body) {
    const facts = { isReadOnly: Object(frontMatter.value.annotations).readOnlyHint === true, isDeclared: hasOutput };
    runnable.action = { ...action, action: withExpectedFields(action.action, rest.body, facts) };
  }
  return { runnable, isWhole: checkedInput !== undefined && !isUnsure };
}

/** Where the kind of action fixes its output, a required field that it lacks would fail every call. */
function checkOutputIsGiven(
  frontMatter: Document['frontMatter'],
  declared: SchemaModel,
  given: JsonSchema,
  report: Report,
): void {
  if (declared.zod || !isRecord(given.properties) || !Array.isArray(declared.json.required)) return;
  const fields = Object.keys(given.properties);
  const place = keyPlace(frontMatter.place, 'output' in frontMatter.value ? 'output' : 'outputSchema');
  for (const name of declared.json.required.filter((required) => !fields.includes(required))) {
    report(
      'output-never-given',
      place,
      `The output requires \`${name}\`, which this action never gives.`,
      suggest(name, fields),
    );
  }
  // A checked query fixes the fields of its rows too.
  const [wanted, row] = [declared.json, given].map((schema) => asSchema(asSchema(propertiesOf(schema).rows).items));
  if (wanted && row) checkOutputIsGiven(frontMatter, { json: wanted }, row, report);
}
