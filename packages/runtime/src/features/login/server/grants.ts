import type { AuthInfo } from '@modelcontextprotocol/server';
import { authInfoOf } from '../../../web/auth/bearer.js';
import type { ScopeRules } from '../../../web/auth/scopes.js';
import { givenBy, idOf, includes, type Person } from '../base/people.js';
import type { LoginSettings } from '../base/settings.js';
import type { Tokens } from '../base/upstream.js';
import type { Stored, Vault } from '../base/vault.js';

/** One person's yes to one client. Its code and all its tokens point to it, and end with it. */
export interface Grant {
  /** A digest of the client's id. */
  client: string;
  person: Person;
  /** The provider's tokens, with which the person is checked again. */
  upstream: Tokens;
  /** Those that the person was shown. */
  scopes: string[];
  /** How often it was redeemed. The code has 0, and each refresh token the next number. */
  generation: number;
  /** Set while a request is redeeming it. */
  lockedUntil?: number;
  /** The last refresh of an expiring access token. The client's other calls may be refreshing too, for a short time. */
  renewal?: { generation: number; until: number };
}

/** What a code or a refresh token holds. */
export interface SingleUseToken {
  key: string;
  generation: number;
  /** Of the access token that came with a refresh token. */
  accessExpiresAt?: number;
  redirectUri?: string;
  codeChallenge?: string;
}

export interface AccessToken {
  key: string;
  scopes: string[];
  expiresAt: number;
}

export const codeMs = 5 * 60_000;
export const accessMs = 15 * 60_000;
/** From its last refresh. */
export const grantMs = 30 * 24 * 3600_000;
const accessPrefix = 'mcp_at_';
const mostRemembered = 10_000;

/** Stores grants, and says what each allows under today's rules. */
export class Grants {
  readonly #vault: Vault;
  readonly #settings: LoginSettings;
  readonly #scopes: ScopeRules;
  /** Saves decrypting. The store is still asked each time, so a revocation holds at once on every replica. */
  readonly #remembered = new Map<string, { token: AccessToken; grant: Stored<Grant>; authInfo: AuthInfo }>();

  constructor(vault: Vault, settings: LoginSettings, scopes: ScopeRules) {
    this.#vault = vault;
    this.#settings = settings;
    this.#scopes = scopes;
  }

  /** Those of a client's scopes that anyone can be given. A client that names none gets those of a first sign-in. */
  grantable(requested: string[] = this.#scopes.initial): string[] {
    const known = this.#scopes.expand(Object.keys(this.#settings.scopes ?? {}));
    return [...new Set(requested)].filter((scope) => known.includes(scope));
  }

  /** What `person` gets of `scopes`, and of those that they cover. */
  scopesFor(person: Person, scopes: string[]): string[] {
    const entitled = this.#scopes.expand(givenBy(this.#settings.scopes, person));
    return this.#scopes.expand(scopes).filter((scope) => entitled.includes(scope));
  }

  /** Returns the authorization code. */
  async create(
    grant: Omit<Grant, 'generation'>,
    proof: Pick<SingleUseToken, 'redirectUri' | 'codeChallenge'>,
  ): Promise<string> {
    const singleUse: SingleUseToken = { key: `grant ${crypto.randomUUID()}`, generation: 0, ...proof };
    const expiresAt = this.#vault.now() + codeMs;
    await this.#vault.write(singleUse.key, { ...grant, generation: 0 }, expiresAt, `grants ${idOf(grant.person)}`);
    return this.#vault.issue('code', singleUse, expiresAt);
  }

  async issueAccessToken({ key }: Stored<Grant>, scopes: string[]): Promise<string> {
    const token: AccessToken = { key, scopes, expiresAt: this.#vault.now() + accessMs };
    return accessPrefix + (await this.#vault.issue('access', token, token.expiresAt));
  }

  issueRefreshToken({ key, value: { generation } }: Stored<Grant>): Promise<string> {
    const now = this.#vault.now();
    const singleUse: SingleUseToken = { key, generation, accessExpiresAt: now + accessMs };
    return this.#vault.issue('refresh', singleUse, now + grantMs);
  }

  async verify(text: string): Promise<AuthInfo | undefined> {
    const known = this.#remembered.get(text);
    const token = known?.token ?? (await this.#openAccessToken(text));
    const grant = token && token.expiresAt > this.#vault.now() && (await this.#vault.read(token.key, known?.grant));
    if (known && grant === known.grant) return known.authInfo;
    this.#remembered.delete(text);
    if (!grant || !includes(this.#settings.allow, grant.value.person)) return undefined;

    const { person, client } = grant.value;
    const { issuer, subject, claims } = person;
    const [roles, scopes] = [givenBy(this.#settings.roles, person), this.scopesFor(person, token.scopes)];
    const caller = { id: idOf(person), subject, issuer, roles, scopes, claims };
    const authInfo = authInfoOf(text, caller, client, Math.floor(token.expiresAt / 1000));
    for (const [oldest, entry] of this.#remembered) {
      if (entry.token.expiresAt > this.#vault.now() && this.#remembered.size < mostRemembered) break;
      this.#remembered.delete(oldest);
    }
    this.#remembered.set(text, { token, grant, authInfo });
    return authInfo;
  }

  /** Ends the grant of an access token or a refresh token. Whoever holds one could do worse with it. */
  async revoke(text: string): Promise<void> {
    const token = (await this.#openAccessToken(text)) ?? (await this.#vault.open<SingleUseToken>('refresh', text));
    if (token) await this.#vault.delete(token.key);
  }

  #openAccessToken(text: string): Promise<AccessToken | undefined> {
    return this.#vault.open('access', text.startsWith(accessPrefix) ? text.slice(accessPrefix.length) : undefined);
  }
}
