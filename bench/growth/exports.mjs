import { equal } from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { request } from 'undici';
import { megabytesOf, resultOf } from '../clients.mjs';
import { startMariadb, startPostgres, startSqlite } from '../database-servers.mjs';
import { expectText } from '../measure.mjs';
import { afterScenario } from './clean-up.mjs';
import { constant, linear, memory } from './jobs.mjs';
import { builtProject, document, overHttp, overStdio, range } from './projects.mjs';

/** SQL that each engine runs, for a table whose `rowCount` is a power of ten. */
function fillingOf(rowCount) {
  const places = range(Math.log10(rowCount));
  const id = places.map((place) => `d${place}.digit * ${10 ** place}`).join(' + ');
  const tables = places.map((place) => `digits d${place}`);
  return `CREATE TABLE digits (digit integer);
    INSERT INTO digits VALUES ${range(10).map((digit) => `(${digit})`)};
    CREATE TABLE orders (id integer, customer varchar(99), total double precision);
    INSERT INTO orders SELECT id, concat('Customer ', id), id / 4.0 FROM (SELECT ${id} AS id FROM ${tables}) ids`;
}

/** A project that exports `rowCount` rows of three columns as CSV. */
async function exporter(startDatabase, rowCount) {
  const { url, run, stop } = await startDatabase();
  afterScenario(stop);
  await run(fillingOf(rowCount));
  const sql = { database: url, query: 'SELECT id, customer, total FROM orders', export: 'csv' };
  return builtProject({
    'tools/export.md': document({ description: 'Exports orders.', sql }, 'Exported {{output.rowCount}} rows.'),
  });
}

/** Gives the result's text, which says where the file is. */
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

const scenarioOn = (engine, startDatabase) => ({
  feature: `Exports, ${engine}`,
  size: 100_000,
  of: 'rows',
  async start(size) {
    const folder = await exporter(startDatabase, size);
    const client = await overHttp(folder);
    const [url] = /http:\S+\.csv/.exec(await exportRows(client, size));
    const download = async () => equal(await countLines(url), size + 1);
    // Before the timed runs, since V8 grows its heap with all the work so far, whatever the size of each job.
    const peakOfExport = peakMegabytes(client.child.pid);
    await download();
    return [
      memory("A new server's peak in one export", peakOfExport),
      memory('The same, with its download', peakMegabytes(client.child.pid)),
      linear('An export over HTTP', () => exportRows(client, size)),
      linear('Its download', download),
    ];
  },
});

export const exportedRows = [
  scenarioOn('SQLite', startSqlite),
  scenarioOn('PostgreSQL', startPostgres),
  scenarioOn('MariaDB', startMariadb),
];

export const keptFiles = {
  feature: 'Exports',
  size: 90,
  of: 'files that the caller keeps',
  async start(size) {
    const rowCount = 10;
    const client = await overStdio(await exporter(startSqlite, rowCount));
    for (let file = 0; file < size; file++) await exportRows(client, rowCount);
    /** Deletes the file and its record, so that the count stays. */
    function remove(text) {
      const [folder] = /\/\S+(?=\/export\.csv)/.exec(text);
      for (const path of [folder, `${folder}.json`]) rmSync(path, { recursive: true });
    }
    return [constant('Exporting ten rows', () => exportRows(client, rowCount), remove)];
  },
};
