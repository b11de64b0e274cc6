import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { AnchorSearch, hasAnchorOf } from '../src/core/secrets/anchor-search.js';
import { maskerOf } from '../src/core/secrets/call-secrets.js';
import { Secrets } from '../src/core/secrets/secrets.js';

test('the index finds what a search for each anchor finds', () => {
  // `1` and `q` have the same low bits, and so the same samples.
  const word = fc.string({ unit: fc.constantFrom('a', '1', 'q', 'é'), minLength: 9, maxLength: 16 });
  const items = fc.array(fc.record({ anchors: fc.array(word, { minLength: 1, maxLength: 2 }) }), { minLength: 1 });
  const parts = fc.array(fc.oneof(fc.nat(), fc.string()));
  const property = fc.property(items, parts, (given, chosen) => {
    const anchors = given.flatMap((item) => item.anchors);
    const text = chosen.map((part) => (typeof part === 'number' ? anchors[part % anchors.length] : part)).join('');
    const search = new AnchorSearch(given);
    // A long text makes the index, which then serves every text.
    search.foundIn(' '.repeat(50_000));
    expect(search.foundIn(text)).toEqual(given.filter((item) => hasAnchorOf(text, item)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a result is not searched once for each token that the server has held', () => {
  const tokens = Array.from({ length: 200 }, (_, index) => createHash('sha256').update(`${index}`).digest('hex'));
  const secrets = new Secrets(['declared-secret']);
  for (const token of tokens) secrets.add(token);
  const filler = 'An ordinary line. '.repeat(1000);

  const includes = vi.spyOn(String.prototype, 'includes');
  const shown = secrets.redact({ text: `${filler}${tokens[7]} ${btoa(tokens[150])} declared-secret` });
  const searches = includes.mock.calls.length;
  includes.mockRestore();
  expect(shown).toEqual({ text: `${filler}*** *** ***` });
  expect(searches).toBeLessThan(tokens.length / 2);
});

test('a long secret is never cut inside a character', () => {
  const secret = `a${'🔑'.repeat(100)}`;
  expect(new Secrets([secret]).mask(encodeURIComponent(secret))).toBe('******');
});

test("a call's masker is made once, and again when the call has another secret", () => {
  const app = { mask: (text: string) => text } as never;
  const call = { headers: {}, secrets: ['first-token'] };
  expect(maskerOf(app, call)).toBe(maskerOf(app, call));
  call.secrets = [...call.secrets, 'second-token'];
  expect(maskerOf(app, call).mask('first-token second-token')).toBe('*** ***');
});
