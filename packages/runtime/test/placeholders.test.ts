import pg from 'pg';
import { expect, test } from 'vitest';
import { testVariables } from '../src/testing/variables.js';

test('`pg` takes a placeholder for a socket, and so has no host to look up', () => {
  const { WAREHOUSE } = testVariables({ env: { WAREHOUSE: {} } });
  expect(new pg.Client({ connectionString: WAREHOUSE }).host).toBe('/placeholder-for-WAREHOUSE');
  expect(new pg.Client({ host: WAREHOUSE }).host).toBe('/placeholder-for-WAREHOUSE');
});

test('the placeholder of a folder is a relative path', () => {
  expect(testVariables({ env: { NOTES_DIR: {} } })).toEqual({ NOTES_DIR: 'placeholder-for-NOTES_DIR' });
});
