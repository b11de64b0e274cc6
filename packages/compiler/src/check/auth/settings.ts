// What the settings of `auth` and `connections` have in common.

import { optionalChild, type Sourced } from '../../base/source.js';
import type { ClientModel } from '../../model/auth.js';
import type { JsonSchema } from '../../model/schema.js';
import type { Template } from '../../model/template.js';
import { fieldsRead } from '../../model/template.js';
import { checkTemplate } from '../../template/check-template.js';
import { scopePattern } from '../shared/access.js';
import type { CheckContext } from '../shared/context.js';
import { envScope } from '../shared/env-scope.js';
import { textShape } from '../shared/shape-parts.js';

export type ClientSettings = { clientId: string; clientSecret?: string };

export const urlPattern = String.raw`^(https://|http://(localhost|127\.0\.0\.1|\[::1\])([:/]|$)|\{\{)`;

export function urlShape(description: string): JsonSchema {
  return textShape(`${description} It may use \`{{env.NAME}}\`.`, urlPattern);
}

export function scopeListShape(description: string): JsonSchema {
  return {
    type: 'array',
    description,
    items: textShape('One scope, with no space, quote or backslash.', scopePattern),
  };
}

export const clientShapes: Record<keyof ClientSettings, JsonSchema> = {
  clientId: textShape('The id that this server has there, as a rule `{{env.NAME}}`.'),
  clientSecret: textShape('Its secret, as `{{env.NAME}}`. Left out for a public client.'),
};

/** Clients or browsers are shown these texts, so no secret may stand in them. */
export function checkSetting(text: Sourced<string> | undefined, context: CheckContext): Template | undefined {
  return text && checkTemplate(text, 'text', { env: envScope(context.env, { secrets: false }) }, context);
}

export function checkClient(settings: Sourced<ClientSettings>, context: CheckContext): ClientModel | undefined {
  const { env, report } = context;
  const scope = { env: envScope(env, { secrets: true }) };
  const [id, secret] = [optionalChild(settings, 'clientId'), optionalChild(settings, 'clientSecret')];
  const [clientId, clientSecret] = [id, secret].map((text) => text && checkTemplate(text, 'text', scope, context));
  const variables = [...fieldsRead(clientSecret, 'env')];
  if (secret && clientSecret && !variables.some((name) => env[name]?.secret)) {
    const name = variables[0] ?? 'CLIENT_SECRET';
    const remedy = `Write \`"{{env.${name}}}"\`, and \`env: { ${name}: { secret: true } }\`.`;
    report('invalid-value', secret.place, '`clientSecret` must come from a secret variable.', remedy);
  }
  if (id && Object.hasOwn(env, id.value)) {
    report(
      'invalid-value',
      id.place,
      'This is the name of a variable, not its value.',
      `Write \`"{{env.${id.value}}}"\`.`,
    );
  }
  return clientId && { clientId, clientSecret };
}
