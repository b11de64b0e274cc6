import type { JsonSchema } from '../../model/schema.js';
import type { EnvVariable } from '../../model/server.js';
import { strictKeyword, type TemplateScope } from '../../model/template.js';
import { closedObject } from './shape-parts.js';

/** `env` as a template sees it. Where `secrets` is false, each secret is marked, and using it is an error. */
export function envScope(env: Record<string, EnvVariable>, { secrets }: { secrets: boolean }): JsonSchema {
  const fields = Object.entries(env).map(([name, { secret }]) => [
    name,
    secret && !secrets ? { type: 'string', 'x-secret': true } : { type: 'string' },
  ]);
  return closedObject(Object.fromEntries(fields));
}

const names = { type: 'array', items: { type: 'string' } };

/** `caller` as a template sees it. Over stdio and in a public call there is none. */
export const callerScope: JsonSchema = {
  type: ['object', 'null'],
  properties: {
    id: { type: 'string' },
    subject: { type: 'string' },
    roles: names,
    scopes: names,
    claims: { type: 'object' },
  },
  required: ['id', 'subject', 'roles', 'scopes', 'claims'],
  additionalProperties: false,
  // The runtime declares its type, so generated code relies on none of this.
  'x-inferred': true,
};

/** A root of a scope, marked so that a value that is missing below it fails the call. */
export function strictly(root: JsonSchema): JsonSchema {
  return { ...root, [strictKeyword]: true };
}

/** What the templates of an action see beside `input`. */
export function actionScope(env: Record<string, EnvVariable>, isHandoff: boolean): TemplateScope {
  return {
    env: envScope(env, { secrets: true }),
    caller: strictly(callerScope),
    ...(isHandoff && { receipt: { type: 'string' } }),
  };
}

/** Adds the caller's tokens for other services, for a request or a command to send. Nothing that is shown has them. */
export function withConnections(scope: TemplateScope, names: readonly string[] | undefined): TemplateScope {
  const connection = closedObject({ token: { type: 'string' } });
  return names
    ? { ...scope, connections: closedObject(Object.fromEntries(names.map((name) => [name, connection]))) }
    : scope;
}
