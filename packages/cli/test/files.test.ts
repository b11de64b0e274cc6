import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratch } from '../../../test/support/project.js';
import { writeAtomically } from '../src/files/files.js';

vi.mock('node:fs', { spy: true });
afterEach(() => {
  vi.restoreAllMocks();
  vi.mocked(renameSync).mockReset();
});

/** A file whose next renames fail with `codes`, as they do on Windows while another program has it open. */
function heldOpen(platform, ...codes) {
  const path = join(scratch({ 'held.txt': 'old' }), 'held.txt');
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  for (const code of codes) {
    vi.mocked(renameSync).mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  }
  return path;
}

test('on Windows, a file that is open elsewhere is replaced once it is closed', () => {
  const path = heldOpen('win32', 'EPERM', 'EBUSY', 'EACCES');
  writeAtomically(path, 'new');
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test.each([
  ['win32', Array(20).fill('EPERM')],
  ['win32', ['ENOSPC']],
  ['linux', ['EPERM']],
])('on %s, a rename that keeps failing is an error, and leaves the old content', (platform, codes) => {
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  const path = heldOpen(platform, ...codes);
  expect(() => writeAtomically(path, 'new')).toThrow(codes[0]);
  expect(readFileSync(path, 'utf8')).toBe('old');
});
