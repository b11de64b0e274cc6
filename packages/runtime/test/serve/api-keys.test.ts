import { expect, test, vi } from 'vitest';
import { callerOf } from '../../src/mcp/caller.js';
import { apiKeys } from '../../src/web/auth/api-keys.js';

const [one, two] = ['1'.repeat(16), `"2'=`.repeat(4)];
const open = (KEYS: string) => apiKeys('KEYS').open({ settings: { KEYS } } as never);

test.each([
  [`read role=agent claim.tenant=acme`, { scopes: ['read'], roles: ['agent'], claims: { tenant: 'acme' } }],
  [`claim.tenant="Acme Corp" role='Team Lead'`, { scopes: [], roles: ['Team Lead'], claims: { tenant: 'Acme Corp' } }],
  [`claim.tenant='Acme, Inc.'\r`, { scopes: [], claims: { tenant: 'Acme, Inc.' } }],
  [`claim.name=O'Neil claim.id=YQ==`, { claims: { name: "O'Neil", id: 'YQ==' } }],
])('a key with %s', async (words, expected) => {
  const { verify } = open(`ada=${one} ${words}, bob=${two}\n`);
  expect(callerOf(await verify(one))).toMatchObject(expected);
  expect(callerOf(await verify(two))).toMatchObject({ id: 'key:bob', roles: [] });
});

test.each([
  ['claim.tenant=Acme Corp', 'quote a value with spaces'],
  ['role=Team Lead', 'quote a value with spaces'],
  [`claim.tenant=acme bob=${two}`, 'a word after a role or a claim'],
  ['claim.tenant="Acme Corp', 'must give a role as'],
  ['claim.tenant="Acme"Corp', 'must give a role as'],
  ['claim.tenant=""', 'must give a role as'],
  ['role = admin', 'must give a role as'],
  ['claim.tenant=acme claim.tenant=globex', 'the claim `tenant` twice'],
  ['role=agent, claim.tenant=acme-corporation-emea', 'starts with a role or a claim'],
  ['\n  role=supervisor-of-the-north', 'starts with a role or a claim'],
  [`claim.tenant=acme, ada=${two} claim.tenant=globex`, 'another `claim.tenant`'],
])('a key with %j is refused', (words, message) => {
  expect(() => open(`ada=${one} ${words}`)).toThrow(message);
});

test("a holder's second key may bring other roles and new claims", async () => {
  const { verify } = open(`ada=${one} claim.tenant=acme, ada=${two} role=admin claim.tenant=acme claim.team=north`);
  expect(callerOf(await verify(two))).toMatchObject({ id: 'key:ada', roles: ['admin'] });
});

test('among many keys, each is its own holder, and a guess is compared with none of the others', async () => {
  const keys = Array.from({ length: 2000 }, (_, index) => String(index).padStart(16, 'k'));
  const { verify } = open(keys.map((key, index) => `user${index}=${key}`).join());
  const holders = await Promise.all(keys.map(async (key) => callerOf(await verify(key))?.subject));
  expect(holders).toEqual(keys.map((_, index) => `user${index}`));
  expect(() => open(`ada=${one}, bob=${two}, cy=${one}`)).toThrow('Entry 3 of KEYS repeats a key.');

  const charCodeAt = vi.spyOn(String.prototype, 'charCodeAt');
  const found = verify('k'.repeat(16));
  const reads = charCodeAt.mock.calls.length;
  charCodeAt.mockRestore();
  expect(found).toBeUndefined();
  expect(reads).toBeLessThan(100);
});
