import OAuth2Server from '@node-oauth/oauth2-server';
import type { App, BrowserSignIn } from '../../../core/app.js';
import { onFirstUse } from '../../../core/on-first-use.js';
import { logFault, StateError } from '../../../core/state/state-error.js';
import { reasonOf } from '../../../web/auth/oauth-client.js';
import type { ScopeRules } from '../../../web/auth/scopes.js';
import { type LoginSettings, paths } from '../base/settings.js';
import type { Vault } from '../base/vault.js';
import { Browser } from '../browser/browser.js';
import { errorPage, PageError } from '../browser/pages.js';
import { authenticationMethods, Clients, grantTypes } from '../clients/clients.js';
import { ClientDocuments } from '../clients/documents.js';
import { fetchPublic } from '../clients/fetch-public.js';
import { InvalidClient } from '../clients/metadata.js';
import { issuerOf } from '../providers/addresses.js';
import { gitHub } from '../providers/github.js';
import { openId } from '../providers/openid.js';
import { authorize, callback, consent, identifyVisitor, type Visitor } from './authorize.js';
import { type LoginContext, titleOf } from './context.js';
import { Grants } from './grants.js';
import { token } from './token.js';

const longestBody = 32 * 1024;

/** The OAuth endpoints that MCP asks of an authorization server. */
export class AuthorizationServer {
  readonly grants: Grants;
  readonly #context: LoginContext;
  readonly #scopes: ScopeRules;

  constructor(app: App, settings: LoginSettings, audience: URL, vault: Vault, scopes: ScopeRules) {
    const open = settings.provider.kind === 'github' ? gitHub : openId;
    const provider = onFirstUse(async () =>
      open(app, settings, issuerOf(app, settings.provider), audience.origin + paths.callback),
    );
    const clients = new Clients(vault, new ClientDocuments(fetchPublic(app), app.platform.clock));
    this.grants = new Grants(vault, settings, scopes);
    this.#context = { app, settings, audience, vault, clients, grants: this.grants, provider: provider.get };
    this.#scopes = scopes;
  }

  async metadata(): Promise<Response> {
    const { origin } = this.#context.audience;
    const document = {
      issuer: origin,
      authorization_endpoint: origin + paths.authorize,
      token_endpoint: origin + paths.token,
      registration_endpoint: origin + paths.register,
      revocation_endpoint: origin + paths.revoke,
      scopes_supported: this.#scopes.declared.length > 0 ? this.#scopes.declared : undefined,
      response_types_supported: ['code'],
      response_modes_supported: ['query'],
      grant_types_supported: grantTypes,
      token_endpoint_auth_methods_supported: authenticationMethods,
      revocation_endpoint_auth_methods_supported: authenticationMethods,
      code_challenge_methods_supported: ['S256'],
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
    };
    return Response.json(document);
  }

  register(request: Request): Promise<Response> {
    return this.#forClient(request, 201, async () =>
      this.#context.clients.register(await request.json().catch(() => {})),
    );
  }

  token(request: Request): Promise<Response> {
    return this.#forClient(request, 200, () => token(this.#context, request));
  }

  revoke(request: Request): Promise<Response> {
    return this.#forClient(request, 200, async () => {
      const text = new URLSearchParams(await request.text()).get('token');
      if (!text) throw new OAuth2Server.InvalidRequestError('Missing parameter: `token`');
      await this.grants.revoke(text);
      return {};
    });
  }

  authorize(request: Request): Promise<Response> {
    return this.forBrowser(request, (browser) => authorize(this.#context, browser));
  }

  consent(request: Request): Promise<Response> {
    return this.forBrowser(request, (browser) => consent(this.#context, browser));
  }

  callback(request: Request): Promise<Response> {
    return this.forBrowser(request, (browser) => callback(this.#context, browser));
  }

  /** Answers with a page, whatever `answer` throws. */
  async forBrowser(request: Request, answer: (browser: Browser) => Promise<Response>): Promise<Response> {
    const { app, vault, audience } = this.#context;
    const browser = new Browser(request, vault, audience.origin);
    const response = await answer(browser).catch((error: unknown) => {
      if (error instanceof PageError) return errorPage(titleOf(app), error);
      this.#logFailure(error);
      const message = "Try again in a moment. If it goes on, the server's log says why.";
      return errorPage(titleOf(app), new PageError(503, 'Signing in does not work now', message));
    });
    return browser.withCookies(response);
  }

  /** The same, for a page that needs to know who is in the browser. They sign in first. */
  forVisitor(request: Request, answer: (browser: Browser, visitor: Visitor) => Promise<Response>): Promise<Response> {
    return this.forBrowser(request, async (browser) => {
      const visitor = await identifyVisitor(this.#context, browser);
      return 'id' in visitor ? answer(browser, visitor) : visitor;
    });
  }

  /** The same, for something that only its owner may open. */
  forOwner(...[request, thing, answer]: Parameters<BrowserSignIn['serve']>): Promise<Response> {
    return this.forVisitor(request, async (browser, visitor) => {
      const response = await answer(visitor);
      if (response) return response;
      // The next link then signs in afresh, perhaps with the right account.
      browser.forget('visitor');
      const message = `It has expired, was made for another person, or needs a role that you no longer have. You are signed in as ${visitor.name}.`;
      throw new PageError(404, `There is no such ${thing}`, message);
    });
  }

  async #forClient(request: Request, status: number, answer: () => Promise<object>): Promise<Response> {
    const headers = { 'cache-control': 'no-store' };
    const refuse = (code: number, error: string, description: string): Response => {
      const challenge = code === 401 && { 'www-authenticate': 'Basic realm="clients"' };
      return Response.json(
        { error, error_description: description },
        { status: code, headers: { ...headers, ...challenge } },
      );
    };
    try {
      if ((await request.clone().blob()).size > longestBody)
        return refuse(413, 'invalid_request', 'The body is too large.');
      return Response.json(await answer(), { status, headers });
    } catch (error) {
      if (error instanceof InvalidClient) return refuse(400, error.code, error.message);
      const isOAuth = error instanceof OAuth2Server.OAuthError;
      if (isOAuth && !(error instanceof OAuth2Server.ServerError)) return refuse(error.code, error.name, error.message);
      this.#logFailure((isOAuth && error.inner) || error);
      return refuse(503, 'temporarily_unavailable', 'Try again in a moment.');
    }
  }

  #logFailure(error: unknown): void {
    const { log } = this.#context.app;
    if (error instanceof StateError) logFault(log, error);
    else log.error('A request of a sign-in failed.', { reason: reasonOf(error) });
  }
}
