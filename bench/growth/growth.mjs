// Each feature through the interface that its users call, at its usual size and at ten times that.
import { atMost } from '../goals.mjs';
import { median } from '../measure.mjs';
import { figure, printTable, times } from '../table.mjs';
import { checkedSql } from './checked-sql.mjs';
import { cleanUp } from './clean-up.mjs';
import { exportedRows, keptFiles } from './exports.mjs';
import { hooks } from './hooks.mjs';
import { longDocument, manyDocuments } from './language-server.mjs';
import { mountedTools, mounts } from './mounts.mjs';
import { apiKeys, middleware, roles } from './policy.mjs';
import { signIns } from './sign-in.mjs';
import { viewRows, views } from './views.mjs';
import { workerSessions, workerTools } from './worker.mjs';

/** A scenario is `{ feature, size, of, start }`, where `start(size)` sets it up and gives its jobs. */
const scenarios = {
  roles: [roles, apiKeys],
  middleware: [middleware],
  'sign-in': [signIns],
  views: [views, viewRows],
  mounts: [mountedTools, mounts],
  sql: checkedSql,
  exports: [...exportedRows, keptFiles],
  hooks: [hooks],
  lsp: [manyDocuments, longDocument],
  worker: [workerTools, workerSessions],
};

const factor = 10;

/** The values of two jobs that take turns, for `seconds` and at least `rounds` times. */
async function sample(jobs, rounds, seconds) {
  const values = [[], []];
  const end = performance.now() + seconds * 1000;
  for (let round = 0; round < rounds || performance.now() < end; round++) {
    // The second of a round finds the client awake, so each is second as often.
    for (const index of round % 2 ? [1, 0] : [0, 1]) values[index].push(await jobs[index].measure());
  }
  return values;
}

/** The medians of a job at both sizes, after a warm-up. */
async function mediansOf(jobs, { passes, seconds }) {
  await sample(jobs, 1, seconds / 3);
  return (await sample(jobs, passes, seconds / 3)).map(median);
}

async function rowsOf({ feature, size, of, start }, settings) {
  const rows = [];
  try {
    const [usualJobs, largeJobs] = [await start(size), await start(size * factor)];
    for (const [index, job] of usualJobs.entries()) {
      const pair = [job, largeJobs[index]];
      const [usual, large] = job.measure ? await mediansOf(pair, settings) : pair.map(({ value }) => value);
      const ratio = large / usual;
      const [before, after] = [usual, large].map((value) => `${figure(value)} ${job.unit}`);
      rows.push([feature, job.name, `${figure(size)} ${of}`, before, after, times(ratio)]);
      atMost(job.goal, `${feature}, ${factor}x the ${of}: ${job.name}`, ratio);
    }
  } finally {
    await cleanUp();
  }
  return rows;
}

export async function timeGrowth(settings) {
  const { features = Object.keys(scenarios) } = settings;
  const unknown = features.find((name) => !Object.hasOwn(scenarios, name));
  if (unknown) throw new Error(`There is no feature "${unknown}". Choose from: ${Object.keys(scenarios).join(', ')}.`);
  const rows = [];
  for (const scenario of features.flatMap((name) => scenarios[name])) rows.push(...(await rowsOf(scenario, settings)));
  printTable('Growth', ['Feature', 'Measured', 'Usual size', 'At that size', `At ${factor}x`, 'Ratio'], rows);
}
