import { equal } from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { request } from 'undici';
import { megabytesOf, modern, resultOf, stdioClient } from '../clients.mjs';
import { expectText, using } from '../measure.mjs';
import { inkwire } from '../peers/inkwire.mjs';
import { constant, goals, linear } from './jobs.mjs';
import { cleanBuild, document, newProject, overHttp, overStdio, stateIn } from './projects.mjs';

/** A project that exports `rowCount` rows of three columns from SQLite. */
function exporter(rowCount) {
  const sql = { database: 'shop.db', query: 'SELECT id, customer, total FROM orders', export: 'csv' };
  const folder = newProject({
    'tools/export.md': document({ description: 'Exports orders.', sql }, 'Exported {{output.rowCount}} rows.'),
  });
  const database = new Database(join(folder, 'shop.db'));
  database.exec(`CREATE TABLE orders AS
    WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < ${rowCount})
    SELECT id, 'Customer ' || id AS customer, id / 4.0 AS total FROM ids`);
  database.close();
  cleanBuild(folder);
  return folder;
}

/** Gives the link to the new file. */
async function exportRows(client, rowCount) {
  const { content } = await resultOf(client, 'tools/call', { name: 'export' });
  expectText(content[0].text, `Exported ${rowCount} rows.`);
  return content.map(({ text = '' }) => text).join('\n');
}

async function countLines(url) {
  let lines = 0;
  for await (const part of (await request(url)).body) {
    for (let at = part.indexOf(10); at >= 0; at = part.indexOf(10, at + 1)) lines++;
  }
  return lines;
}

/** The sum of the peaks of a process and its children, such as the one that runs SQLite's queries. */
function peakMegabytes(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return [pid, ...children].reduce((sum, each) => sum + megabytesOf(each, 'VmHWM'), 0);
}

export const exportedRows = {
  feature: 'Exports',
  size: 100_000,
  of: 'rows',
  async start(size) {
    const folder = exporter(size);
    const client = await overHttp(folder);
    const [url] = /http:\S+\.csv/.exec(await exportRows(client, size));
    const measurePeak = () =>
      using(stdioClient(inkwire.stdio, folder, modern, stateIn(folder)), async (fresh) => {
        await exportRows(fresh, size);
        return peakMegabytes(fresh.child.pid);
      });
    return [
      linear('Exporting CSV from SQLite', () => exportRows(client, size)),
      linear('Its download', async () => equal(await countLines(url), size + 1)),
      { name: 'Peak memory of a new server and its query', goal: goals.constant, unit: 'MB', measure: measurePeak },
    ];
  },
};

export const keptFiles = {
  feature: 'Exports',
  size: 90,
  of: 'files that the caller keeps',
  async start(size) {
    const rowCount = 10;
    const client = await overStdio(exporter(rowCount));
    for (let file = 0; file < size; file++) await exportRows(client, rowCount);
    /** Deletes the file and its record, so that the count stays. */
    function remove(text) {
      const [folder] = /\/\S+(?=\/export\.csv)/.exec(text);
      for (const path of [folder, `${folder}.json`]) rmSync(path, { recursive: true });
    }
    return [constant('Exporting ten rows', () => exportRows(client, rowCount), remove)];
  },
};
