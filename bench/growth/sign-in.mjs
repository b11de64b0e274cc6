import { equal } from 'node:assert/strict';
import { freePort, httpClient, httpConnection, modern, resultOf } from '../clients.mjs';
import { callTool, expectText, using } from '../measure.mjs';
import { inkwire } from '../peers/inkwire.mjs';
import { afterScenario } from './clean-up.mjs';
import { constant } from './jobs.mjs';
import { builtProject, connected, document, stateIn } from './projects.mjs';
import { importSupport } from './test-support.mjs';

/** The text browser stops before it. */
const redirectUri = 'http://127.0.0.1:9/done';

function projectOf(origin, provider, service) {
  const app = { clientId: 'orders', clientSecret: '{{env.CLIENT_SECRET}}' };
  const login = {
    ...app,
    provider: { issuer: provider },
    allow: { domains: ['example.com'] },
    roles: { staff: 'anyone' },
  };
  const endpoint = `${service}/login/oauth`;
  return builtProject({
    'server.md': document({
      env: { CLIENT_SECRET: { secret: true } },
      auth: { login, audience: `${origin}/mcp` },
      connections: { hub: { ...app, authorizeUrl: `${endpoint}/authorize`, tokenUrl: `${endpoint}/access_token` } },
    }),
    'tools/whoami.md': document({ description: 'Names the caller.', roles: ['staff'] }, 'You are {{caller.subject}}.'),
    'tools/hub.md': document({ description: 'Reads a connection.', run: './hub.js' }),
    'tools/hub.js': "export default async (_, ctx) => (await ctx.connection('hub')).token.slice(0, 4);",
  });
}

function granted(tokens) {
  equal(tokens.status, 200);
  return tokens;
}

/** People sign in at a mock of an OpenID provider, and each connects an account at a mock of GitHub. */
export const signIns = {
  feature: 'Sign-in',
  size: 100,
  of: 'people',
  async start(size) {
    const { gitHubMock, openIdMock } = await importSupport('packages/runtime/test/sign-in/mocks.ts');
    const { registered, stateKey, textBrowser } = await importSupport('packages/runtime/test/sign-in/support.ts');
    const provider = await openIdMock('', ['openid', 'email', 'profile', 'offline_access']);
    const port = await freePort();
    const origin = `http://127.0.0.1:${port}`;
    const folder = projectOf(origin, provider.url, (await gitHubMock()).url);
    const env = { ...stateIn(folder), MCP_STATE_KEY: stateKey, CLIENT_SECRET: 'the-client-secret' };
    const startServer = () => httpClient(inkwire.http, folder, modern, { port, env });
    let server = await startServer();
    afterScenario(() => server.stop());

    const app = await registered(origin, redirectUri);
    const clientOf = (tokens) => httpConnection(origin, modern, { token: tokens.access_token });
    async function signIn(sub, browser = textBrowser(redirectUri)) {
      provider.state.claims = { sub, email: `${sub}@example.com`, email_verified: true };
      const { url } = await browser.allow(app.authorizeUrl());
      return granted(await app.redeem(url.searchParams.get('code')));
    }
    async function signInAndConnect(sub) {
      const browser = textBrowser(redirectUri);
      const tokens = await signIn(sub, browser);
      const { content } = await using(clientOf(tokens), (client) => resultOf(client, 'tools/call', { name: 'hub' }));
      expectText((await browser.open(/http\S+/.exec(content[0].text)[0])).text, 'hub is connected');
      return tokens;
    }
    let tokens;
    for (let person = 1; person <= size; person++) tokens = await signInAndConnect(`person_${person}`);
    // Or the server with more people would be the warmer one.
    await server.stop();
    server = await startServer();

    const client = await connected(clientOf(tokens));
    return [
      constant('A call with a token', () => callTool(client, { name: 'whoami' }, `You are person_${size}.`)),
      constant('A call that reads a connection', () => callTool(client, { name: 'hub' }, 'gho_')),
      constant('A refresh', async () => {
        tokens = granted(await app.refresh(tokens.refresh_token));
      }),
      constant(
        'A whole sign-in',
        () => signIn('newcomer'),
        (last) => app.revoke(last.access_token),
      ),
    ];
  },
};
