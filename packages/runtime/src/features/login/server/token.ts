// The client's part: the token endpoint.

import OAuth2Server from '@node-oauth/oauth2-server';
import { sha256 } from '../../../core/bytes.js';
import { reasonOf } from '../../../web/auth/oauth-client.js';
import { idOf, includes } from '../base/people.js';
import { Revoked, type TokenReply } from '../base/upstream.js';
import type { Stored } from '../base/vault.js';
import { grantTypes } from '../clients/clients.js';
import type { LoginContext } from './context.js';
import { accessMs, codeMs, type Grant, grantMs, type SingleUseToken } from './grants.js';
import { readParameters } from './parameters.js';

type Model = Partial<OAuth2Server.AuthorizationCodeModel & OAuth2Server.RefreshTokenModel>;

/** Longer than the requests to the provider can take. */
const lockMs = 60_000;
/** How long after a refresh the client's parallel ones may still arrive. */
const parallelMs = 30_000;
/** Some clients refresh a little before their access token expires. */
const earlyMs = 60_000;

/** A client's parallel calls each refresh. After `invalid_grant` it would drop the tokens that the first one gets. */
function parallelRefresh(): Error {
  const message = 'Another request was renewing this sign-in at the same time. Try again.';
  return new OAuth2Server.OAuthError(message, { code: 400, name: 'temporarily_unavailable' });
}

/** Gives the fields of the reply, or rejects with an `OAuthError`. */
export async function token(context: LoginContext, request: Request): Promise<object> {
  const text = await request.text();
  const body = readParameters(new URLSearchParams(text), context.audience);
  // The library wants a length before it believes in a body.
  const headers = { ...Object.fromEntries(request.headers), 'content-length': String(text.length) };
  const response = new OAuth2Server.Response();
  await new OAuth2Server({ model: modelOf(context) as OAuth2Server.AuthorizationCodeModel }).token(
    new OAuth2Server.Request({ method: 'POST', headers, query: {}, body }),
    response,
    {
      accessTokenLifetime: accessMs / 1000,
      requirePKCE: true,
      // `getClient` asks for the secret of a client that has one.
      requireClientAuthentication: { authorization_code: false, refresh_token: false },
    },
  );
  return response.body;
}

/** The storage behind one request. */
function modelOf(context: LoginContext): Model {
  const { app, vault, clients, grants } = context;
  let clientDigest: string;
  let grant: Stored<Grant>;
  let isExpiring = false;

  /** A code or a refresh token that comes a second time may be a thief's, so its whole grant ends. */
  async function redeem(kind: 'code' | 'refresh', text: string) {
    const singleUse = await vault.open<SingleUseToken>(kind, text);
    const found = singleUse && (await vault.read<Grant>(singleUse.key));
    if (!singleUse || !found) return undefined;
    const { generation, client, person, scopes, renewal } = found.value;
    if (generation !== singleUse.generation) {
      // It gets nothing either way. If a thief was first, the client keeps this token, and its next try ends the grant.
      const isParallel = renewal && singleUse.generation >= renewal.generation && vault.now() < renewal.until;
      if (isParallel && client === clientDigest) throw parallelRefresh();
      app.log.warn('A code or a refresh token was used twice, so its sign-in has ended.', { caller: idOf(person) });
      await vault.delete(found.key);
      return undefined;
    }
    grant = found;
    isExpiring = vault.now() >= (singleUse.accessExpiresAt ?? Infinity) - earlyMs;
    return { ...singleUse, client: { id: client, grants: grantTypes }, user: person, scope: scopes };
  }

  async function update(change: Partial<Grant>, lastsMs = grantMs): Promise<boolean> {
    const next = await vault.replace(grant, { ...grant.value, ...change }, vault.now() + lastsMs);
    grant = next ?? grant;
    return next !== undefined;
  }

  /** Asks the provider who the person is by now. */
  async function checkAgain(): Promise<void> {
    const provider = await context.provider();
    const { upstream: tokens, person: before } = grant.value;
    const reply: TokenReply = tokens.refresh ? await provider.upstream.refresh(tokens.refresh) : { tokens };
    // The provider may have spent its old refresh token, so the new one is kept whatever follows.
    await update({ upstream: reply.tokens });
    const person = await provider.identify(reply);
    if (idOf(person) !== idOf(before)) throw new Revoked('The provider named someone else.');
    if (!includes(context.settings.allow, person)) throw new Revoked('`allow` no longer names them.');
    await update({ person });
  }

  return {
    async getClient(id, secret) {
      clientDigest = await sha256(id);
      return (await clients.authenticate(id, secret)) && { id: clientDigest, grants: grantTypes };
    },

    async getAuthorizationCode(authorizationCode) {
      const found = await redeem('code', authorizationCode);
      // The seal has its own expiry, which was just checked.
      const expiresAt = new Date(Date.now() + codeMs);
      return (
        found && {
          ...found,
          authorizationCode,
          expiresAt,
          redirectUri: found.redirectUri as string,
          codeChallengeMethod: 'S256',
        }
      );
    },
    revokeAuthorizationCode: () => update({ generation: 1 }, codeMs),

    async getRefreshToken(refreshToken) {
      const found = await redeem('refresh', refreshToken);
      return found && { ...found, refreshToken };
    },
    async revokeToken() {
      if ((grant.value.lockedUntil ?? 0) > vault.now() || !(await update({ lockedUntil: vault.now() + lockMs }))) {
        throw parallelRefresh();
      }
      try {
        await checkAgain();
      } catch (error) {
        const about = { caller: idOf(grant.value.person), reason: reasonOf(error) };
        if (error instanceof Revoked) {
          app.log.info('A sign-in has ended.', about);
          await vault.delete(grant.key);
          return false;
        }
        // The client keeps its refresh token, and can try again.
        app.log.error('The provider could not be asked about a sign-in.', about);
        await update({ lockedUntil: undefined });
        throw new OAuth2Server.OAuthError('The provider cannot be reached.', {
          code: 503,
          name: 'temporarily_unavailable',
        });
      }
      const { generation } = grant.value;
      // An early refresh does not move the time on, or a thief could keep a spent token from ever ending the grant.
      const renewal = isExpiring ? { generation, until: vault.now() + parallelMs } : grant.value.renewal;
      return update({ generation: generation + 1, lockedUntil: undefined, renewal });
    },

    generateAccessToken: (_client, _user, scope = []) => grants.issueAccessToken(grant, scope),
    generateRefreshToken: () => grants.issueRefreshToken(grant),
    async saveToken(issued, client, user) {
      // Only now has the code passed PKCE, so only now does its grant last.
      if (issued.authorizationCode && !(await update({})))
        throw new OAuth2Server.InvalidGrantError('The code was used twice.');
      return {
        ...issued,
        scope: grants.scopesFor(grant.value.person, issued.scope ?? []),
        client,
        user,
      } as OAuth2Server.Token;
    },
  };
}
