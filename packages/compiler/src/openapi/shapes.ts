import { rolesShape, scopesShape } from '../check/shared/access.js';
import { methodShape } from '../check/shared/http-methods.js';
import { type HttpOptionSettings, httpOptionShapes } from '../check/shared/http-shapes.js';
import { selectorsShape } from '../check/shared/select.js';
import { scalarShape, textShape } from '../check/shared/shape-parts.js';
import type { JsonSchema } from '../model/schema.js';

/** A variable of `env`, or the two that a user name and password, or a client's id and secret, need. */
export type CredentialSetting =
  | string
  | {
      connection?: string;
      username?: string;
      password?: string;
      clientId?: string;
      clientSecret?: string;
      tokenUrl?: string;
      scopes?: string[];
      audience?: string;
    };

/** `openapi` in `server.md`. */
export interface OpenapiSettings {
  file: string;
  overlay?: string | string[];
  baseUrl?: string;
  with?: Record<string, unknown>;
  roles?: string[];
  scopes?: string[];
  include?: string | string[];
  exclude?: string | string[];
  credentials?: Record<string, CredentialSetting>;
  headers?: Record<string, string | number | boolean>;
  confirm?: string | string[];
}

/** `operation` in a tool's document. */
export type OperationSetting = string | ({ id: string; with?: Record<string, unknown> } & HttpOptionSettings);

const credentialShape: JsonSchema = {
  anyOf: [
    textShape('The variable of `env` that holds the key or token.'),
    {
      type: 'object',
      properties: {
        connection: textShape("An entry of `connections`: each caller's own token is sent."),
        username: textShape('Basic: the variable that holds the user name.'),
        password: textShape('Basic: the variable that holds the password.'),
        clientId: textShape("Client credentials: the variable that holds the client's id."),
        clientSecret: textShape("Client credentials: the variable that holds the client's secret."),
        tokenUrl: textShape("Client credentials: replaces the file's token URL. May use `{{env.NAME}}`."),
        audience: textShape('Client credentials: the API that the token is for, where the issuer asks for it.'),
        scopes: {
          type: 'array',
          items: { type: 'string', minLength: 1 },
          description: 'Client credentials: the scopes to ask for, in place of those that each operation names.',
        },
      },
      additionalProperties: false,
    },
  ],
};

export const openapiShape: JsonSchema = {
  type: 'object',
  description: 'Makes a tool of each chosen operation of an API file.',
  properties: {
    file: textShape("A Swagger 2.0, OpenAPI 3.0 or 3.1 file, in YAML or JSON, relative to the project's folder."),
    overlay: selectorsShape('OpenAPI Overlay files that correct it, applied in order.'),
    with: {
      type: 'object',
      description: 'Arguments with fixed values in every operation that has them. `null` drops one.',
    },
    roles: rolesShape,
    scopes: scopesShape,
    baseUrl: textShape("Replaces the file's `servers`. May use `{{env.NAME}}`."),
    include: selectorsShape(
      '`reads` (the default), `all`, or a list of tags, operation ids and patterns such as `GET /pets/*`.',
    ),
    exclude: selectorsShape('Tags, operation ids and patterns to leave out.'),
    credentials: {
      type: 'object',
      description: 'Maps a security scheme of the file to variables of `env`.',
      additionalProperties: credentialShape,
    },
    headers: {
      type: 'object',
      description: 'Sent with every request. Values may use `{{env.NAME}}` and `{{headers.name}}`.',
      additionalProperties: scalarShape,
    },
    confirm: {
      description: 'Methods that the user must accept before each call.',
      anyOf: [methodShape, { type: 'array', items: methodShape }],
    },
  },
  required: ['file'],
  additionalProperties: false,
};

export const operationShape: JsonSchema = {
  description: 'The operation of `openapi` that this document refines.',
  anyOf: [
    textShape('An operationId, or a method and path such as `GET /pets`.'),
    {
      type: 'object',
      properties: {
        id: textShape('An operationId, or a method and path such as `GET /pets`.'),
        with: { type: 'object', description: 'Arguments with fixed values, which the caller no longer gives.' },
        ...httpOptionShapes,
      },
      required: ['id'],
      additionalProperties: false,
    },
  ],
};
