import { within } from '../base/source.js';
import { fieldsRead } from '../model/template.js';
import type { ToolModel } from '../model/tool.js';
import type { Document } from '../read/document.js';
import type { CheckContext } from './shared/context.js';

/** `return` with a value, or a default export that is one expression. */
const returnsValue = /\breturn[ \t]+[^\s;}]|export default \(?(?:async )?\([^()]*\)\s*=>\s*(?!\{|void\b|undefined\b)\S/;

/** Warns of a body that shows nothing of a result that the model would want: only the body is sent. */
export function warnOfHiddenOutput(tool: ToolModel, { body, frontMatter }: Document, context: CheckContext): void {
  const action = tool.action?.action;
  if (!action || !tool.body || tool.structured || tool.updates || tool.handoff) return;
  // A view gets the output of the tools that are kept for it, and of its own even where that view has a fault.
  if (tool.appOnly || frontMatter.value.view) return;
  if (['output', 'steps', 'reply'].some((root) => fieldsRead(tool.body, root).size > 0)) return;
  // "Refunded {{input.id}}." is a whole answer to a call that is made for its effect.
  const isProse = tool.body.nodes.every(({ kind }) => kind === 'text');
  const hasResult =
    frontMatter.value.output ||
    (action.kind !== 'steps' && tool.annotations?.readOnlyHint) ||
    (action.kind === 'run' && isProse && !action.missing && returnsValue.test(sourceOf(action.file, context)));
  if (!hasResult) return;
  const start = body.value.search(/\S/);
  context.report(
    'hidden-output',
    within(body.place, start, start + (/.*/.exec(body.value.slice(start))?.[0].length ?? 0)),
    `This body is all that the model gets, and it shows nothing of the output of \`${tool.name}\`.`,
    'Show it, as with `{{json output}}`, or remove the body. Text that describes the tool belongs in `description`.',
  );
}

function sourceOf(file: string, { project }: CheckContext): string {
  return new TextDecoder().decode(project.bytes(file));
}
