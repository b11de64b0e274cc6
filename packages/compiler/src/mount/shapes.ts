import { rolesShape, scopesShape } from '../check/shared/access.js';
import { type Selection, selectorsShape } from '../check/shared/select.js';
import { identifierShape, mappingShape, scalarShape, textShape } from '../check/shared/shape-parts.js';
import type { JsonSchema } from '../model/schema.js';

/** One entry of `mount` in `server.md`. */
export interface MountSettings extends Selection {
  url?: string;
  headers?: Record<string, unknown>;
  command?: unknown[];
  env?: Record<string, unknown>;
  roles?: string[];
  scopes?: string[];
}

/** `tool` in a document or a step. */
export type MountedToolSetting = string | { name: string; with?: Record<string, unknown> };

export const mountShape: JsonSchema = {
  type: 'object',
  description: 'Other MCP servers, whose tools are served as `<name>_<tool>`.',
  propertyNames: textShape('Use a letter, then at most 23 letters, digits, `_` or `-`.', '^[A-Za-z][\\w-]{0,23}$'),
  additionalProperties: mappingShape('One server: give `url` or `command`.', {
    url: textShape('Its Streamable HTTP address. May use `{{env.NAME}}`.'),
    headers: {
      type: 'object',
      description: 'Sent with each request to `url`. Values may use `env`, `caller` and `connections`.',
      additionalProperties: scalarShape,
    },
    command: { type: 'array', minItems: 1, items: scalarShape, description: 'A program and its arguments, for stdio.' },
    env: {
      type: 'object',
      description: 'Variables for `command`, beyond `PATH`, `HOME` and the locale.',
      propertyNames: identifierShape,
      additionalProperties: scalarShape,
    },
    include: selectorsShape('`reads` (the default), `all`, or a list of names and patterns such as `get_*`.'),
    exclude: selectorsShape('Names and patterns to leave out.'),
    roles: rolesShape,
    scopes: scopesShape,
  }),
};

const name = textShape("The mount's name, `_` and the tool's, as in `billing_refund`.");

export const mountedToolShape: JsonSchema = {
  description: 'A tool of a server that `server.md` mounts.',
  anyOf: [
    name,
    mappingShape(
      'The tool, and arguments that the caller does not give.',
      { name, with: { type: 'object', description: 'Arguments, whose values may be templates.' } },
      ['name'],
    ),
  ],
};
