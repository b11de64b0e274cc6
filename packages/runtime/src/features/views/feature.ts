import { isVisible } from '../../core/access.js';
import type { App, Feature } from '../../core/app.js';
import { exceedsBytes } from '../../core/bytes.js';
import type { Call, Origin } from '../../core/call.js';
import { type AgentDocument, Bytes, textDocument } from '../../core/document.js';
import { capabilitiesOf } from '../../core/pipeline/requests.js';
import { isRecord } from '../../core/schema/subschemas.js';
import { maskerOf } from '../../core/secrets/call-secrets.js';
import { findTool } from '../../core/sources.js';
import type { ShownRows, Tool } from '../../core/tool.js';
import { showsApps } from '../../mcp/apps.js';
import { appsExtension, fieldOfRow, type ViewData, valueAt, viewDataKey } from './contract.js';
import type { ViewRunnable } from './resource.js';

/** Gives a tool's output to its view, where the client shows views. */
export const views: Feature = (app) => ({
  options: () => ({ capabilities: { extensions: { [appsExtension]: {} } } }),

  // Noted in the journal, because a task runs when the request that tells it has gone.
  async admission(call, next) {
    const { view } = call.runnable as Tool;
    if (view && call.request && showsApps(capabilitiesOf(app, call.request))) {
      call.journal.view = { hiddenTools: await hiddenAmong(app, view.calls ?? [], call.request.connection) };
    }
    return next(call);
  },

  async attempt(call, next) {
    // A view's document is code that was fixed at the build. Middleware or masking could only break it.
    const { html } = call.runnable as Partial<ViewRunnable>;
    if (html) return { type: 'document', document: textDocument(await html()) };

    const outcome = await next(call);
    if (outcome.type !== 'document' || !call.journal.view) return outcome;
    const { document } = outcome;
    const data: ViewData = { ...outputFor(app, call, document), ...call.journal.view };
    const _meta = { ...(document.extra?._meta as object | undefined), [viewDataKey]: data };
    return { ...outcome, document: { ...document, extra: { ...document.extra, _meta } } };
  },
});

async function hiddenAmong(app: App, names: string[], origin: Origin): Promise<string[] | undefined> {
  const tools = await Promise.all(names.map((name) => findTool(app, name, origin)));
  const hidden = names.filter((_, index) => !tools[index] || !isVisible(tools[index], origin));
  return hidden.length > 0 ? hidden : undefined;
}

/** A field that neither the body nor the view shows must not leave the server. */
function shownPart(output: unknown, lists: ShownRows[]): unknown {
  const here = lists.filter(({ rows }) => rows.length === 0);
  if (here.length === 0) {
    const keys = new Set(lists.flatMap(({ rows }) => rows.slice(0, 1)));
    const below = (key: string): ShownRows[] =>
      lists.filter(({ rows }) => rows[0] === key).map((list) => ({ ...list, rows: list.rows.slice(1) }));
    return Object.fromEntries([...keys].map((key) => [key, shownPart(valueAt(output, [key]), below(key))]));
  }
  if (!Array.isArray(output)) return null;
  const rows = output.filter(isRecord);
  if (here.some(({ fields }) => !fields)) return rows;
  const fields = here.flatMap((list) => list.fields ?? []);
  return rows.map((row) => Object.fromEntries(fields.map((field) => [field, fieldOfRow(row, field)])));
}

/** An output that cannot be sent costs the view its data. The call still succeeds, as it does in a host without views. */
function outputFor(app: App, call: Call, { structured }: AgentDocument): ViewData {
  const output = structured ?? call.output;
  // Older revisions wrap any other `structuredContent` in an object.
  if (isRecord(structured) || output instanceof Bytes || output instanceof Uint8Array) return {};
  let json = JSON.stringify(output, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  if (json === undefined) return {};
  const shows = structured === undefined && (call.runnable as Tool).view?.shows;
  if (shows) json = JSON.stringify(shownPart(JSON.parse(json), shows));
  const { resultBytes } = call.runnable.limits ?? app.limits;
  if (exceedsBytes(json, resultBytes)) {
    return { error: `The call succeeded, but its output is over ${resultBytes} bytes, which is too large to show.` };
  }
  return { output: maskerOf(app, call).redact(JSON.parse(json)) };
}
