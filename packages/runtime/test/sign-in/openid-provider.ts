import type { RequestListener } from 'node:http';
import { exportJWK, generateKeyPair } from 'jose';
import Provider from 'oidc-provider';
import { serve } from '../../../../test/support/upstream.js';
import { formOf } from './support.js';

/** A real OpenID provider on loopback. Its page asks for a name and no password. */
export async function openIdProvider(name: string, client: object, accounts: Record<string, object>) {
  let listener: RequestListener;
  const issuer = await serve((incoming, outgoing) => listener(incoming, outgoing));
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  const lifetimes = { AccessToken: 3600 };
  const provider = new Provider(issuer, {
    clients: [{ grant_types: ['authorization_code', 'refresh_token'], ...client }],
    jwks: { keys: [await exportJWK(privateKey)] },
    // Cookies do not tell the ports of one host apart.
    cookies: {
      keys: [name],
      names: { session: `${name}_session`, interaction: `${name}_step`, resume: `${name}_resume` },
    },
    claims: { email: ['email', 'email_verified'], profile: ['name'], groups: ['groups'] },
    features: { devInteractions: { enabled: false }, revocation: { enabled: true }, introspection: { enabled: true } },
    rotateRefreshToken: true,
    ttl: {
      AccessToken: () => lifetimes.AccessToken,
      Grant: 3600,
      IdToken: 3600,
      Interaction: 600,
      RefreshToken: 3600,
      Session: 3600,
    },
    findAccount: (_ctx, sub) => accounts[sub] && { accountId: sub, claims: () => ({ sub, ...accounts[sub] }) },
    renderError(ctx, out) {
      ctx.body = JSON.stringify(out);
    },
  });
  const [grantTypes, issued]: string[][] = [[], []];
  provider.on('grant.success', ({ oidc, body }) => {
    grantTypes.push(oidc.params.grant_type);
    issued.push(body.access_token, body.refresh_token ?? body.access_token);
  });
  const answer = provider.callback();
  listener = async (incoming, outgoing) => {
    if (!incoming.url?.startsWith('/interaction/')) return answer(incoming, outgoing);
    if (incoming.method === 'GET') {
      outgoing.setHeader('content-type', 'text/html');
      return outgoing.end(
        `<form method="post"><input name="account" aria-label="${name} account"><button>Go</button></form>`,
      );
    }
    const { params } = await provider.interactionDetails(incoming, outgoing);
    const accountId = (await formOf(incoming)).get('account');
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    await provider.interactionFinished(incoming, outgoing, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  };
  return { issuer, provider, lifetimes, grantTypes, issued };
}
