import { child, childPlace, keyPlace, optionalChild, type Sourced } from '../../base/source.js';
import type { CheckedAction } from '../../model/action.js';
import type { HttpAction } from '../../model/http.js';
import { methodShape } from '../shared/http-methods.js';
import { type HttpOptionSettings, httpOptionShapes } from '../shared/http-shapes.js';
import { scalarShape } from '../shared/shape-parts.js';
import { checkHttpOptions } from './http-options.js';
import { checkUrl } from './http-url.js';
import { checkBody, checkFields, checkHeaders, withCallerHeaders } from './http-values.js';
import type { ActionKind } from './kind.js';

interface HttpSettings extends HttpOptionSettings {
  method?: string;
  url: string;
  query?: Record<string, unknown>;
  headers?: Record<string, unknown>;
  body?: unknown;
}

/** What a method promises. POST and PATCH promise nothing, which is what MCP assumes without hints. */
export function hintsOf(method: string): CheckedAction['hints'] {
  if (['GET', 'HEAD', 'OPTIONS'].includes(method)) return { readOnlyHint: true };
  return ['PUT', 'DELETE'].includes(method) ? { destructiveHint: true, idempotentHint: true } : undefined;
}

export const httpKind: ActionKind = {
  shape: {
    type: 'object',
    description: 'Sends one HTTP request. The output is the reply, parsed by its type.',
    properties: {
      method: { ...methodShape, description: 'GET by default.' },
      url: { type: 'string', minLength: 1, description: 'The address. Each value in it is encoded for its position.' },
      query: { type: 'object', description: 'Query parameters. One whose value is absent is left out.' },
      headers: {
        type: 'object',
        description: 'Request headers. One whose value is absent is left out.',
        additionalProperties: scalarShape,
      },
      body: { description: 'Sent as JSON, unless it is text or `Content-Type` says otherwise.' },
      ...httpOptionShapes,
    },
    required: ['url'],
    additionalProperties: false,
  },

  check(value, outer, context) {
    const settings = value as Sourced<HttpSettings>;
    const scope = withCallerHeaders(outer, context);
    const method = settings.value.method?.toUpperCase() ?? 'GET';
    const url = checkUrl(child(settings, 'url'), scope, context);
    const query = checkFields(optionalChild(settings, 'query'), scope, context, true);
    const headers = checkHeaders(optionalChild(settings, 'headers'), scope, context);
    const written = optionalChild(settings, 'body');
    if (written && !settings.value.method) {
      context.report(
        'missing-key',
        keyPlace(settings.place, 'body'),
        'A request with a body needs `method`.',
        'Add `method: POST`.',
      );
    }

    const typeHeader = written && headers.find(([name]) => name.toLowerCase() === 'content-type');
    const mediaType = typeHeader?.[1].kind === 'data' ? String(typeHeader[1].data) : undefined;
    if (typeHeader && mediaType === undefined) {
      const message = '`Content-Type` decides how the body is encoded, so it cannot be a template.';
      context.report(
        'invalid-header',
        childPlace(settings.place, 'headers', typeHeader[0]),
        message,
        'Write the type out.',
      );
    }
    const body = written && checkBody(written, mediaType, scope, context);
    const options = checkHttpOptions(settings, method, outer, context);
    if (!url) return undefined;
    const action: HttpAction = {
      kind: 'http',
      method,
      ...url,
      query,
      headers: headers.filter((header) => header !== typeHeader),
      body,
      ...options,
      step: outer.steps ? Number(settings.place.keys?.at(-2)) + 1 : undefined,
    };
    return { action, hints: hintsOf(method) };
  },
};
