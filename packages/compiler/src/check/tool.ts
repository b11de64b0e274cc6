import { posix } from 'node:path';
import { child, childPlace, keyPlace, optionalChild, type Sourced } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { nearest, Suggestion } from '../diagnostics/suggest.js';
import type { RunnableModel, ToolModel } from '../model/tool.js';
import type { Api } from '../openapi/load.js';
import type { Document } from '../read/document.js';
import { encodeTyped } from '../template/uri-template.js';
import { actionShapes } from './actions/action.js';
import { handlerBeside } from './actions/run.js';
import { checkDeferral } from './deferral.js';
import { checkExamples } from './examples.js';
import { warnOfHiddenOutput } from './hidden-output.js';
import { checkMirroredHeaders } from './mirrored-headers.js';
import type { Mounted } from './mounted-tools.js';
import { checkPolicy, refuseCacheOnWrite } from './policy.js';
import { revisionOf } from './revision.js';
import { draftRunnable } from './runnable.js';
import { fittingEntries } from './shape.js';
import type { CheckContext } from './shared/context.js';
import { checkToolName } from './tool-names.js';
import { type ToolSettings, toolShape } from './tool-shape.js';
import { checkView, metaWithView } from './views/check-view.js';

type Settings = Sourced<Partial<ToolSettings>>;

const hintNames = ['title', 'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

/** What a document may refine. `api` is absent if `server.md` names no API file. */
interface Imports {
  api?: Pick<Api, 'refine'>;
  mounted?: Mounted;
}

/** Checks one document of `tools/`. A faulty one gives its sound parts. */
export async function checkTool(
  nameOfPath: string,
  document: Document,
  imports: Imports,
  context: CheckContext,
): Promise<ToolModel> {
  const { report } = context;
  const settings = fittingEntries<ToolSettings>(document.frontMatter, toolShape, report);
  const { name = nameOfPath, title, icons, _meta: meta } = settings.value;
  const updates = settings.value.updates?.map(encodeTyped);
  checkToolName(name, childPlace(settings.place, 'name'), report);
  checkHintSpelling(settings, report);

  const { tool: mountedTool, ...own } = settings.value;
  const base = await refinedTool(settings, document, imports, report);
  const isPartial = !settings.isWhole || ((own.operation ?? mountedTool) !== undefined && !base);
  const preset = { input: base?.input, output: base?.output, action: base?.action, isPartial };
  const frontMatter = { ...settings, value: own };
  const { runnable, isWhole } = await draftRunnable(name, { ...document, frontMatter }, context, preset);
  const deferral = checkDeferral(settings, runnable.action?.asks === true, context);

  const examples = optionalChild(settings, 'examples');
  const tool: ToolModel = {
    ...base,
    ...withoutAbsent({ ...runnable, title, icons, meta, ...checkPolicy(settings, context), updates, ...deferral }),
    annotations: annotationsOf({ ...runnable.action?.hints, ...base?.annotations }, settings.value.annotations),
    examples: examples ? checkExamples(examples, runnable, isWhole, report) : [],
  };
  const structured = settings.value.structured ?? ('outputSchema' in settings.value || context.structured);
  if (structured && tool.body && tool.output) tool.structured = true;
  // A document that opens one operation to all is not also under the `roles` and `scopes` of the whole API.
  if (tool.public) Object.assign(tool, { roles: undefined, scopes: undefined });
  const view = optionalChild(settings, 'view');
  if (settings.value.visibility) tool.appOnly = true;
  if (view && isWhole) tool.view = await checkView(view, tool, context);
  if (tool.view || tool.appOnly) tool.meta = metaWithView(tool);
  // These need a listed tool: `call_operation` is an ordinary call and is not public, and hosts find views in the list.
  if (tool.task || tool.handoff || tool.public || tool.view || tool.appOnly) delete tool.catalogued;
  if (tool.task) tool.revision = revisionOf(settings.value, tool, context.middleware);
  // What was refused may have been the description or the action.
  if (!isWhole) return tool;
  checkMirroredHeaders(tool, report);
  if (tool.cacheMs && tool.action && !tool.annotations?.readOnlyHint) {
    refuseCacheOnWrite(settings, 'If it only reads, add `annotations: { readOnlyHint: true }`.', report);
  }
  if (!tool.description) {
    const remedy = 'Add `description:`. It is all that a model has to choose a tool by.';
    report('missing-description', tool.place, `\`${name}\` has no description.`, remedy);
  }
  if (!tool.action) warnOfNoAction(tool, document, context);
  warnOfHiddenOutput(tool, document, context);
  return tool;
}

function withoutAbsent<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

/** The operation, or the mounted tool, that the document refines. */
async function refinedTool(
  settings: Settings,
  { body }: Document,
  { api, mounted }: Imports,
  report: Report,
): Promise<ToolModel | undefined> {
  const by = (['operation', 'tool'] as const).find((key) => optionalChild(settings, key));
  if (!by) return undefined;
  const keys = Object.keys(settings.value);
  for (const key of keys.filter((other) => other !== by)) {
    const place = keyPlace(settings.place, key);
    if (Object.hasOwn(actionShapes, key)) {
      report('two-actions', place, `\`${key}\` is a second action beside \`${by}\`.`, 'Keep one.');
    } else if (key === 'input' || key === 'inputSchema') {
      const [decider, naming] = by === 'tool' ? ['mounted server', 'name'] : ['API file', 'id'];
      const remedy = `Remove it. To fix an argument, write \`${by}: { ${naming}: …, with: { name: value } }\`.`;
      report('conflicting-keys', place, `The ${decider} decides this tool's input.`, remedy);
    }
  }
  const isHandoff = Boolean(settings.value.handoff);
  if (by === 'tool') {
    const readsResult = body.value.trim() !== '' || keys.some((key) => /^(output|outputSchema|view)$/.test(key));
    return mounted?.refine(child(settings, by), { isHandoff, readsResult });
  }
  if (!api) {
    const remedy = 'Add `openapi: { file: ./openapi.yaml }` to `server.md`.';
    report('missing-key', keyPlace(settings.place, 'operation'), '`operation` needs an API file.', remedy);
  }
  return api?.refine(child(settings, by), isHandoff);
}

/** The author's word goes first. What was inferred for a read says nothing of a tool that is declared to write. */
function annotationsOf(inferred: Record<string, unknown>, written?: Record<string, unknown>): ToolModel['annotations'] {
  const writes = written?.readOnlyHint === false || written?.destructiveHint === true;
  const kept =
    writes && inferred.readOnlyHint ? { title: inferred.title, openWorldHint: inferred.openWorldHint } : inferred;
  const annotations = withoutAbsent({ ...kept, ...written });
  return Object.keys(annotations).length > 0 ? annotations : undefined;
}

/** Vendors' own annotations pass; a slip for one of MCP's would be a safety hint that no host sees. */
function checkHintSpelling({ value, place }: Settings, report: Report): void {
  for (const key of Object.keys(value.annotations ?? {})) {
    const meant = nearest(key, hintNames) ?? nearest(`${key}Hint`, hintNames);
    if (meant === undefined || meant === key) continue;
    const at = keyPlace(childPlace(place, 'annotations'), key);
    report('unknown-key', at, `\`${key}\` is not a key of \`annotations\`.`, new Suggestion(key, meant));
  }
}

function warnOfNoAction(
  { name, place, input, output }: RunnableModel,
  { file, body }: Document,
  context: CheckContext,
): void {
  const beside = handlerBeside(file.path, context.project);
  if (beside && beside !== input.zod?.file && beside !== output?.zod?.file) {
    const handler = posix.basename(beside);
    context.report(
      'no-action',
      place,
      `\`${name}\` does not run the \`${handler}\` beside it.`,
      `Add \`run: ./${handler}\`.`,
    );
  } else if (output || body.value.trim() === '') {
    const message = `\`${name}\` has no action${output ? ' to give its `output`' : ' and no body'}`;
    context.report(
      'no-action',
      place,
      `${message}, so each call fails.`,
      `Add \`run: ./${name}.ts\`; \`inkwire generate\` then writes a stub.`,
    );
  }
}
