import { expect, test } from 'vitest';
import { viewOf } from '../../src/schema/navigate.js';

/** How often an object's fields are listed while a template names each of them once. */
function listingsFor(fieldCount: number) {
  let listings = 0;
  const names = Array.from({ length: fieldCount }, (_, index) => `field_${index}`);
  const properties = new Proxy(Object.fromEntries(names.map((name) => [name, { type: 'string' }])), {
    ownKeys(target) {
      listings++;
      return Reflect.ownKeys(target);
    },
  });
  const view = viewOf({ type: 'object', properties: { form: { type: 'object', properties } } });
  for (const name of names) expect(view.field('form')?.field(name)?.types).toEqual(['string']);
  return listings;
}

test('finding a field does not go through the others', () => {
  expect(listingsFor(100)).toBe(listingsFor(1));
});
