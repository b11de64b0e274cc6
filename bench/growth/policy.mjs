import { callTool } from '../measure.mjs';
import { constant, linear } from './jobs.mjs';
import {
  builtProject,
  cleanBuild,
  document,
  greet,
  greeting,
  keyAuth,
  keyOf,
  listTools,
  merged,
  overHttp,
  range,
} from './projects.mjs';

/** Each tool has a role of its own, and the caller holds every second one. */
export const roles = {
  feature: 'Roles',
  size: 50,
  of: 'roles and tools',
  async start(size) {
    const folder = builtProject({
      'server.md': document(keyAuth),
      ...merged(size, (index) => ({ [`tools/tool_${index}.md`]: greeting({ roles: [`team_${index}`] }) })),
    });
    const held = range(size / 2).map((index) => `role=team_${index * 2 + 1}`);
    const client = await overHttp(folder, { token: keyOf(0), env: { API_KEYS: `ada=${keyOf(0)} ${held.join(' ')}` } });
    return [
      linear('`tools/list` over HTTP', () => listTools(client, held.length)),
      constant('A call over HTTP', () => greet(client, `tool_${size - 1}`)),
      linear('A clean build', () => cleanBuild(folder)),
    ];
  },
};

/** Each result is searched for the server's secrets, and so for its keys. */
const report = range(2500)
  .map((index) => `Order ${index} is on its way.`)
  .join('\n');

export const apiKeys = {
  feature: 'Roles',
  size: 50,
  of: 'API keys',
  async start(size) {
    const folder = builtProject({
      'server.md': document(keyAuth),
      'tools/greet.md': greeting({ roles: ['staff'] }),
      'tools/report.md': document({ description: 'Reports.', roles: ['staff'] }, report),
    });
    const entries = range(size).map((index) => `user_${index}=${keyOf(index)} role=staff`);
    const client = await overHttp(folder, { token: keyOf(size - 1), env: { API_KEYS: entries.join() } });
    return [
      constant('A call over HTTP', () => greet(client, 'greet')),
      constant('A call with a result of 60 KB', () => callTool(client, { name: 'report' }, 'Order 2499')),
    ];
  },
};

export const middleware = {
  feature: 'Middleware',
  size: 5,
  of: 'middleware',
  async start(size) {
    const paths = range(size).map((index) => `./middleware/add_${index}.js`);
    const folder = builtProject({
      'server.md': document({ middleware: paths }),
      ...merged(size, (index) => ({ [paths[index]]: 'export default async (_call, next) => (await next()) + 1;' })),
      'tools/count.md': document({ description: 'Counts.', run: './count.js' }, 'Passed {{output}}.'),
      'tools/count.js': 'export default () => 0;',
    });
    const client = await overHttp(folder);
    return [linear('A call over HTTP', () => callTool(client, { name: 'count' }, `Passed ${size}.`))];
  },
};
