import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runtimeFolder } from '../../base/assets.js';
import type { Sourced } from '../../base/source.js';
import type { ToolModel } from '../../model/tool.js';
import type { ViewModel } from '../../model/view.js';
import { viewOf } from '../../schema/navigate.js';
import type { CheckContext } from '../shared/context.js';
import { checkChart, checkChartedTable, checkTable, type ViewDraft } from './built-in.js';
import type { ViewSetting } from './shape.js';

let scriptsDigest: string | undefined;

export async function checkView(
  setting: Sourced<ViewSetting>,
  tool: ToolModel,
  context: CheckContext,
): Promise<ViewModel | undefined> {
  if (tool.handoff) {
    const message = 'A handoff answers before there is an output, so it cannot have a view.';
    context.report('conflicting-keys', { ...setting.place, onKey: true }, message, 'Use `task` in place of `handoff`.');
    return undefined;
  }
  const draft = await draftView(setting, tool, context);
  if (!draft) return undefined;
  scriptsDigest ??= readFileSync(join(runtimeFolder, 'entries/views/digest.txt'), 'utf8');
  const digest = hash('sha256', JSON.stringify([draft.document, draft.scripts, draft.ui, scriptsDigest]));
  return { ...draft, uri: `ui://views/${encodeURIComponent(tool.name)}-${digest.slice(0, 12)}.html` };
}

async function draftView(
  { value, place }: Sourced<ViewSetting>,
  { name, title: written, output, action, annotations, task }: ToolModel,
  context: CheckContext,
): Promise<ViewDraft | undefined> {
  const title = written ?? name.replace(/[_.-]+/g, ' ').replace(/^./, (first) => first.toUpperCase());
  if (typeof value === 'string' || 'file' in value) {
    const { checkCustomView } = await import('./custom.js');
    return checkCustomView({ value, place }, title, context);
  }
  if (!action && !output) {
    context.report('invalid-view', place, `\`${name}\` has no output to show.`, 'Give it an action, such as `sql`.');
    return undefined;
  }
  const schema = output?.parsed ?? output?.json ?? action?.output ?? {};
  const repeatable = annotations?.readOnlyHint === true && task?.support !== 'required';
  const shown = { settings: { tool: name, title, repeatable }, output: viewOf(schema, 'output') };
  if (!('table' in value)) return checkChart({ value, place }, shown, context.report);
  return 'chart' in value
    ? checkChartedTable({ value, place }, shown, context.report)
    : checkTable({ value, place }, shown, context.report);
}

/** The tool's `_meta`, with what MCP Apps reads there. */
export function metaWithView({ meta, view, appOnly }: ToolModel): ToolModel['meta'] {
  const ui = { ...(view && { resourceUri: view.uri }), ...(appOnly && { visibility: ['app'] }) };
  return { ...meta, ui: { ...(meta?.ui as object | undefined), ...ui } };
}
