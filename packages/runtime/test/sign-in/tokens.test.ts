import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { beforeAll, describe, expect, test } from 'vitest';
import { serve } from '../../../../test/support/upstream.js';
import { bearer } from '../../src/web/auth/bearer.js';
import { introspection, oauth } from '../../src/web/auth/oauth.js';
import type { ScopeSettings } from '../../src/web/auth/scopes.js';
import { inProcess, scoped } from './in-process.js';
import { formOf } from './support.js';

const { privateKey, publicKey } = await generateKeyPair('ES256');
const url = 'https://orders.example/mcp';
const opaque: Record<string, object> = {};
const asked: string[] = [];
let issuer: string;

beforeAll(async () => {
  issuer = await serve(async (incoming, outgoing) => {
    const send = (body: object, status = 200) => outgoing.writeHead(status).end(JSON.stringify(body));
    if (incoming.url === '/keys') return send({ keys: [await exportJWK(publicKey)] });
    if (incoming.url !== '/ask')
      return send({ issuer, jwks_uri: `${issuer}/keys`, introspection_endpoint: `${issuer}/ask` });
    if (incoming.headers.authorization !== `Basic ${btoa('orders:sesame')}`)
      return send({ error: 'invalid_client' }, 401);
    const token = (await formOf(incoming)).get('token') ?? '';
    asked.push(token);
    return token === 'outage' ? send({}, 500) : send(opaque[token] ?? { active: false });
  });
});

const sign = (claims: object, typ = 'JWT') =>
  new SignJWT({ iss: issuer, sub: 'ada', ...claims })
    .setProtectedHeader({ alg: 'ES256', typ })
    .setExpirationTime('5m')
    .sign(privateKey);

function serverFor(audience: string, scopes: string[] = [], rules: ScopeSettings = {}, more = {}) {
  const tools = [scoped('whoami'), ...scopes.map((scope, index) => scoped(`tool${index}`, [scope]))];
  return inProcess(() => ({ auth: bearer([oauth({ issuer, audience, ...more })], rules), tools }));
}

test.each([
  ["Cognito's access token", 'app', { client_id: 'app', token_use: 'access' }, true],
  ["Cognito's access token for another client", 'app', { client_id: 'other', token_use: 'access' }, false],
  ['a token of this client for another audience', 'app', { client_id: 'app', aud: 'other' }, false],
  ["Cognito's ID token", 'app', { aud: 'app', token_use: 'id' }, false],
  ['an ID token with no mark', 'app', { aud: 'app', azp: 'app', email: 'ada@example.com' }, false],
  ["Entra ID's ID token", 'app', { aud: 'app', tid: 't', roles: ['admin'] }, false],
  ["Entra ID's token for an app", 'app', { aud: 'app', tid: 't', azpacr: '1' }, true],
  ['an ID token for a client whose id is a URL', url, { aud: url, nonce: 'n' }, false],
  ['an ID token with the hash of an access token', url, { aud: url, at_hash: 'h' }, false],
  ["Keycloak's ID token", url, { aud: url, typ: 'ID' }, false],
  ["Keycloak's refresh token", url, { aud: url, typ: 'Refresh', scope: 'a' }, false],
  ["Keycloak's access token, with a nonce", 'app', { aud: 'app', typ: 'Bearer', nonce: 'n' }, true],
  ['a token with scopes', 'app', { aud: 'app', scope: 'a' }, true],
])('%s', async (_, audience, claims, passes) => {
  expect(await (await serverFor(audience)).ask(await sign(claims))).toMatchObject(
    passes ? { subject: 'ada' } : { status: 401 },
  );
});

describe('scopes', () => {
  test.each(['api://orders', 'a-guid'])(
    'of Entra ID are written whole, and held short or as roles, for %s',
    async (aud) => {
      const { ask } = await serverFor(aud, ['api://orders/orders.read', 'api://orders/orders.write']);
      expect(await ask('')).toEqual({ status: 401, scope: 'api://orders/orders.read' });
      for (const claims of [
        { scp: 'orders.read', roles: ['orders.write'] },
        { roles: ['orders.read'], azpacr: '1' },
      ]) {
        const token = await sign({ aud, ...claims });
        expect(await ask(token, 'tool0')).toMatchObject({ subject: 'ada' });
        expect(await ask(token, 'tool1')).toEqual({
          status: 403,
          scope: 'api://orders/orders.write api://orders/orders.read',
        });
      }
    },
  );

  test("of other issuers are neither a token's roles nor the ends of its scopes", async () => {
    const { ask } = await serverFor(url, ['admin', 'https://other.example/admin']);
    expect(await ask(await sign({ aud: url, roles: ['admin'] }), 'tool0')).toMatchObject({ status: 403 });
    expect(await ask(await sign({ aud: url, scope: 'admin' }), 'tool1')).toMatchObject({ status: 403 });
  });

  test.each([
    [['a:read', 'a:write', 'a:read_write', 'thread'], {}, 'a:read'],
    [['orders'], {}, 'orders'],
    [['a:write', 'admin'], {}, undefined],
    [['a:read', 'a:write'], { scopes: ['a:write'] }, 'a:write'],
  ])('of a first sign-in, among %j with %j, are %s', async (declared, rules, scope) => {
    const { ask, origin } = await serverFor(url, declared, rules);
    expect([await ask(''), await ask('stale')]).toEqual([0, 1].map(() => ({ status: 401, scope })));
    const metadata = await (await fetch(`${origin}/.well-known/oauth-protected-resource/mcp`)).json();
    expect(metadata.scopes_supported?.join(' ')).toBe(scope);
  });

  test.each([
    ['admin', [200, 200, 403]],
    ['a:write', [200, 200, 403]],
    ['a:read', [200, 403, 403]],
    ['a:*', [200, 200, 403]],
    ['* a', [403, 403, 403]],
  ])('that %s covers', async (scope, statuses) => {
    const { ask } = await serverFor(url, ['a:read', 'a:write', 'ab:read'], {
      implies: { admin: ['a:write', 'admin'], 'a:write': ['a:read'] },
    });
    const token = await sign({ aud: url, scope });
    expect(await Promise.all([0, 1, 2].map(async (index) => (await ask(token, `tool${index}`)).status ?? 200))).toEqual(
      statuses,
    );
  });
});

describe('an opaque token', () => {
  let server: Awaited<ReturnType<typeof serverFor>>;
  const good = { active: true, sub: 'bob', aud: [url], scope: 'a', roles: ['lead'], token_type: 'Bearer' };
  beforeAll(async () => {
    server = await serverFor(
      url,
      [],
      {},
      { introspect: introspection({ clientId: 'orders', clientSecret: 'sesame' }) },
    );
  });

  test('is asked about once, and a JWT never', async () => {
    opaque.good = good;
    for (const caller of [...(await Promise.all([server.ask('good'), server.ask('good')])), await server.ask('good')]) {
      expect(caller).toMatchObject({ id: `${issuer}#bob`, scopes: ['a'], roles: ['lead'] });
    }
    expect(await server.ask(await sign({ aud: url }))).toMatchObject({ subject: 'ada' });
    expect(asked).toEqual(['good']);
  });

  test.each([
    { active: false },
    { aud: 'other' },
    { aud: undefined },
    { iss: 'other' },
    { exp: 1 },
    { sub: undefined },
    { token_type: 'refresh_token' },
    { aud: undefined, client_id: url, token_type: undefined },
    { cnf: {} },
  ])('is refused with %j', async (change) => {
    opaque.bad = { ...good, ...change };
    expect(await server.ask('bad')).toMatchObject({ status: 401 });
  });

  test('is neither let in nor called invalid while the issuer fails', async () => {
    expect(await server.ask('outage')).toMatchObject({ status: 503 });
  });
});
