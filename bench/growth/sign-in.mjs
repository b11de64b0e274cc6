import { equal } from 'node:assert/strict';
import { freePort, httpClient, httpConnection, modern } from '../clients.mjs';
import { callTool } from '../measure.mjs';
import { inkwire } from '../peers/inkwire.mjs';
import { afterScenario } from './clean-up.mjs';
import { constant } from './jobs.mjs';
import { builtProject, connected, document, stateIn } from './projects.mjs';
import { importSupport } from './test-support.mjs';

/** The text browser stops before it. */
const redirectUri = 'http://127.0.0.1:9/done';

/** Each stored sign-in is another person's, at a mock of an OpenID provider. */
export const signIns = {
  feature: 'Sign-in',
  size: 100,
  of: 'people signed in',
  async start(size) {
    const { openIdMock } = await importSupport('packages/runtime/test/sign-in/mocks.ts');
    const { registered, stateKey, textBrowser } = await importSupport('packages/runtime/test/sign-in/support.ts');
    const provider = await openIdMock('', ['openid', 'email', 'profile', 'offline_access']);
    const port = await freePort();
    const origin = `http://127.0.0.1:${port}`;
    const login = {
      provider: { issuer: provider.url },
      clientId: 'orders',
      clientSecret: '{{env.CLIENT_SECRET}}',
      allow: { domains: ['example.com'] },
      roles: { staff: 'anyone' },
    };
    const folder = builtProject({
      'server.md': document({ env: { CLIENT_SECRET: { secret: true } }, auth: { login, audience: `${origin}/mcp` } }),
      'tools/whoami.md': document(
        { description: 'Names the caller.', roles: ['staff'] },
        'You are {{caller.subject}}.',
      ),
    });
    const env = { ...stateIn(folder), MCP_STATE_KEY: stateKey, CLIENT_SECRET: 'the-client-secret' };
    const startServer = () => httpClient(inkwire.http, folder, modern, { port, env });
    let server = await startServer();
    afterScenario(() => server.stop());

    const app = await registered(origin, redirectUri);
    const granted = (tokens) => {
      equal(tokens.status, 200);
      return tokens;
    };
    async function signIn(sub) {
      provider.state.claims = { sub, email: `${sub}@example.com`, email_verified: true };
      const { url } = await textBrowser(redirectUri).allow(app.authorizeUrl());
      return granted(await app.redeem(url.searchParams.get('code')));
    }
    for (let person = 1; person < size; person++) await signIn(`person_${person}`);
    // Or the server with more sign-ins would be the warmer one.
    await server.stop();
    server = await startServer();
    let tokens = await signIn('ada');
    const client = await connected(httpConnection(origin, modern, { token: tokens.access_token }));
    return [
      constant('A call with a token', () => callTool(client, { name: 'whoami' }, 'You are ada.')),
      constant('A refresh', async () => {
        tokens = granted(await app.refresh(tokens.refresh_token));
      }),
      constant(
        'A whole sign-in',
        () => signIn('bob'),
        (last) => app.revoke(last.access_token),
      ),
    ];
  },
};
