// People who have signed in connect their accounts at a second service.

import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { beforeAll, expect, test } from 'vitest';
import { eras, textOf } from '../../../../test/support/client.js';
import { bearer as bearerAuth } from '../../src/web/auth/bearer.js';
import { introspection, oauth } from '../../src/web/auth/oauth.js';
import { callOf, post } from '../serve/support.js';
import {
  call,
  crm,
  database,
  type Host,
  heading,
  hostOf,
  idp,
  inspect,
  origin,
  outputs,
  restartReplicas,
  signInAt,
  url,
} from './deployment.js';
import { inProcess } from './in-process.js';
import { bearer } from './support.js';

const [legacy, modern] = eras;
let [ada, bob]: Host[] = [];
beforeAll(async () => {
  [ada, bob] = [await hostOf('ada'), await hostOf('bob')];
  for (const host of [ada, bob]) await host.finish();
}, 120_000);

test('a link to connect, opened by someone else, connects nothing', async () => {
  const [link] = /http\S+/.exec(await call(ada, 'crm_me')) ?? [''];
  expect(link).toContain(`${origin}/oauth/connections/crm?`);
  await bob.page.goto(link);
  expect(await heading(bob.page)).toBe('This link is for someone else');
  await inspect(bob.page, 'other-link');
  expect(crm.grantTypes).toEqual([]);
  expect(await call(ada, 'crm_me', legacy)).toContain('Connect your Acme CRM account');
});

test.each([
  [modern, 'ada'],
  [legacy, 'bob'],
] as const)('in %s, %s connects a second service within the call', async (era, account) => {
  const host = account === 'ada' ? ada : bob;
  let browsing: Promise<void> | undefined;
  const client = await host.connect(era, (link) => {
    browsing = host.page.goto(link).then(() => signInAt(host.page, 'crm', `crm-${account}`));
  });
  const completed: unknown[] = [];
  client.setNotificationHandler('notifications/elicitation/complete', ({ params }) => void completed.push(params));
  expect(textOf(await client.callTool({ name: 'crm_me' }))).toBe(`At the CRM: crm-${account}`);
  await browsing;
  expect(await heading(host.page)).toBe('Acme CRM is connected');
  expect(completed).toHaveLength(era === legacy ? 1 : 0);
  await inspect(host.page, 'connected');
});

test('all of it survives a restart', async () => {
  await restartReplicas();
  expect([await call(ada, 'crm_me'), await call(bob, 'crm_me')]).toEqual([
    'At the CRM: crm-ada',
    'At the CRM: crm-bob',
  ]);
  const { refresh_token } = ada.saved.tokens;
  ada.saved.tokens.access_token = 'lost';
  expect(await call(ada, 'whoami')).toContain('ada@example.com');
  expect(ada.saved.tokens.refresh_token).not.toBe(refresh_token);
});

test("a service's token is refreshed once, however many calls and replicas ask", async () => {
  const cy = await hostOf('cy');
  await cy.finish();
  crm.lifetimes.AccessToken = 1;
  await cy.page.goto(/http\S+/.exec(await call(cy, 'crm_me'))?.[0] ?? '');
  await signInAt(cy.page, 'crm', 'crm-cy');
  expect(await heading(cy.page)).toBe('Acme CRM is connected');
  crm.lifetimes.AccessToken = 3600;
  await sleep(1000);
  const calls = Array.from({ length: 16 }, () =>
    post(url, callOf(modern, 'crm_me'), bearer(cy.saved.tokens.access_token)),
  );
  expect(new Set((await Promise.all(calls)).map(({ json }) => textOf(json.result)))).toEqual(
    new Set(['At the CRM: crm-cy']),
  );
  expect(crm.grantTypes.filter((type) => type === 'refresh_token')).toHaveLength(1);
});

test("a real provider's opaque access token passes `introspect`, and its refresh token does not", async () => {
  const introspect = introspection({ clientId: 'orders', clientSecret: 'secret-at-the-crm' });
  const { ask } = await inProcess(() => ({
    auth: bearerAuth([oauth({ issuer: crm.issuer, audience: 'orders', introspect })]),
  }));
  expect(await ask(crm.issued[0])).toMatchObject({ subject: 'crm-ada' });
  expect(await ask(crm.issued[1])).toMatchObject({ status: 401 });
});

test('a token that the service revoked early is renewed', async () => {
  await (await crm.provider.AccessToken.find(crm.issued[0])).destroy();
  expect(await call(ada, 'crm_me')).toBe('At the CRM: crm-ada');
});

test('a person disconnects, and the service hears of it', async () => {
  await bob.page.goto(`${origin}/oauth/connections`);
  await inspect(bob.page, 'connections');
  await bob.page.getByRole('button', { name: 'Disconnect Acme CRM' }).click();
  await bob.page.getByText('is not connected').waitFor();
  expect(await crm.provider.RefreshToken.find(crm.issued[3])).toBeUndefined();
  expect(await call(bob, 'crm_me')).toContain('Connect your Acme CRM account');
  expect(await call(ada, 'crm_me')).toBe('At the CRM: crm-ada');
});

test('no token of a provider or a service is in a result, the log or the database', async () => {
  const shown = await call(ada, 'leak');
  const client = new pg.Client(database.url);
  await client.connect();
  const { rows } = await client.query(
    "SELECT table_schema FROM information_schema.tables WHERE table_name = 'sign_in'",
  );
  const stored = (await client.query(`SELECT * FROM ${rows[0].table_schema}.sign_in`)).rows;
  await client.end();
  expect(stored.length).toBeGreaterThan(3);
  const everything = JSON.stringify([shown, outputs, stored]);
  const secrets = [...idp.issued, ...crm.issued, ada.saved.tokens.access_token, ada.saved.tokens.refresh_token];
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
  expect(JSON.stringify(stored)).not.toContain('ada@');
});
