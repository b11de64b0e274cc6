// The keys of a request that say how it is sent and read. `http` and `operation` both have them.

import { child, childPlace, keyPlace, optionalChild, type Sourced } from '../../base/source.js';
import type { HttpOptions, Pagination } from '../../model/http.js';
import type { JsonSchema } from '../../model/schema.js';
import { asFieldRead, type Expression, type Template, type TemplateScope } from '../../model/template.js';
import { inferredKeyword } from '../../schema/navigate.js';
import { checkTemplate } from '../../template/check-template.js';
import type { CheckContext } from '../shared/context.js';
import { envScope } from '../shared/env-scope.js';
import type { HttpOptionSettings, PaginateSetting } from '../shared/http-shapes.js';
import { closedObject } from '../shared/shape-parts.js';
import { framingHeaders, headerName } from './http-values.js';

const ways = ['link', 'next', 'cursor', 'cursorHeader', 'page', 'offset'] as const;

const replyFields = {
  status: { type: 'integer' },
  headers: { type: 'object', additionalProperties: { type: 'string' } },
};

/** `reply` as a template sees it. The runtime declares its type, so generated code relies on none of this. */
export function replyScope(more: Record<string, JsonSchema> = {}): JsonSchema {
  return { ...closedObject({ ...replyFields, ...more }), [inferredKeyword]: true };
}

/** Makes `reply.headers.ETag` in a checked template read `etag`: the case of a header's name means nothing. */
export function lowerHeaderNames(part: unknown): void {
  if (typeof part !== 'object' || part === null) return;
  const { of, keys = [] } = ('kind' in part && asFieldRead(part as Expression)) || {};
  const [field, name] = keys;
  const readsHeaders =
    of?.kind === 'root' && of.name === 'reply' && field?.kind === 'literal' && field.value === 'headers';
  if (readsHeaders && name?.kind === 'literal') name.value = String(name.value).toLowerCase();
  for (const [key, inner] of Object.entries(part)) if (key !== 'place') lowerHeaderNames(inner);
}

/** `data[-1].id` and `$.data.-1.id` are both `data`, `-1`, `id`. A key with a dot in it goes in brackets: `[@odata.nextLink]`. */
function keysOf(path: string): string[] {
  const keys = path.replace(/^(\$|output)(\.|(?=\[)|$)/, '').matchAll(/\[['"]?(.*?)['"]?\]|[^.[]+/g);
  return [...keys].map(([whole, bracketed]) => bracketed ?? whole);
}

function checkPagination(
  { value, place }: Sourced<PaginateSetting>,
  method: string,
  { report }: CheckContext,
): Pagination | undefined {
  const settings = value === 'link' ? { link: true } : value;
  const [way, other] = ways.filter((key) => settings[key]);
  if (method !== 'GET') {
    report(
      'invalid-pagination',
      { ...place, onKey: true },
      `Only a GET can be paged, and this is a ${method}.`,
      'Remove `paginate`.',
    );
  } else if (way === undefined || other !== undefined) {
    const [at, message] = other
      ? [keyPlace(place, other), `\`${way}\` and \`${other}\` are two ways to page.`]
      : [place, 'This does not say how to get the next page.'];
    report('invalid-pagination', at, message, `Give one of \`${ways.join('`, `')}\`.`);
  } else {
    const { items, more, maxPages, param = 'cursor' } = settings;
    const common = {
      items: items === undefined ? undefined : keysOf(items),
      more: more ? keysOf(more) : undefined,
      maxPages,
    };
    const named = String(settings[way]);
    if (way === 'link') return { by: way, ...common };
    if (way === 'next') return { by: way, path: keysOf(named), ...common };
    if (way === 'cursor') return { by: way, path: keysOf(named), param, ...common };
    return way === 'cursorHeader'
      ? { by: 'header', name: named, param, ...common }
      : { by: way, param: named, ...common };
  }
  return undefined;
}

function checkErrors(
  errors: Sourced<Record<string, string>>,
  { connections: _secret, ...scope }: TemplateScope,
  context: CheckContext,
): [string, Template][] {
  const shown = { ...scope, env: envScope(context.env, { secrets: false }), reply: replyScope({ body: {} }) };
  return Object.keys(errors.value).flatMap((status) => {
    if (!/^[45](\d\d|xx)$/i.test(status)) {
      const remedy = 'Write a status from 400 to 599, `4xx` or `5xx`.';
      context.report(
        'invalid-status',
        keyPlace(errors.place, status),
        `\`${status}\` is no status of a failure.`,
        remedy,
      );
    }
    const template = checkTemplate(child(errors, status), 'text', shown, context);
    lowerHeaderNames(template);
    return template ? [[status.toLowerCase(), template]] : [];
  });
}

export function checkHttpOptions(
  settings: Sourced<HttpOptionSettings>,
  method: string,
  scope: TemplateScope,
  context: CheckContext,
): HttpOptions {
  const { retry, idempotencyKey } = settings.value;
  const header = idempotencyKey === true ? 'Idempotency-Key' : idempotencyKey || undefined;
  if (header && (!headerName.test(header) || framingHeaders.includes(header.toLowerCase()))) {
    const remedy = "Write `true`, or the header's name. Its value is made for each call.";
    context.report(
      'invalid-header',
      childPlace(settings.place, 'idempotencyKey'),
      `\`${header}\` cannot carry a key.`,
      remedy,
    );
  }
  const [paginate, errors] = [optionalChild(settings, 'paginate'), optionalChild(settings, 'errors')];
  return {
    retry: typeof retry === 'object' || retry === undefined ? retry : retry === true ? {} : { times: Number(retry) },
    idempotencyKey: header,
    paginate: paginate && checkPagination(paginate, method, context),
    errors: errors && checkErrors(errors, scope, context),
  };
}
