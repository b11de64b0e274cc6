import type { ServerModel } from '@inkwire/compiler/model';
import { fieldsRead, runnablesOf } from '@inkwire/compiler/model';
import { connectionVariable } from '@inkwire/runtime/internal/core';
import { oneLine } from './texts.js';

/** A variable of `env`, as a host asks for it. */
export interface Variable {
  name: string;
  description: string;
  required: boolean;
  secret: boolean;
  default?: string;
}

/** Only HTTP has callers to let in, so a server on stdio does without the variables of their keys and their sign-in. */
export function variablesOf(model: ServerModel, transport: 'stdio' | 'http'): Variable[] {
  const { env, auth, connections = {} } = model;
  const keys = typeof auth === 'object' ? auth.keys : undefined;
  const own: ServerModel['env'] = {};
  if (transport === 'http' && typeof auth === 'object' && auth.login) {
    own.MCP_STATE_KEY = {
      secret: true,
      description: 'Encrypts sign-ins. Make it with `openssl rand -hex 32`, and keep it.',
    };
  }
  for (const [name, { title = name }] of transport === 'stdio' ? Object.entries(connections) : []) {
    own[connectionVariable(name)] = { secret: true, description: `Your access token for ${title}` };
  }
  const isInDocuments = (name: string): boolean =>
    runnablesOf(model).some(({ action, body }) => fieldsRead([action?.action, body], 'env').has(name));
  return Object.entries({ ...env, ...own })
    .filter(([name, { httpOnly }]) => transport === 'http' || (name !== keys && (!httpOnly || isInDocuments(name))))
    .map(([name, variable]) => ({
      name,
      description: oneLine(variable.description ?? '') || name,
      required: variable.default === undefined,
      secret: variable.secret === true || name === keys,
      default: variable.default,
    }));
}

export function byName<Value>(
  variables: Variable[],
  value: (variable: Variable) => Value,
): Record<string, Value> | undefined {
  if (variables.length === 0) return undefined;
  return Object.fromEntries(variables.map((variable) => [variable.name, value(variable)]));
}

/** An `env` that gives each variable the value that the host has under its name. */
export function passedOn(variables: Variable[]): Record<string, string> | undefined {
  return byName(variables, ({ name }) => `\${${name}}`);
}

/** The questions that Claude Code and Claude Desktop put to the user, and the `env` that passes the answers on. */
export function userConfig(variables: Variable[]): { options?: object; env?: object } {
  return {
    options: byName(variables, ({ name, description, required, secret, default: fallback }) => ({
      type: 'string',
      title: name,
      description,
      required,
      sensitive: secret,
      default: fallback,
    })),
    env: byName(variables, ({ name }) => `\${user_config.${name}}`),
  };
}
