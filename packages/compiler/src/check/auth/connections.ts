import { child, keyPlace, optionalChild, type Sourced } from '../../base/source.js';
import type { AuthModel, ConnectionModel } from '../../model/auth.js';
import type { JsonSchema } from '../../model/schema.js';
import type { EnvVariable } from '../../model/server.js';
import { fieldsRead } from '../../model/template.js';
import type { CheckContext } from '../shared/context.js';
import { mappingShape, textShape } from '../shared/shape-parts.js';
import { type ClientSettings, checkClient, checkSetting, clientShapes, scopeListShape, urlShape } from './settings.js';

type Settings = ClientSettings & {
  title?: string;
  authorizeUrl: string;
  tokenUrl: string;
  revokeUrl?: string;
  scopes?: string[];
};

export const connectionsShape: JsonSchema = {
  type: 'object',
  description:
    'Services at which each caller connects their own account. An action reads `{{connections.NAME.token}}`.',
  additionalProperties: mappingShape(
    'A service with OAuth 2.',
    {
      title: textShape('Its name for people.'),
      authorizeUrl: urlShape('Where a person grants access. Its query is kept.'),
      tokenUrl: urlShape('Where tokens are got and refreshed.'),
      revokeUrl: urlShape('Where a token is revoked when a person disconnects.'),
      ...clientShapes,
      scopes: scopeListShape('What to ask the service for.'),
    },
    ['authorizeUrl', 'tokenUrl', 'clientId'],
  ),
};

/** Checks a value that was held to `connectionsShape`. `auth` is as written. */
export function checkConnections(
  { value, place }: Sourced,
  auth: unknown,
  context: CheckContext,
): Record<string, ConnectionModel> | undefined {
  const all = { value: value as Record<string, Settings>, place };
  if (auth !== undefined && !Object(auth).login) {
    const message = 'Over HTTP, `connections` needs `auth.login`, to know who is in the browser.';
    context.report('missing-key', { ...place, onKey: true }, message, 'Add `login` to `auth`.');
  }
  const entries = Object.keys(all.value).flatMap((name): [string, ConnectionModel][] => {
    if (!/^[a-z][a-z\d_]*$/.test(name)) {
      const message = `\`${name}\` must work in a template, a URL and the name of a variable.`;
      context.report(
        'invalid-name',
        keyPlace(place, name),
        message,
        'Use lower-case letters, digits and `_`, with a letter first.',
      );
    }
    const settings = child(all, name);
    const [authorizeUrl, tokenUrl, revokeUrl] = (['authorizeUrl', 'tokenUrl', 'revokeUrl'] as const).map((key) =>
      checkSetting(optionalChild(settings, key), context),
    );
    const client = checkClient(settings, context);
    const { title, scopes } = settings.value;
    return authorizeUrl && tokenUrl && client
      ? [[name, { title, authorizeUrl, tokenUrl, revokeUrl, ...client, scopes }]]
      : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Marks the variables of sign-in, so that `inkwire call` and a host on stdio can do without them. */
export function markHttpOnly(
  env: Record<string, EnvVariable>,
  auth: AuthModel | undefined,
  connections: Record<string, ConnectionModel> = {},
): Record<string, EnvVariable> {
  const clients = Object.values(connections).map(({ clientId, clientSecret }) => [clientId, clientSecret]);
  const names = fieldsRead([typeof auth === 'object' && [auth.login, auth.oauth?.introspect], clients], 'env');
  return Object.fromEntries(
    Object.entries(env).map(([name, variable]) => [name, names.has(name) ? { ...variable, httpOnly: true } : variable]),
  );
}
