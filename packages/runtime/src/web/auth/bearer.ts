import type { AuthInfo } from '@modelcontextprotocol/server';
import type { App, Auth, Gate } from '../../core/app.js';
import type { Caller } from '../../core/context.js';
import { callerOf } from '../../mcp/caller.js';
import { busy } from '../http/responses.js';
import { ScopeRules, type ScopeSettings } from './scopes.js';

/** One kind of bearer token. */
export interface TokenKind {
  /** The variable that holds its keys. */
  variable?: string;
  open(app: App, scopes: ScopeRules): Verifier;
}

export interface Verifier {
  /** Where clients get tokens, and the name that tokens give this server. */
  oauth?: { issuer: string; audience: string };
  /** Nothing for a token that proves nothing. Rejects if that cannot be told now. */
  verify(token: string): AuthInfo | undefined | Promise<AuthInfo | undefined>;
}

export function authInfoOf(token: string, caller: Caller, clientId = caller.subject, expiresAt?: number): AuthInfo {
  // Every call with this token gets the same caller, so none may change it.
  Object.freeze(caller.roles);
  Object.freeze(caller.scopes);
  return { token, clientId, scopes: [...caller.scopes], expiresAt, extra: { caller: Object.freeze(caller) } };
}

type ChallengeCode = 'invalid_token' | 'insufficient_scope';

/** A 401 or a 403, with its `WWW-Authenticate` header. */
export function bearerChallenge(
  sdk: App['sdk'],
  code: ChallengeCode,
  message: string,
  details?: { requiredScopes?: string[]; resourceMetadataUrl?: string },
): Response {
  return sdk.bearerAuthChallengeResponse(new sdk.OAuthError(code, message), details);
}

/** Lets in whoever has a token of one of these kinds in the `Authorization` header. */
export function bearer(kinds: TokenKind[], settings: ScopeSettings = {}): Auth {
  return {
    withheld: kinds.flatMap(({ variable }) => variable ?? []),
    open: (app, declared) => new BearerGate(app, kinds, new ScopeRules(declared, settings)),
  };
}

class BearerGate implements Gate {
  /** The audience, if it is the server's public URL. */
  readonly url: string | undefined;
  readonly #app: App;
  readonly #verifiers: Verifier[];
  readonly #scopes: ScopeRules;
  readonly #expanded = new WeakMap<AuthInfo, AuthInfo>();
  readonly #issuer: string | undefined;

  constructor(app: App, kinds: TokenKind[], scopes: ScopeRules) {
    const verifiers = kinds.map((kind) => kind.open(app, scopes));
    const { issuer, audience = '' } = verifiers.find(({ oauth }) => oauth)?.oauth ?? {};
    this.#app = app;
    this.#verifiers = verifiers;
    this.#scopes = scopes;
    this.#issuer = issuer;
    this.url = /^https?:/.test(audience) && URL.canParse(audience) ? audience : undefined;
  }

  async admit(request: Request): Promise<AuthInfo | Response> {
    const token = /^bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    if (token === undefined)
      return this.#refuse(request, 'invalid_token', 'A bearer token is needed.', this.#scopes.initial);
    try {
      for (const verifier of this.#verifiers) {
        const authInfo = await verifier.verify(token);
        if (authInfo) return this.#withCoveredScopes(authInfo);
      }
    } catch (error) {
      this.#app.log.error('A token could not be checked.', { error });
      return busy(503, 'The token cannot be checked now.');
    }
    return this.#refuse(request, 'invalid_token', 'The token is not valid.', this.#scopes.initial);
  }

  challenge(request: Request, scopes: string[], held: readonly string[] = []): Response {
    // A 2025 client asks for just the scopes that are named, and would lose the others.
    const kept = held.filter((scope) => this.#scopes.declared.includes(scope));
    return this.#refuse(request, 'insufficient_scope', 'The token lacks a scope.', [...new Set([...scopes, ...kept])]);
  }

  metadata(request: Request): Response | undefined {
    if (this.#issuer === undefined) return undefined;
    const { name, title = name } = this.#app.definition.info;
    const document = {
      resource: this.#resource(request),
      authorization_servers: [this.#issuer],
      scopes_supported: this.#scopes.initial.length > 0 ? this.#scopes.initial : undefined,
      bearer_methods_supported: ['header'],
      resource_name: title,
    };
    const headers = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };
    return Response.json(document, { headers });
  }

  #withCoveredScopes(authInfo: AuthInfo): AuthInfo {
    let expanded = this.#expanded.get(authInfo);
    if (!expanded) {
      const { token, clientId, scopes, expiresAt } = authInfo;
      const caller = { ...(callerOf(authInfo) as Caller), scopes: this.#scopes.expand(scopes) };
      expanded = authInfoOf(token, caller, clientId, expiresAt);
      this.#expanded.set(authInfo, expanded);
    }
    return expanded;
  }

  #refuse(request: Request, code: ChallengeCode, message: string, requiredScopes?: string[]): Response {
    const { sdk } = this.#app;
    const resourceMetadataUrl =
      this.#issuer && sdk.getOAuthProtectedResourceMetadataUrl(new URL(this.#resource(request)));
    return bearerChallenge(sdk, code, message, { requiredScopes, resourceMetadataUrl });
  }

  /** Some issuers name an audience that is no URL. The URL that the client used then stands for the server. */
  #resource(request: Request): string {
    if (this.url) return this.url;
    const { protocol, host, pathname } = new URL(request.url);
    const scheme = request.headers.get('x-forwarded-proto') === 'https' ? 'https:' : protocol;
    return `${scheme}//${host}${pathname.replace('/.well-known/oauth-protected-resource', '')}`;
  }
}
