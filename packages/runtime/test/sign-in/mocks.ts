// Stand-ins for the providers that cannot run here. Each answers as its documentation says, and signs in `account` at once.

import { createHash, randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { generateKeyPair, SignJWT } from 'jose';
import { serve } from '../../../../test/support/upstream.js';
import { formOf } from './support.js';

type Reply = [status: number, body: unknown];

const send = (outgoing: ServerResponse, [status, body]: Reply) =>
  outgoing.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/** The two ends of the code grant. */
function codeGrant() {
  const requests: URLSearchParams[] = [];
  const codes = new Map<string, URLSearchParams>();
  return {
    requests,
    authorize(query: URLSearchParams, outgoing: ServerResponse) {
      const code = randomUUID();
      requests.push(query);
      codes.set(code, query);
      const reply = new URLSearchParams({ code, state: query.get('state') ?? '' });
      outgoing.writeHead(302, { location: `${query.get('redirect_uri')}?${reply}` }).end();
    },
    redeem(form: URLSearchParams) {
      const query = codes.get(form.get('code') ?? '');
      codes.delete(form.get('code') ?? '');
      const challenge = createHash('sha256').update(form.get('code_verifier') ?? '');
      return query?.get('code_challenge') === challenge.digest('base64url') ? query : undefined;
    },
  };
}

const urlOf = ({ url = '' }: IncomingMessage) => new URL(url, 'http://127.0.0.1');

export async function gitHubMock() {
  const grant = codeGrant();
  const state = {
    account: { id: 1, login: 'ada', emails: [] as object[], memberships: {} as Record<string, string> },
    /** Replaces each answer of the API. */
    failure: undefined as number | undefined,
    /** The API answers once this has settled. */
    held: undefined as Promise<unknown> | undefined,
    tokens: new Map<string, { id: number; login: string; emails: object[]; memberships: Record<string, string> }>(),
  };
  async function answer(incoming: IncomingMessage): Promise<Reply> {
    const { pathname } = urlOf(incoming);
    if (pathname === '/login/oauth/access_token') {
      const form = await formOf(incoming);
      if (form.get('client_secret') !== 'the-client-secret') return [200, { error: 'incorrect_client_credentials' }];
      if (!grant.redeem(form)) return [200, { error: 'bad_verification_code' }];
      const token = `gho_${randomUUID()}`;
      state.tokens.set(token, state.account);
      return [200, { access_token: token, scope: 'read:org,user:email', token_type: 'bearer' }];
    }
    await state.held;
    const account = state.tokens.get(incoming.headers.authorization?.slice('Bearer '.length) ?? '');
    if (state.failure || !account) return [state.failure ?? 401, { message: 'Bad credentials' }];
    const path = pathname.replace('/api/v3', '');
    if (path === '/user')
      return [200, { id: account.id, login: account.login, name: null, email: 'public@example.com' }];
    if (path === '/user/emails') return [200, account.emails];
    return account.memberships[path] ? [200, { state: account.memberships[path] }] : [404, { message: 'Not Found' }];
  }
  const url = await serve(async (incoming, outgoing) => {
    const { pathname, searchParams } = urlOf(incoming);
    if (pathname === '/login/oauth/authorize') grant.authorize(searchParams, outgoing);
    else send(outgoing, await answer(incoming));
  });
  return { url, state, requests: grant.requests };
}

/** A provider of OpenID Connect whose issuer ends in `path`, and that refuses a scope which it does not list. */
export async function openIdMock(path: string, scopes: string[], { basicOnly = false } = {}) {
  const grant = codeGrant();
  const { privateKey } = await generateKeyPair('RS256');
  const state = { claims: {} as object, userInfo: undefined as object | undefined };
  const url = await serve(async (incoming, outgoing) => {
    const { pathname, searchParams } = urlOf(incoming);
    const issuer = url + path;
    if (pathname === `${path.replace(/\/$/, '')}/.well-known/openid-configuration`) {
      const endpoints = {
        authorization_endpoint: `${url}/auth`,
        token_endpoint: `${url}/token`,
        userinfo_endpoint: `${url}/me`,
      };
      return send(outgoing, [200, { issuer, ...endpoints, jwks_uri: `${url}/keys`, scopes_supported: scopes }]);
    }
    if (pathname === '/auth') {
      const isListed = searchParams
        .get('scope')
        ?.split(' ')
        .every((scope) => scopes.includes(scope));
      return isListed && !searchParams.has('resource')
        ? grant.authorize(searchParams, outgoing)
        : send(outgoing, [400, {}]);
    }
    if (pathname === '/me') return send(outgoing, [200, state.userInfo ?? state.claims]);
    const form = await formOf(incoming);
    if (basicOnly && !incoming.headers.authorization) return send(outgoing, [400, { error: 'invalid_client' }]);
    const query = grant.redeem(form);
    if (!query && form.get('refresh_token') !== 'lasting') return send(outgoing, [400, { error: 'invalid_grant' }]);
    const id_token = await new SignJWT({ iss: issuer, aud: 'orders', nonce: query?.get('nonce'), ...state.claims })
      .setProtectedHeader({ alg: 'RS256' })
      .setIssuedAt()
      .setExpirationTime('1h')
      .sign(privateKey);
    const tokens = { access_token: randomUUID(), id_token, refresh_token: query && 'lasting' };
    send(outgoing, [200, { ...tokens, token_type: 'Bearer', expires_in: 3599 }]);
  });
  return { url, state, requests: grant.requests };
}
