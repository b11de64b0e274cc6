import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withPackages } from '../install.mjs';
import { expectText } from '../measure.mjs';
import { linear } from './jobs.mjs';
import { cleanBuild, document, merged, newProject, runCommand } from './projects.mjs';

const migration = (index) => `CREATE TABLE orders_${index} (
  id integer PRIMARY KEY,
  customer text NOT NULL,
  total real,
  parent integer REFERENCES orders_0 (id)
);
CREATE INDEX orders_${index}_customer ON orders_${index} (customer);
`;

function queryTool(index) {
  const query = `SELECT a.id, a.total, b.customer FROM orders_${index} a JOIN orders_0 b ON b.id = a.parent WHERE a.customer = :customer`;
  const keys = { description: 'Finds orders.', input: { customer: 'string' }, sql: { database: 'shop', query } };
  return document(keys, '{{#each output.rows}}{{id}}: {{total}}\n{{/each}}');
}

/** Each table has a migration, and a tool that queries it. */
const scenarioOn = (name, engine) => ({
  feature: `Checked SQL, ${name}`,
  size: 20,
  of: 'tables and queries',
  start(size) {
    const shop = { url: '{{env.DATABASE_URL}}', engine, schema: './migrations' };
    const folder = newProject({
      'server.md': document({ env: { DATABASE_URL: { secret: true } }, databases: { shop } }),
      ...merged(size, (index) => ({
        [`migrations/${index}_orders.sql`]: migration(index),
        [`tools/find_${index}.md`]: queryTool(index),
      })),
    });
    withPackages(folder);
    const checkAnswers = () => expectText(readFileSync(join(folder, 'generated/queries.json'), 'utf8'), 'customer');
    return [
      linear('A clean build', () => cleanBuild(folder), checkAnswers),
      linear('A build after an edit of a body', () => {
        appendFileSync(join(folder, 'tools/find_0.md'), '.');
        runCommand(folder, ['build'], 'Built');
      }),
    ];
  },
});

export const checkedSql = [scenarioOn('SQLite', 'sqlite'), scenarioOn('PGlite', 'postgres')];
