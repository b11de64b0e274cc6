import type { App, Feature, HttpRoute } from '../../core/app.js';
import { onFirstUse } from '../../core/on-first-use.js';
import type { Records } from '../../core/state/records.js';
import { logFault } from '../../core/state/state-error.js';
import { databaseUrl } from '../../node/state/database-url.js';
import { openRecords } from '../../node/state/records.js';
import type { TokenKind } from '../../web/auth/bearer.js';
import type { ScopeRules } from '../../web/auth/scopes.js';
import { secureUrl } from '../../web/auth/secure-url.js';
import { readSetting } from '../../web/auth/settings.js';
import { type LoginSettings, paths } from './base/settings.js';
import { Vault } from './base/vault.js';
import { issuerOf } from './providers/addresses.js';
import type { AuthorizationServer } from './server/server.js';

const methods: Record<keyof typeof paths, string> = {
  metadata: 'GET',
  register: 'POST',
  authorize: 'GET',
  consent: 'POST',
  callback: 'GET',
  token: 'POST',
  revoke: 'POST',
};

/** Sign-in for one app. Nothing is read or loaded until HTTP needs it, so a server on stdio needs none of its settings. */
export class Login {
  readonly records: Records;
  readonly vault = onFirstUse(() => Vault.open(this.#app, this.records, this.audience.href));
  readonly server = onFirstUse(async (): Promise<AuthorizationServer> => {
    const { AuthorizationServer } = await import('./server/server.js');
    return new AuthorizationServer(
      this.#app,
      this.#settings,
      this.audience,
      await this.vault.get(),
      this.scopes as ScopeRules,
    );
  });
  /** Set once the server takes this login's tokens. An app that mounts it with `authenticate` does not. */
  scopes: ScopeRules | undefined;
  readonly #app: App;
  readonly #settings: LoginSettings;
  #wasReady = true;

  constructor(app: App, settings: LoginSettings) {
    this.#app = app;
    this.#settings = settings;
    this.records = openRecords(app, 'sign_in');
  }

  /** The server's public URL. */
  get audience(): URL {
    return secureUrl(readSetting(this.#app, this.#settings.audience), 'With `login`, `auth.audience`');
  }

  /** Throws for settings that cannot work. */
  check(): void {
    if (!this.#app.settings.MCP_STATE_KEY) {
      throw new Error(
        '`auth.login` needs MCP_STATE_KEY, the same at each start and on each replica. Make one with `openssl rand -hex 32`.',
      );
    }
    databaseUrl(this.#app);
    issuerOf(this.#app, this.#settings.provider);
  }

  /** Each call reads the store, so without it no work can be taken. Probes are frequent, so an outage is logged once. */
  async ready(): Promise<boolean> {
    try {
      await this.records.get('');
      this.#wasReady = true;
    } catch (error) {
      if (this.#wasReady) logFault(this.#app.log, error);
      this.#wasReady = false;
    }
    return this.#wasReady;
  }

  /** An endpoint that browsers and clients reach with no token. */
  route(
    method: string,
    path: string,
    handle: (server: AuthorizationServer, ...args: Parameters<HttpRoute['handle']>) => Promise<Response>,
  ): HttpRoute {
    return {
      method,
      path,
      public: true,
      handle: async (...args) =>
        this.scopes ? handle(await this.server.get(), ...args) : new Response(null, { status: 404 }),
    };
  }
}

/** Nothing for a server without `auth.login`. */
export function loginOf(app: App): Login | undefined {
  return app.shared<Login | undefined>(Login, () => undefined);
}

/** Makes the server its own authorization server. People sign in at the provider. */
export function login(settings: LoginSettings): Feature {
  return (app) => {
    const own = app.shared(
      Login,
      () => new Login(app, settings),
      ({ records }) => records.close(),
    );
    return {
      routes: (Object.keys(paths) as (keyof typeof paths)[]).map((name) =>
        own.route(methods[name], paths[name], (server, request) => server[name](request)),
      ),
      variables: [
        {
          name: 'MCP_STATE_KEY',
          when: 'with --http',
          description: 'Encrypts sign-ins. Make it with `openssl rand -hex 32`, and keep it.',
        },
      ],
      browserSignIn: () =>
        own.scopes && {
          origin: own.audience.origin,
          serve: async (...args) => (await own.server.get()).forOwner(...args),
        },
      ready: async () => !own.scopes || own.ready(),
    };
  };
}

/** The tokens that `login` issues. */
export const loginTokens: TokenKind = {
  open(app, scopes) {
    const own = loginOf(app) as Login;
    own.check();
    own.scopes = scopes;
    return {
      oauth: { issuer: own.audience.origin, audience: own.audience.href },
      verify: async (token) => (await own.server.get()).grants.verify(token),
    };
  },
};
