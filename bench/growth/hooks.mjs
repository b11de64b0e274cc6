import { runHook } from '../hooks.mjs';
import { constant, linear } from './jobs.mjs';
import { builtProject, cleanBuild, document, merged, runCommand } from './projects.mjs';

const guard = `import type { Handler } from '../generated/hooks/NAME.js';

export default (({ command }) => (/rm -rf/.test(command) ? { deny: 'No.' } : undefined)) satisfies Handler;`;

export const hooks = {
  feature: 'Hooks',
  size: 5,
  of: 'hooks',
  start(size) {
    const folder = builtProject({
      'server.md': document({ name: 'guards', version: '1.0.0', description: 'Guards.' }),
      ...merged(size, (index) => ({
        [`hooks/guard_${index}.md`]: document({ on: 'before-tool', match: 'shell', run: `./guard_${index}.ts` }),
        [`hooks/guard_${index}.ts`]: guard.replace('NAME', `guard_${index}`),
      })),
    });
    return [
      constant("A hook's process", () => runHook(folder, 'dist/hooks/guard_0.cjs', 'deny')),
      linear('A clean build', () => cleanBuild(folder)),
      linear('`pack --for claude-code`', () => runCommand(folder, ['pack', '--for', 'claude-code'], `${size} hooks`)),
    ];
  },
};
