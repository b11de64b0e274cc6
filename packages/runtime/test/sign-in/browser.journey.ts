// Signing in, the whole way from a client's first 401.

import { readFileSync } from 'node:fs';
import { UnauthorizedError } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { eras, textOf } from '../../../../test/support/client.js';
import { serve } from '../../../../test/support/upstream.js';
import { callOf, post } from '../serve/support.js';
import {
  call,
  clientName,
  type Host,
  heading,
  hostOf,
  idp,
  inspect,
  newPage,
  origin,
  people,
  person,
  redirectUri,
  replicaUrl,
  signedIn,
  signInAt,
  statusWith,
  url,
} from './deployment.js';
import { bearer, registered } from './support.js';

const [, modern] = eras;
let ada: Host;

test('a client goes from a 401 through consent and login to a call', async () => {
  ada = await hostOf('ada');
  expect(ada.saved.address.searchParams.get('scope')).toBe('orders:read');
  const response = await ada.page.goto(ada.saved.address.href);
  expect(response?.headers()['content-security-policy']).toContain("frame-ancestors 'none'");
  expect(await ada.page.getByRole('main').innerText()).toContain(`calls itself ${clientName} wants`);
  expect(await ada.page.getByRole('main').innerText()).toContain(redirectUri);
  await inspect(ada.page, 'consent');
  await ada.finish();
  for (const era of eras) {
    expect(JSON.parse(await call(ada, 'whoami', era))).toEqual({
      id: `${idp.issuer}#ada`,
      subject: 'ada',
      issuer: idp.issuer,
      roles: ['supervisor'],
      scopes: ['orders:read'],
      claims: 'ada@example.com',
    });
  }
});

test('it steps up for a wider scope, and keeps the one that it had', async () => {
  await expect(call(ada, 'refund')).rejects.toThrow(UnauthorizedError);
  await ada.finish();
  expect(await call(ada, 'refund')).toBe('refunded');
  expect(JSON.parse(await call(ada, 'whoami')).scopes.sort()).toEqual(['orders:read', 'orders:write']);
});

test("a file's link has the public address, and opens in its owner's browser alone", async () => {
  // As through a proxy that names the replica in `Host`.
  const { json } = await post(replicaUrl(), callOf(modern, 'report'), bearer(ada.saved.tokens.access_token));
  const link = json.result.content[0].text;
  expect(new URL(link).origin).toBe(origin);
  expect((await fetch(link)).status).toBe(401);
  expect(await (await fetch(link, { headers: bearer(ada.saved.tokens.access_token) })).text()).toBe('ada');

  const [own, other] = [await newPage(), await newPage()];
  await own.goto(link);
  const [download] = await Promise.all([own.waitForEvent('download'), signInAt(own, 'idp', 'ada')]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual(['my report.csv', 'ada']);

  await other.goto(link);
  await signInAt(other, 'idp', 'bob');
  expect(await heading(other)).toBe('There is no such file');
  expect(await other.getByRole('main').innerText()).toContain('signed in as bob@example.com');
  await inspect(other, 'no-such-file');
});

test('another page cannot frame the consent page', async () => {
  const framing = await serve((_, outgoing) => {
    outgoing.setHeader('content-type', 'text/html').end(`<iframe src="${ada.saved.address.href}"></iframe>`);
  });
  const page = await newPage();
  await page.goto(framing);
  expect(page.frames().map((frame) => frame.url())).toEqual([`${framing}/`, 'chrome-error://chromewebdata/']);
});

test.each(['eve', 'mal'])('%s, who has no verified address in the domain, gets no code', async (account) => {
  const page = await newPage();
  await page.goto((await registered(origin, redirectUri)).authorizeUrl());
  await page.getByRole('button', { name: 'Allow' }).click();
  await signInAt(page, 'idp', account);
  expect(await heading(page)).toBe('This account has no access');
  await inspect(page, 'no-access');
  await page.getByRole('link', { name: 'Back to the app' }).click();
  await page.waitForURL(`${redirectUri}?**`);
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
    error: 'access_denied',
    state: 'my state',
    iss: origin,
  });
});

test('a code that is used again gets nothing, and ends what it had got', async () => {
  const { client, code, tokens } = await signedIn('bob');
  expect(await statusWith(tokens.access_token)).toEqual([200, 200]);
  expect(await client.redeem(code)).toMatchObject({ status: 400, error: 'invalid_grant' });
  expect(await statusWith(tokens.access_token)).toEqual([401, 401]);
});

test('so does a refresh token', async () => {
  const { client, tokens } = await signedIn('bob');
  const renewed = await client.refresh(tokens.refresh_token);
  expect(await statusWith(renewed.access_token)).toEqual([200, 200]);
  expect(await client.refresh(tokens.refresh_token)).toMatchObject({ status: 400, error: 'invalid_grant' });
  expect(await statusWith(renewed.access_token)).toEqual([401, 401]);
  expect(await client.refresh(renewed.refresh_token)).toMatchObject({ error: 'invalid_grant' });
});

test('each refresh asks the provider who the person is by now', async () => {
  const { client, tokens } = await signedIn('dee');
  people.dee = person('dee', { groups: ['leads'] });
  const promoted = await client.refresh(tokens.refresh_token);
  const { json } = await post(url, callOf(modern, 'whoami'), bearer(promoted.access_token));
  expect(JSON.parse(textOf(json.result)).roles).toEqual(['supervisor']);
  delete people.dee;
  expect(await client.refresh(promoted.refresh_token)).toMatchObject({ error: 'invalid_grant' });
  expect(await statusWith(promoted.access_token)).toEqual([401, 401]);
});
