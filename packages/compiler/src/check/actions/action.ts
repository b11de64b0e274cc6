import { child, keyPlace, type Sourced } from '../../base/source.js';
import type { CheckedAction } from '../../model/action.js';
import type { JsonSchema } from '../../model/schema.js';
import type { TemplateScope } from '../../model/template.js';
import { fieldsRead } from '../../model/template.js';
import type { CheckContext } from '../shared/context.js';
import { execKind } from './exec.js';
import { httpKind } from './http.js';
import type { ActionKind } from './kind.js';
import { runKind } from './run.js';
import { sqlKind } from './sql.js';
import { stepsKind } from './steps.js';
import { toolKind } from './tool.js';

const kinds: Record<string, ActionKind> = {
  run: runKind,
  http: httpKind,
  exec: execKind,
  sql: sqlKind,
  tool: toolKind,
  steps: stepsKind,
};

/** The action keys, as `properties` of a front matter shape. */
export const actionShapes: Record<string, JsonSchema> = Object.fromEntries(
  Object.entries(kinds).map(([key, { shape }]) => [key, shape]),
);

/** Checks the one action of a mapping that was held to `actionShapes`. Returns nothing if it has none, or a faulty one. */
export async function checkAction(
  mapping: Sourced<Record<string, unknown>>,
  scope: TemplateScope,
  context: CheckContext,
): Promise<CheckedAction | undefined> {
  const [key, ...extras] = Object.keys(mapping.value).filter((name) => Object.hasOwn(kinds, name));
  if (key === undefined) return undefined;
  for (const extra of extras) {
    const message = `\`${extra}\` is a second action beside \`${key}\`.`;
    context.report('two-actions', keyPlace(mapping.place, extra), message, 'Keep one, or list both under `steps`.');
  }
  const checked = await kinds[key]?.check(child(mapping, key), scope, context);
  if (context.connections && fieldsRead(checked?.action, 'connections').has('*')) {
    const message = 'This reads `connections` as a whole, so it is not known which service the caller must connect.';
    context.report('invalid-value', keyPlace(mapping.place, key), message, 'Write `{{connections.NAME.token}}`.');
  }
  return checked;
}
