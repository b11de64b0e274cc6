import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../../../test/support/project.js';
import { diskStore } from '../../src/features/files/stores/disk.js';

vi.mock('node:fs/promises', { spy: true });

const holder = 'a'.repeat(16);
const idOf = (index: number) => holder + String(index).padStart(32, '0');

test("a quota's check reads each complete record once, and still sees what another process does", async () => {
  const app = { root: scratch(), settings: { MCP_STATE_DIR: 'state' } } as never;
  const [ours, theirs] = [diskStore(app), diskStore(app)];
  async function begin(index: number) {
    const record = { id: idOf(index), name: 'a.txt', mimeType: 'text/plain', owner: null, isSigned: true, size: null };
    await theirs.create({ ...record, expiresAt: 1 }, Readable.from([Buffer.from('abc')]));
    return () => theirs.update({ ...record, size: 3, expiresAt: 100 + index });
  }
  for (let index = 0; index < 20; index++) await (await begin(index))();
  const finish = await begin(20);
  expect(await ours.usage(holder)).toEqual({ count: 21, bytes: 63 });

  await finish();
  await theirs.remove(idOf(5));
  vi.mocked(readFile).mockClear();
  await ours.sweep(101, holder);
  expect(await ours.usage(holder)).toEqual({ count: 18, bytes: 54 });
  expect(readFile).toHaveBeenCalledTimes(1);
});
