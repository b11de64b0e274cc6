import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import type { Tool } from '../../src/core/tool.js';
import { files } from '../../src/features/files/feature.js';
import type { LoginSettings } from '../../src/features/login/base/settings.js';
import { login, loginOf, loginTokens } from '../../src/features/login/feature.js';
import { bearer } from '../../src/web/auth/bearer.js';
import { callOf, post } from '../serve/support.js';
import { inProcess, scoped } from './in-process.js';
import { gitHubMock, openIdMock } from './mocks.js';
import { registered, textBrowser } from './support.js';

const redirectUri = 'http://127.0.0.1:9/done';
const documentId = 'https://desk.example/client.json';

// A metadata document cannot be on loopback, so its fetch is stood in for.
vi.mock('../../src/features/login/clients/fetch-public.js', () => ({
  fetchPublic: () => async () => ({
    status: 200,
    cacheControl: '',
    body: [
      Buffer.from(
        JSON.stringify({ client_id: documentId, client_name: 'Desk', redirect_uris: ['http://127.0.0.1/done'] }),
      ),
    ],
  }),
}));

async function serverWith(settings: Omit<LoginSettings, 'audience' | 'clientId'>) {
  const server = await inProcess((audience) => ({
    auth: bearer([loginTokens]),
    features: [login({ audience, clientId: 'orders', clientSecret: 'the-client-secret', ...settings })],
  }));
  const client = await registered(server.origin, redirectUri);
  const codeFor = async (more = {}, from = client) =>
    (await textBrowser(redirectUri).allow(from.authorizeUrl(more))).url.searchParams.get('code') as string;
  const signIn = async (more = {}) => client.redeem(await codeFor(more));
  /** The caller, or nothing for someone who is kept out. */
  async function whoami(more = {}) {
    const page = await textBrowser(redirectUri).allow(client.authorizeUrl(more));
    if (page.text.includes('This account has no access')) return undefined;
    return server.ask((await client.redeem(page.url.searchParams.get('code') ?? page.text)).access_token);
  }
  return { ...server, client, codeFor, signIn, whoami };
}

describe('with GitHub', () => {
  let gitHub: Awaited<ReturnType<typeof gitHubMock>>;
  let server: Awaited<ReturnType<typeof serverWith>>;
  const member = () => ({ id: 7, login: 'ada', emails: [], memberships: { '/user/memberships/orgs/acme': 'active' } });
  const useAccount = (change = {}) =>
    Object.assign(gitHub.state, { failure: undefined, account: { ...member(), ...change } }).account;
  beforeAll(async () => {
    gitHub = await gitHubMock();
    server = await serverWith({
      provider: { kind: 'github', url: gitHub.url },
      allow: { organizations: ['acme'], domains: ['Kite.example'] },
      roles: { lead: { groups: ['acme/leads'] } },
      scopes: { read: 'anyone', write: { groups: ['acme/leads'] } },
    });
  });

  test('a member is known by number, and gets only the scopes that are theirs', async () => {
    useAccount();
    const scope = 'read write admin';
    expect(await server.whoami({ scope })).toMatchObject({
      id: `${gitHub.url}#7`,
      roles: [],
      scopes: ['read'],
      claims: { login: 'ada' },
    });
    expect(gitHub.requests.at(-1)?.get('scope')).toBe('user:email read:org');
    useAccount().memberships['/orgs/acme/teams/leads/memberships/ada'] = 'active';
    expect(await server.whoami({ scope })).toMatchObject({ roles: ['lead'], scopes: ['read', 'write'] });
    expect(await server.whoami({ scope: 'read' })).toMatchObject({ scopes: ['read'] });
  });

  test.each([
    [{ memberships: { '/user/memberships/orgs/acme': 'pending' } }, false],
    [{ emails: [{ email: 'a@KITE.example', verified: true }] }, true],
    [{ emails: [{ email: 'a@kite.example', verified: false }] }, false],
    [{ emails: [{ email: 'a@\u212aite.example', verified: true }] }, false],
    [
      {
        emails: [
          { email: 'a@notkite.example', verified: true },
          { email: '"a@kite.example"@b.example', verified: true },
        ],
      },
      false,
    ],
  ])('%j is let in: %s', async (change, isIn) => {
    useAccount({ memberships: {}, ...change });
    expect(Boolean(await server.whoami())).toBe(isIn);
  });

  test('a refresh waits out an outage, and ends once the person has left', async () => {
    const account = useAccount();
    const { refresh_token } = await server.signIn();
    gitHub.state.failure = 502;
    expect(await server.client.refresh(refresh_token)).toMatchObject({ status: 503, error: 'temporarily_unavailable' });
    gitHub.state.failure = undefined;
    const renewed = await server.client.refresh(refresh_token);
    expect(renewed).toMatchObject({ status: 200, token_type: 'Bearer' });
    account.memberships = {};
    expect(await server.client.refresh(renewed.refresh_token)).toMatchObject({ error: 'invalid_grant' });
    expect(await server.ask(renewed.access_token)).toMatchObject({ status: 401 });
  });

  test('of several refreshes at once, one gets tokens, and the sign-in goes on', async () => {
    useAccount();
    const { refresh_token } = await server.signIn();
    const errors: unknown[] = [];
    gitHub.state.held = vi.waitUntil(() => errors.length === 3, 30_000);
    const replies = await Promise.all(
      [1, 2, 3, 4].map(async () => {
        const reply = await server.client.refresh(refresh_token);
        errors.push(reply.error);
        return reply;
      }),
    );
    expect(errors).toEqual([...Array(3).fill('temporarily_unavailable'), undefined]);
    expect(await server.ask(replies.find(({ error }) => !error).access_token)).toMatchObject({ subject: '7' });
  });

  describe('a spent refresh token, just after an expired access token was renewed,', () => {
    const refused = { status: 400, error: 'temporarily_unavailable', error_description: expect.any(String) };
    async function renewed(afterMs = 15 * 60_000) {
      useAccount();
      const old = await server.signIn();
      server.clock.aheadMs += afterMs;
      return [old, await server.client.refresh(old.refresh_token)];
    }
    async function expectEnd(spent, latest, more = {}) {
      expect(await server.client.refresh(spent.refresh_token, more)).toMatchObject({ error: 'invalid_grant' });
      expect(await server.ask(latest.access_token)).toMatchObject({ status: 401 });
    }
    afterEach(() => {
      server.clock.aheadMs = 0;
    });

    test('gets nothing, and the sign-in goes on', async () => {
      const [first, second] = await renewed();
      const third = await server.client.refresh(second.refresh_token);
      for (const spent of [first, second]) expect(await server.client.refresh(spent.refresh_token)).toEqual(refused);
      expect(await server.ask(third.access_token)).toMatchObject({ subject: '7' });
      expect(await server.client.refresh(third.refresh_token)).toMatchObject({ status: 200 });
    });

    test('ends the sign-in after 30 seconds, whatever was refreshed since', async () => {
      const [first, second] = await renewed();
      server.clock.aheadMs += 15_000;
      const third = await server.client.refresh(second.refresh_token);
      server.clock.aheadMs += 15_000;
      await expectEnd(first, third);
    });

    test('ends it at once if it is from before that renewal', async () => {
      const [first, second] = await renewed();
      server.clock.aheadMs += 15 * 60_000;
      await expectEnd(first, await server.client.refresh(second.refresh_token));
    });

    test('ends it at once from another client', async () => {
      const [first, second] = await renewed();
      await expectEnd(first, second, { client_id: documentId });
    });

    test('ends it at once if the access token had time left', async () => {
      const [first, second] = await renewed(10 * 60_000);
      await expectEnd(first, second);
    });
  });

  test.each(['access_token', 'refresh_token'])('revoking the %s ends both', async (kind) => {
    const tokens = await server.signIn();
    expect(await server.ask(tokens.access_token)).toMatchObject({ subject: '7' });
    expect([await server.client.revoke(tokens[kind]), await server.client.revoke('none')]).toEqual([
      { status: 200 },
      { status: 200 },
    ]);
    expect(await server.ask(tokens.access_token)).toMatchObject({ status: 401 });
    expect(await server.client.refresh(tokens.refresh_token)).toMatchObject({ error: 'invalid_grant' });
  });

  test("nothing passes as another kind of token, nor does the provider's", async () => {
    const [code, tokens] = [await server.codeFor(), await server.signIn()];
    for (const token of [
      code,
      `mcp_at_${code}`,
      `mcp_at_${tokens.refresh_token}`,
      ...[...gitHub.state.tokens.keys()].slice(-1),
    ]) {
      expect(await server.ask(token)).toMatchObject({ status: 401 });
    }
    expect(await server.client.refresh(code)).toMatchObject({ error: 'invalid_grant' });
    expect(await server.client.refresh(tokens.refresh_token, { scope: 'write' })).toMatchObject({
      error: 'invalid_scope',
    });
  });

  test.each([
    [{ code_verifier: 'w'.repeat(43) }, 'invalid_grant'],
    [{ code_verifier: '' }, 'invalid_grant'],
    [{ redirect_uri: `${redirectUri}/` }, 'invalid_request'],
    [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
    [{ client_id: documentId }, 'invalid_grant'],
    [{ client_id: 'unknown' }, 'invalid_client'],
    [{ grant_type: 'client_credentials' }, 'invalid_client'],
  ])('a code with %j gets %s', async (change, error) => {
    expect(await server.client.redeem(await server.codeFor(), change)).toMatchObject({ status: 400, error });
  });

  test('a client that has a secret must give it', async () => {
    const client = await registered(server.origin, redirectUri, { token_endpoint_auth_method: 'client_secret_post' });
    const code = await server.codeFor({}, client);
    for (const client_secret of ['', 'wrong'])
      expect(await client.redeem(code, { client_secret })).toMatchObject({ error: 'invalid_client' });
    const { refresh_token } = await client.redeem(code, { client_secret: client.secret });
    expect(await client.refresh(refresh_token)).toMatchObject({ error: 'invalid_client' });
    expect(await client.refresh(refresh_token, { client_secret: client.secret })).toMatchObject({ status: 200 });
  });

  test('a client with a metadata document needs no registration', async () => {
    const as = { client_id: documentId };
    expect((await textBrowser(redirectUri).open(server.client.authorizeUrl(as))).text).toContain(
      '<dd>desk.example</dd>',
    );
    expect(await server.ask((await server.client.redeem(await server.codeFor(as), as)).access_token)).toMatchObject({
      subject: '7',
    });
  });

  test.each([
    [{ redirect_uri: 'https://other.example/done' }, 'redirect_uri'],
    [{ code_challenge: '' }, 'code_challenge'],
    [{ code_challenge_method: 'plain' }, 'S256'],
    [{ response_type: 'token' }, 'response_type'],
    [{ resource: 'https://other.example/mcp' }, 'resource'],
    [{ client_id: 'unknown' }, 'not registered'],
  ])('a request with %j is refused on a page, with no redirect', async (change, reason) => {
    const response = await fetch(server.client.authorizeUrl(change), { redirect: 'manual' });
    expect([response.status, response.headers.get('x-frame-options')]).toEqual([400, 'DENY']);
    expect(await response.text()).toContain(reason);
  });

  test('consent counts only from its own page, in its own browser', async () => {
    const [browser, other] = [textBrowser(redirectUri), textBrowser(redirectUri)];
    const [page] = await Promise.all([browser, other].map(({ open }) => open(server.client.authorizeUrl())));
    expect((await other.submit(page, { decision: 'allow' })).status).toBe(400);
    expect((await browser.submit(page, { decision: 'allow' }, { origin: 'http://localhost:9' })).status).toBe(400);
    const { searchParams } = (await browser.submit(page, { decision: 'deny' })).url;
    expect(Object.fromEntries(searchParams)).toEqual({ error: 'access_denied', state: 'my state', iss: server.origin });
  });

  test("the provider's answer counts only in the browser that gave consent", async () => {
    const { url } = await textBrowser(gitHub.url).allow(server.client.authorizeUrl());
    expect(await textBrowser(redirectUri).open(url.href)).toMatchObject({
      status: 400,
      text: expect.stringContaining('Start again'),
    });
  });

  test('strangers who register and begin sign-ins store nothing', async () => {
    const put = vi.spyOn(loginOf(server.app)?.records as never, 'put');
    await textBrowser(gitHub.url).allow((await registered(server.origin, redirectUri)).authorizeUrl());
    expect(put).not.toHaveBeenCalled();
    expect((await fetch(`${server.origin}/oauth/register`, { method: 'POST', body: ' '.repeat(40_000) })).status).toBe(
      413,
    );
  });

  test('a code lasts 5 minutes, an access token 15, and an unused refresh token 30 days', async () => {
    const [code, tokens] = [await server.codeFor(), await server.signIn()];
    server.clock.aheadMs = 5 * 60_000;
    expect(await server.client.redeem(code)).toMatchObject({ error: 'invalid_grant' });
    expect(await server.ask(tokens.access_token)).toMatchObject({ subject: '7' });
    server.clock.aheadMs = 15 * 60_000;
    expect(await server.ask(tokens.access_token)).toMatchObject({ status: 401 });
    const renewed = await server.client.refresh(tokens.refresh_token);
    expect(renewed.status).toBe(200);
    server.clock.aheadMs += 30 * 24 * 3600_000;
    expect(await server.client.refresh(renewed.refresh_token)).toMatchObject({ error: 'invalid_grant' });
  });
});

const usualScopes = ['openid', 'email', 'profile'];
const ada = { sub: '1', email: 'ada@example.com', email_verified: true };

test("Google's domain is the Workspace's, not the address's", async () => {
  const google = await openIdMock('', usualScopes);
  const server = await serverWith({
    provider: { kind: 'google', url: google.url },
    allow: { domains: ['example.com'] },
  });
  google.state.claims = ada;
  expect(await server.whoami()).toBeUndefined();
  google.state.claims = { ...ada, hd: 'example.com' };
  expect(await server.client.refresh((await server.signIn()).refresh_token)).toMatchObject({ status: 200 });
  expect(google.requests.at(-1)?.get('access_type')).toBe('offline');
  for (const change of [{ aud: 'other' }, { iss: 'https://other.example' }, { nonce: 'other' }]) {
    google.state.claims = { ...ada, hd: 'example.com', ...change };
    expect((await textBrowser(redirectUri).allow(server.client.authorizeUrl())).status).toBe(502);
  }
});

test("Entra ID's subject is the object id, and an address needs `xms_edov`", async () => {
  const tenant = '11111111-2222-3333-4444-555555555555';
  const entra = await openIdMock(`/${tenant}/v2.0`, [...usualScopes, 'offline_access']);
  const allow = { domains: ['example.com'], groups: ['group-id'] };
  const server = await serverWith({ provider: { kind: 'entra', url: entra.url, tenant }, allow });
  const claims = { sub: 'pairwise', oid: 'object', tid: tenant, email: ada.email, preferred_username: ada.email };
  entra.state.claims = claims;
  expect(await server.whoami()).toBeUndefined();
  entra.state.claims = { ...claims, groups: ['group-id'] };
  expect((await server.whoami()).claims.email).toBeUndefined();
  entra.state.claims = { ...claims, xms_edov: true };
  expect(await server.whoami({ resource: server.url })).toMatchObject({
    subject: 'object',
    claims: { email: ada.email },
  });
  expect(entra.requests.at(-1)?.has('prompt')).toBe(false);
  await expect(serverWith({ provider: { kind: 'entra', url: entra.url, tenant: 'common' }, allow })).rejects.toThrow(
    'GUID',
  );
});

test("Cognito's groups have a claim of their own, and its user's info says `true` as text", async () => {
  const cognito = await openIdMock('/pool', usualScopes, { basicOnly: true });
  const server = await serverWith({
    provider: { kind: 'openid', issuer: `${cognito.url}/pool`, groups: 'cognito:groups' },
    allow: { emails: [ada.email] },
    roles: { lead: { groups: ['leads'] } },
  });
  Object.assign(cognito.state, {
    claims: { sub: '1', 'cognito:groups': ['leads'] },
    userInfo: { ...ada, email_verified: 'true' },
  });
  expect(await server.whoami()).toMatchObject({ roles: ['lead'] });
  // The user's info vouches for another address than the token names.
  Object.assign(cognito.state, {
    claims: { sub: '1', email: ada.email },
    userInfo: { ...ada, email: 'eve@example.com' },
  });
  expect(await server.whoami()).toBeUndefined();
});

const groupsClaim = 'https://orders.example/groups';

test.each([
  // Its issuer ends in a slash, and only a namespaced claim reaches the token.
  ['Auth0', '/', [], { groups: groupsClaim }, { ...ada, [groupsClaim]: ['leads'] }, undefined],
  // Its ID token is thin: the rest is in the user's info, and `groups` is a scope.
  ['Okta', '', ['groups'], {}, { sub: '1', email: ada.email }, { ...ada, groups: ['Everyone', 'leads'] }],
  // It knows no scope `groups`, and a mapper adds the claim.
  ['Keycloak', '/realms/staff', ['roles'], {}, { ...ada, typ: 'ID', azp: 'orders', groups: ['leads'] }, undefined],
])(
  "%s's recipe gives a role by group, and keeps it over a refresh",
  async (_name, path, scopes, more, claims, userInfo) => {
    const provider = await openIdMock(path, [...usualScopes, 'offline_access', ...scopes]);
    Object.assign(provider.state, { claims, userInfo });
    const server = await serverWith({
      provider: { kind: 'openid', issuer: provider.url + path, ...more },
      allow: { emails: [ada.email] },
      roles: { lead: { groups: ['leads'] } },
    });
    const renewed = await server.client.refresh((await server.signIn()).refresh_token);
    expect(await server.ask(renewed.access_token)).toMatchObject({ subject: '1', roles: ['lead'] });
    expect(provider.requests.at(-1)?.get('scope')?.includes('groups')).toBe(scopes.includes('groups'));
  },
);

test('behind https, cookies are for this host alone, and the endpoints are at the origin of the audience', async () => {
  const provider = { kind: 'github', url: (await gitHubMock()).url } as const;
  const settings = {
    audience: 'https://orders.example/api/mcp',
    clientId: 'orders',
    provider,
    allow: 'anyone',
  } as const;
  const { origin } = await inProcess(() => ({ auth: bearer([loginTokens]), features: [login(settings)] }));
  const { headers } = await fetch((await registered(origin, redirectUri)).authorizeUrl());
  expect(headers.getSetCookie()).toEqual([
    expect.stringMatching(/^__Host-mcp-form=.*; Path=\/; HttpOnly; Secure; SameSite=Lax$/),
  ]);
  expect(await (await fetch(`${origin}/.well-known/oauth-authorization-server`)).json()).toMatchObject({
    issuer: 'https://orders.example',
    token_endpoint: 'https://orders.example/oauth/token',
  });
});

test('a file is closed to its owner once they lose the role of its tool, or leave `allow`', async () => {
  const provider = await openIdMock('', usualScopes);
  provider.state.claims = ada;
  const [allow, lead] = [{ emails: [ada.email] }, { emails: [ada.email] }];
  const settings = { clientId: 'orders', clientSecret: 'the-client-secret', allow, roles: { lead } };
  const report: Tool = {
    ...scoped('report'),
    roles: ['lead'],
    action: async (_input, ctx) => JSON.stringify((await ctx.file('report.csv', 'Totals')).url),
  };
  const { origin, url } = await inProcess((audience) => ({
    auth: bearer([loginTokens]),
    tools: [report],
    features: [login({ ...settings, audience, provider: { kind: 'openid', issuer: provider.url } }), files()],
  }));
  const [browser, client] = [textBrowser(redirectUri), await registered(origin, redirectUri)];
  async function signIn() {
    const code = (await textBrowser(redirectUri).allow(client.authorizeUrl())).url.searchParams.get('code') as string;
    return { authorization: `Bearer ${(await client.redeem(code)).access_token}` };
  }
  const headers = await signIn();
  const link = JSON.parse((await post(url, callOf('2026-07-28', 'report'), headers)).json.result.content[0].text);
  const clicked = async () => (await browser.open(link, { headers: { accept: 'text/html' } })).text;

  expect([await clicked(), (await fetch(link, { headers })).status]).toEqual(['Totals', 200]);
  const asked = provider.requests.length;
  expect([await clicked(), provider.requests.length]).toEqual(['Totals', asked]);
  // Each change stands for a restart with other rules, which the browser's cookie outlives.
  allow.emails = [];
  expect(await clicked()).toContain('This account has no access');
  [allow.emails, lead.emails] = [[ada.email], []];
  expect(await clicked()).toContain('There is no such file');
  expect((await fetch(link, { headers: await signIn() })).status).toBe(404);
});
