import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { serve } from '../../../../test/support/upstream.js';
import { fetchPublic } from '../../src/features/login/clients/fetch-public.js';

// No name is looked up, and the one connection is plain http to this test's own server, which stands for a public one.
vi.mock('node:dns/promises', () => ({ lookup: () => Promise.reject(new Error('The name was looked up again.')) }));
vi.mock('node:https', () => ({ get: (url: URL, options: object) => get(url.href.replace('https', 'http'), options) }));
vi.mock('../../src/features/login/clients/public-address.js', () => ({
  publicAddresses: async () => [{ address: '127.0.0.1', family: 4 }],
}));

test('a document is fetched from the address that was checked, and a redirect is not followed', async () => {
  const origin = await serve(({ headers }, outgoing) => {
    outgoing.writeHead(302, { location: '/next', 'cache-control': 'max-age=9' }).end(headers.host);
  });
  const host = `desk.invalid:${new URL(origin).port}`;
  const { body, ...reply } = await fetchPublic({ settings: {} } as never)(new URL(`https://${host}/client.json`));
  expect([reply, await text(body as never)]).toEqual([{ status: 302, cacheControl: 'max-age=9' }, host]);
});
