import type { Template } from './template.js';

// Each template here reads `env` alone.

/** How the server is known to an OAuth service. */
export interface ClientModel {
  clientId: Template;
  clientSecret?: Template;
}

export type PeopleModel =
  'anyone' | { domains?: string[]; emails?: string[]; organizations?: string[]; groups?: string[] };

export interface LoginModel extends ClientModel {
  audience: Template;
  provider:
    | { kind: 'github' | 'google' | 'entra'; url?: Template; tenant?: Template }
    | { kind: 'openid'; issuer: Template; scopes?: string[]; groups?: string };
  allow: PeopleModel;
  roles?: Record<string, PeopleModel>;
  scopes?: Record<string, PeopleModel>;
}

export interface OAuthModel {
  issuer: Template;
  audience: Template;
  jwks?: Template;
  roles?: string;
  introspect?: ClientModel & { url?: Template };
}

/** `auth` in `server.md`. */
export type AuthModel =
  | 'none'
  | {
      oauth?: OAuthModel;
      login?: LoginModel;
      /** The variable that holds the API keys. */
      keys?: string;
      /** The scopes of a first sign-in. */
      scopes?: string[];
      implies?: Record<string, string[]>;
    };

/** One entry of `connections` in `server.md`. */
export interface ConnectionModel extends ClientModel {
  title?: string;
  authorizeUrl: Template;
  tokenUrl: Template;
  revokeUrl?: Template;
  scopes?: string[];
}
