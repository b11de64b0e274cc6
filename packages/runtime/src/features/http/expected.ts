// A reply that has nothing of what the body reads must not pass for an answer, such as "No orders".

import type { ActionContext } from '../../core/context.js';
import { ToolError } from '../../core/errors.js';
import { fieldOf, truthy } from '../../core/render/values.js';
import { describeFailure } from './failure.js';
import type { Page } from './paginate.js';
import { isMapping } from './values.js';

export interface ExpectedFields {
  /** The paths that the body reads. An empty one means that it tests the whole reply, or takes it for a list. */
  fields: string[][];
  /** What a reply must have: any content at all, a field of any name, or one of `fields`. */
  needs: 'content' | 'any field' | 'one of these';
  /** The body tells statuses apart itself, as for a 202 that has no result yet. */
  readsStatus?: boolean;
}

const noContent = 204;

/** `null` or an empty list on the way is the API's own word that there is nothing, unless it reports a failure. */
function has(output: unknown, [key, ...rest]: string[], hasFailed: boolean): boolean {
  if (key === undefined) return output === null || Array.isArray(output);
  if (Array.isArray(output)) return /^(length|\d+)$/.test(key);
  const value = fieldOf(output, key);
  if (value === undefined || (value === null && hasFailed)) return false;
  return rest.length === 0 || !isMapping(value) || has(value, rest, hasFailed);
}

/** The page's output, if the body can make an answer of it. */
export function expectedOutput(
  { request, reply, output }: Page,
  { fields, needs, readsStatus }: ExpectedFields,
  ctx: ActionContext,
): unknown {
  if (readsStatus && reply.status !== 200) return output;
  // GraphQL and many others report a failure with status 200.
  const hasFailed = truthy(fieldOf(output, 'errors')) || truthy(fieldOf(output, 'error'));
  // Reading a field of text is an error of its own.
  if (typeof output === 'string' || fields.some((path) => has(output, path, hasFailed))) return output;
  // `each` would otherwise go through `{ status }`.
  if (reply.status === noContent) return fields.every((path) => path.length === 0) ? [] : output;
  if (reply.data.length === 0) throw new ToolError(`${describeFailure(request, reply, String)} Its reply is empty.`);
  const isEnough = needs === 'content' || (needs === 'any field' && Object.keys(Object(output)).length > 0);
  if (isEnough && !hasFailed) return output;
  const names = fields.flatMap((path) => (path.length > 0 ? `\`${path.join('.')}\`` : [])).join(' or ') || 'list';
  ctx.log.warn(
    `The API's reply has no ${names}. If it leaves that out when there is none, declare it as optional in \`output\`.`,
  );
  throw new ToolError(`The reply has no ${names}. ${describeFailure(request, reply, (text) => ctx.mask(text))}`);
}
