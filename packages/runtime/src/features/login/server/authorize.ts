// The person's part: consent here, then the provider, then back to the client.

import OAuth2Server from '@node-oauth/oauth2-server';
import { sha256 } from '../../../core/bytes.js';
import { reasonOf } from '../../../web/auth/oauth-client.js';
import { givenBy, idOf, includes, nameOf } from '../base/people.js';
import type { Browser } from '../browser/browser.js';
import { consentForm } from '../browser/consent-page.js';
import { PageError, page, redirect } from '../browser/pages.js';
import { grantTypes, hasDocument } from '../clients/clients.js';
import { type ClientMetadata, InvalidClient, isRegistered } from '../clients/metadata.js';
import { type LoginContext, titleOf } from './context.js';
import { readParameters } from './parameters.js';

/** An authorization request that was found valid. */
interface Authorization {
  client: string;
  redirectUri: string;
  state: string | undefined;
  codeChallenge: string;
  scopes: string[];
}

/** Why someone signs in: to let a client in, or to see a page of this server. */
type Intent = { authorization: Authorization } | { returnTo: string };

/** Who is in the browser. */
export interface Visitor {
  id: string;
  name: string;
  roles: string[];
}

/** The cookie outlives a restart, so it counts only under the rules that let the person in. */
interface AdmittedVisitor extends Visitor {
  rulesHash: string;
}

const faulty = 'The app sent a faulty request';

/** A fault is shown here and not sent to the redirect URI, which anyone could have registered. */
export async function authorize(context: LoginContext, browser: Browser): Promise<Response> {
  const clientId = browser.query.get('client_id') ?? '';
  const client = await context.clients.metadataOf(clientId).catch((error: unknown) => {
    const isInvalid = error instanceof InvalidClient;
    if (!isInvalid) context.app.log.info("A client's metadata could not be read.", { reason: reasonOf(error) });
    throw new PageError(400, 'This app cannot sign in', isInvalid ? error.message : 'Its metadata could not be read.');
  });
  const authorization = await validate(context, browser.query, client).catch((error: unknown) => {
    throw error instanceof OAuth2Server.OAuthError ? new PageError(400, faulty, error.message) : error;
  });
  const provider = await context.provider();
  const form = consentForm({
    ...authorization,
    client: client.name,
    publisher: hasDocument(clientId) ? new URL(clientId).host : undefined,
    provider: provider.name,
    providerScopes: provider.request(true).scopes,
    form: await browser.sealForm('consent', authorization),
  });
  return page(titleOf(context.app), 'Allow this app?', form);
}

/** The library checks a request and makes its code in one go. That code is dropped, since nobody has signed in yet. */
async function validate(
  { audience, grants }: LoginContext,
  parameters: URLSearchParams,
  client: ClientMetadata,
): Promise<Authorization> {
  const query = readParameters(parameters, audience);
  if (!query.redirect_uri && client.redirectUris.length > 1)
    throw new PageError(400, faulty, 'It has no `redirect_uri`.');
  if (query.code_challenge_method !== 'S256' || !/^[\w-]{43}$/.test(query.code_challenge ?? '')) {
    throw new PageError(400, faulty, 'It needs a `code_challenge`, with S256 as the `code_challenge_method`.');
  }
  const model: Partial<OAuth2Server.AuthorizationCodeModel> = {
    getClient: async (id) => ({ id, grants: grantTypes, redirectUris: client.redirectUris }),
    validateRedirectUri: async (uri) => isRegistered(uri, client),
    saveAuthorizationCode: async (code, owner, user) => ({ ...code, client: owner, user }),
  };
  const checked = await new OAuth2Server({ model: model as OAuth2Server.AuthorizationCodeModel }).authorize(
    new OAuth2Server.Request({ method: 'GET', headers: {}, query }),
    new OAuth2Server.Response(),
    { allowEmptyState: true, requirePKCE: true, authenticateHandler: { handle: () => ({}) } },
  );
  return {
    client: await sha256(checked.client.id),
    redirectUri: checked.redirectUri,
    state: query.state,
    codeChallenge: checked.codeChallenge as string,
    scopes: grants.grantable(checked.scope),
  };
}

export async function consent(context: LoginContext, browser: Browser): Promise<Response> {
  const { data: authorization, fields } = await browser.readForm<Authorization>('consent');
  if (fields.get('decision') === 'allow') return toProvider(context, browser, { authorization });
  return redirect(replyUrl(context, authorization, { error: 'access_denied' }));
}

/** The person in the browser, or the redirect that signs them in and brings them back to this page. */
export async function identifyVisitor(context: LoginContext, browser: Browser): Promise<Visitor | Response> {
  const { pathname, search } = new URL(browser.request.url);
  const visitor = await browser.recall<AdmittedVisitor>('visitor');
  if (visitor?.rulesHash === (await rulesHashOf(context))) return visitor;
  return toProvider(context, browser, { returnTo: pathname + search });
}

function rulesHashOf({ settings }: LoginContext): Promise<string> {
  return sha256(JSON.stringify([settings.allow, settings.roles]));
}

async function toProvider(context: LoginContext, browser: Browser, intent: Intent): Promise<Response> {
  const provider = await context.provider();
  const { scopes, parameters } = provider.request('authorization' in intent);
  return redirect(
    await provider.upstream.authorizationUrl(await browser.startRedirect('login', intent), scopes, parameters),
  );
}

export async function callback(context: LoginContext, browser: Browser): Promise<Response> {
  const { app, settings, grants, audience } = context;
  const { attempt, data: intent } = await browser.finishRedirect<Intent>('login');
  const back =
    'authorization' in intent ? replyUrl(context, intent.authorization, { error: 'access_denied' }) : undefined;
  const provider = await context.provider();
  const failed = (error: unknown): never => {
    app.log.warn('A sign-in failed at the provider.', { reason: reasonOf(error) });
    const status = browser.query.has('error') ? 403 : 502;
    throw new PageError(status, 'You are not signed in', `${provider.name} did not confirm who you are.`, back);
  };
  const reply = await provider.upstream.exchange(browser.query, attempt).catch(failed);
  const person = await provider.identify(reply).catch(failed);
  if (!includes(settings.allow, person)) {
    app.log.info('Someone outside `allow` signed in.', {
      caller: idOf(person),
      hasVerifiedAddress: person.emails.length > 0,
      groupCount: person.groups.length,
    });
    const unverified = person.emails.length === 0 ? ', with no verified address' : '';
    const message = `You signed in to ${provider.name} as ${nameOf(person)}${unverified}. Use another account, or ask whoever runs this server to let you in.`;
    throw new PageError(403, 'This account has no access', message, back);
  }
  if ('returnTo' in intent) {
    const visitor: AdmittedVisitor = {
      id: idOf(person),
      name: nameOf(person),
      roles: givenBy(settings.roles, person),
      rulesHash: await rulesHashOf(context),
    };
    await browser.remember('visitor', visitor);
    return redirect(audience.origin + intent.returnTo);
  }
  const { client, scopes, redirectUri, codeChallenge } = intent.authorization;
  const code = await grants.create({ client, person, scopes, upstream: reply.tokens }, { redirectUri, codeChallenge });
  return redirect(replyUrl(context, intent.authorization, { code }));
}

function replyUrl(
  { audience }: LoginContext,
  { redirectUri, state }: Authorization,
  fields: Record<string, string>,
): string {
  const url = new URL(redirectUri);
  const reply = { ...fields, ...(state && { state }), iss: audience.origin };
  for (const [name, value] of Object.entries(reply)) url.searchParams.set(name, value);
  return url.href;
}
