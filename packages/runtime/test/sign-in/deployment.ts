// A deployment with two OpenID providers, two replicas and PostgreSQL, which runs during the test file that imports it.
// People reach it through the SDK's client and Chromium.

import { join } from 'node:path';
import {
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { accessibilityFaults, openPage } from '../../../../test/support/browser.js';
import { type Era, eras, newClient, textOf } from '../../../../test/support/client.js';
import { startPostgres } from '../../../../test/support/postgres.js';
import { built } from '../../../../test/support/project.js';
import { serve } from '../../../../test/support/upstream.js';
import { callOf, listening, post, tool } from '../serve/support.js';
import { openIdProvider } from './openid-provider.js';
import { bearer, loadBalancer, registered, stateKey } from './support.js';

const [legacy, modern] = eras;
export const person = (name: string, more = {}) => ({
  email: `${name}@example.com`,
  email_verified: true,
  name,
  ...more,
});
export const people: Record<string, object> = {
  ada: person('ada', { groups: ['leads'] }),
  bob: person('bob'),
  cy: person('cy'),
  dee: person('dee'),
  eve: person('eve', { email: 'eve@elsewhere.example' }),
  mal: person('mal', { email_verified: false }),
};
export const clientName = '<b>Desk</b> & "co"';

export let database: Awaited<ReturnType<typeof startPostgres>>;
export let [idp, crm]: Awaited<ReturnType<typeof openIdProvider>>[] = [];
let balancer: Awaited<ReturnType<typeof loadBalancer>>;
let replicas: Awaited<ReturnType<typeof listening>>[] = [];
export const outputs: { stderr: string }[] = [];
let root = '';
export let [origin, url, redirectUri] = ['', '', ''];

async function startReplicas() {
  const env = {
    PUBLIC_URL: url,
    ISSUER: idp.issuer,
    CRM: crm.issuer,
    CLIENT_SECRET: 'secret-at-the-provider',
    CRM_SECRET: 'secret-at-the-crm',
    MCP_STATE_KEY: stateKey,
    MCP_DATABASE_URL: database.url,
  };
  replicas = await Promise.all(
    [1, 2].map((n) => listening(root, { ...env, MCP_STATE_DIR: join(root, `../state${n}`) })),
  );
  balancer.replicas.splice(0, 2, ...replicas.map((replica) => replica.url));
  outputs.push(...replicas.map(({ output }) => output));
}

export async function restartReplicas() {
  for (const { child } of replicas) child.kill();
  await Promise.all(replicas.map(({ exited }) => exited));
  await startReplicas();
}

beforeAll(async () => {
  balancer = await loadBalancer();
  ({ origin } = balancer);
  url = `${origin}/mcp`;
  redirectUri = `${await serve((_, outgoing) => outgoing.end('Back in the app.'))}/done`;
  const clientAt = (path: string, client_secret: string) => ({
    client_id: 'orders',
    client_secret,
    redirect_uris: [origin + path],
  });
  [root, database, idp, crm] = await Promise.all([
    built({
      'server.md': `---
name: orders
title: Orders
env: { PUBLIC_URL: {}, ISSUER: {}, CRM: {}, CLIENT_SECRET: { secret: true }, CRM_SECRET: { secret: true } }
auth:
  login:
    provider: { issuer: "{{env.ISSUER}}" }
    clientId: orders
    clientSecret: "{{env.CLIENT_SECRET}}"
    allow: { domains: [example.com] }
    roles: { supervisor: { groups: [leads] } }
    scopes: { "orders:read": anyone, "orders:write": { emails: [ada@example.com] } }
  audience: "{{env.PUBLIC_URL}}"
connections:
  crm:
    title: Acme CRM
    authorizeUrl: "{{env.CRM}}/auth?prompt=consent"
    tokenUrl: "{{env.CRM}}/token"
    revokeUrl: "{{env.CRM}}/token/revocation"
    clientId: orders
    clientSecret: "{{env.CRM_SECRET}}"
    scopes: [openid, offline_access]
---`,
      ...tool('whoami', '(_, { caller }) => ({ ...caller, claims: caller.claims.email })', 'scopes: [orders:read]'),
      ...tool('refund', '() => "refunded"', 'scopes: [orders:write]\nroles: [supervisor]'),
      ...tool('report', `async (_, ctx) => (await ctx.file('my report.csv', ctx.caller.subject)).url`),
      ...tool(
        'leak',
        `async (_, ctx) => { const { token } = await ctx.connection('crm'); ctx.log.info(token); return token; }`,
      ),
      'tools/crm_me.md': `---
description: Who the CRM takes the caller for.
task: optional
http:
  url: "{{env.CRM}}/me"
  headers: { Authorization: "Bearer {{connections.crm.token}}" }
---
At the CRM: {{output.sub}}`,
    }),
    startPostgres(),
    openIdProvider('idp', clientAt('/oauth/callback', 'secret-at-the-provider'), people),
    openIdProvider('crm', clientAt('/oauth/connections/crm/callback', 'secret-at-the-crm'), {
      'crm-ada': {},
      'crm-bob': {},
      'crm-cy': {},
    }),
  ]);
  await startReplicas();
}, 180_000);

afterAll(async () => {
  for (const { child } of replicas) child.kill('SIGKILL');
  await database?.stop();
});

export const newPage = async () => (await openPage({ viewport: { width: 720, height: 620 } })).page;
export const heading = (page: Page) => page.getByRole('heading').textContent();

/** Checks that a page is accessible. With `SCREENSHOTS` set to a folder, it is saved there. */
export async function inspect(page: Page, name: string) {
  expect(await accessibilityFaults(page)).toEqual([]);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

export async function signInAt(page: Page, service: string, account: string) {
  await page.getByLabel(`${service} account`).fill(account);
  await page.getByRole('button', { name: 'Go' }).click();
}

/** From the consent page to the query that the client gets. */
async function approve(page: Page, address: string, account: string) {
  await page.goto(address);
  await page.getByRole('button', { name: 'Allow' }).click();
  await signInAt(page, 'idp', account);
  await page.waitForURL(`${redirectUri}?**`);
  return new URL(page.url()).searchParams;
}

/** One person's host: what it stores, and their browser. */
export async function hostOf(account: string) {
  const page = await newPage();
  // biome-ignore lint/suspicious/noExplicitAny: whatever the SDK saves
  const saved: Record<string, any> = {};
  const saver = (key: string) => (value: unknown) => void Object.assign(saved, { [key]: value });
  const authProvider: OAuthClientProvider = {
    redirectUrl: redirectUri,
    clientMetadata: { client_name: clientName, redirect_uris: [redirectUri] },
    clientInformation: () => saved.client,
    saveClientInformation: saver('client'),
    tokens: () => saved.tokens,
    saveTokens: saver('tokens'),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: saver('verifier'),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: saver('discovery'),
    redirectToAuthorization: saver('address'),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
  const finish = async () => transport().finishAuth(await approve(page, saved.address.href, account));
  async function connect(era: Era, onLink?: (link: string) => void) {
    const client = newClient(era, onLink && { capabilities: { elicitation: { url: {} } } });
    if (onLink) {
      client.setRequestHandler('elicitation/create', ({ params }) => {
        onLink((params as { url: string }).url);
        return { action: 'accept' };
      });
    }
    await client.connect(transport());
    return client;
  }
  await expect(connect(legacy)).rejects.toThrow(UnauthorizedError);
  return { page, saved, finish, connect };
}

export type Host = Awaited<ReturnType<typeof hostOf>>;
export const call = async (host: Host, name: string, era: Era = modern) =>
  textOf(await (await host.connect(era)).callTool({ name }));
export const replicaUrl = () => replicas[0].url;
export const statusWith = async (token: string) =>
  Promise.all(replicas.map(async (each) => (await post(each.url, callOf(modern, 'whoami'), bearer(token))).status));

export async function signedIn(account: string) {
  const client = await registered(origin, redirectUri);
  const code = (await approve(await newPage(), client.authorizeUrl(), account)).get('code') as string;
  return { client, code, tokens: await client.redeem(code) };
}
