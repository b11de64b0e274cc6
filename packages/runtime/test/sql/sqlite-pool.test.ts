// On the pool itself, since a client cannot decide which reads go to a process together.
import childProcess, { type ChildProcess } from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import Database from 'libsql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../../../../test/support/eventually.js';
import { scratch } from '../../../../test/support/project.js';
import { SqlitePool } from '../../src/features/sql/sqlite/pool.js';
import { chooseRunner } from '../../src/features/sql/sqlite/runner.js';
import { endless } from './contract.js';

/** A pool with one process, whose next reads go together. */
async function warmPool(path = ':memory:') {
  // Every read seems quick, and the pool does not grow while its process starts.
  vi.useFakeTimers({ toFake: ['performance', 'setTimeout', 'clearTimeout'] });
  const spawn = vi.spyOn(childProcess, 'spawn');
  syncBuiltinESMExports();
  const pool = new SqlitePool(await chooseRunner());
  onTestFinished(() => {
    pool.close();
    vi.useRealTimers();
    spawn.mockRestore();
    syncBuiltinESMExports();
  });
  const read = (text: string, { signal } = new AbortController()) => {
    const statements = [{ text, values: [], result: undefined }];
    return pool.run({ path, write: false, one: false, readBytes: 1000, statements }, signal);
  };
  await read('SELECT 0');
  return { read, children: () => spawn.mock.results.map(({ value }) => value as ChildProcess) };
}

const openPipes = () => process.getActiveResourcesInfo().filter((kind) => kind === 'PipeWrap').length;

test('reads that were all cancelled leave nothing that keeps the process alive', async () => {
  const before = openPipes();
  const { read, children } = await warmPool();
  const cancel = new AbortController();
  const stuck = [1, 2].map(() => read(`${endless} SELECT count(*) FROM n`, cancel));
  await new Promise(setImmediate);
  cancel.abort();
  await Promise.allSettled(stuck);
  vi.advanceTimersByTime(100);
  vi.useRealTimers();
  await eventually(() => expect(children()[0]?.signalCode).toBe('SIGKILL'));
  await eventually(() => expect(openPipes()).toBe(before));
});

test('a process that has answered is not ended because the server was too busy to read it', async () => {
  const { read, children } = await warmPool();
  // Sent from this phase of the event loop, the reads cannot be answered before the next.
  await new Promise(setImmediate);
  const together = Promise.all([read('SELECT 2'), read('SELECT 3')]);
  await new Promise(process.nextTick);
  // As after a handler that does not yield: timers fire before what has arrived is read.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  vi.advanceTimersByTime(1000);
  expect(await together).toMatchObject([{ table: { rows: [[2]] } }, { table: { rows: [[3]] } }]);
  await new Promise(setImmediate);
  expect(children().map(({ killed }) => killed)).toEqual([false]);
});

test('reads that go together survive one that fails, and leave no lock behind', async () => {
  const path = join(scratch(), 'shop.db');
  const writer = new Database(path);
  writer.exec('CREATE TABLE stock (count); INSERT INTO stock VALUES (0)');
  const { read } = await warmPool(path);
  for (const count of [1, 2]) {
    writer.exec(`UPDATE stock SET count = ${count}`);
    const texts = ['SELECT count FROM stock', 'DELETE FROM stock', 'SELECT count FROM stock'];
    const counted = { table: { rows: [[count]] } };
    const refused = { message: expect.stringContaining('readonly') };
    expect(await Promise.all(texts.map((text) => read(text)))).toMatchObject([counted, refused, counted]);
  }
  writer.close();
});
