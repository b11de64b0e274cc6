import { expect, test } from 'vitest';
import { refuseOversized } from '../src/core/render/limits.js';

const limit = 10_000_000;
const forms = {
  message: (text: string) => ({ type: 'text', text }),
  resource: (text: string) => ({ type: 'resource', resource: { uri: 'resource:///a', text } }),
};

function check(content) {
  return () => refuseOversized({ nodes: [{ content }] }, 'It', { resultBytes: 0 });
}

test.each([
  ['message', 'a', 1],
  ['message', '\0', 6],
  ['resource', 'a\n', 3],
  ['resource', 'a😀', 5],
])('a %s of %j is measured as the JSON that is sent', (form, unit, bytes) => {
  expect(check(forms[form](unit.repeat((limit - 200) / bytes)))).not.toThrow();
  expect(check(forms[form](unit.repeat(limit / bytes + 1)))).toThrow(`takes over ${limit} bytes`);
});

test('binary content is measured as its Base64', () => {
  const image = (length: number) => ({ type: 'image', mimeType: 'image/png', data: 'A'.repeat(length) });
  expect(check(image(limit - 200))).not.toThrow();
  expect(check(image(limit))).toThrow('limits.resultBytes');
});
