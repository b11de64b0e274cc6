import { join } from 'node:path';
import { checkout } from '../install.mjs';
import { replyCode } from '../workload.mjs';

export const cli = join(checkout, 'dist/cli.js');

export function toolFiles({ name, description, longestQuery, mostResults, modes, flag }) {
  return {
    [`tools/${name}.md`]: `---
description: ${description}
input:
  query: { type: string, minLength: 1, maxLength: ${longestQuery} }
  limit: { type: integer, minimum: 1, maximum: ${mostResults} }
  mode(enum): [${modes.join(', ')}]
  ${flag}?: boolean
  tags(array): string
run: ./${name}.ts
---
`,
    [`tools/${name}.ts`]: `import type { Handler } from '../generated/tools/${name}.js';

export default (async ({ query }) => ${replyCode({ name })}) satisfies Handler;
`,
  };
}

export const inkwire = {
  name: 'Inkwire',
  folder: 'inkwire',
  packages: [],
  files: (tools) => Object.assign({}, ...tools.map(toolFiles)),
  build: { args: [cli, 'build'], outputs: ['generated', 'dist'] },
  stdio: ['dist/server.js'],
  http: ['dist/server.js', '--http'],
};
