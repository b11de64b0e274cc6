// A hook runs before every tool call, so its start is all of its cost.
import { execFileSync } from 'node:child_process';
import { atMost } from './goals.mjs';
import { project } from './install.mjs';
import { expectText, inTurns } from './measure.mjs';
import { cli, inkwire } from './peers/inkwire.mjs';
import { figure, printTable, times } from './table.mjs';

const hook = (handler) => `---\non: before-tool\nmatch: shell\nrun: ./${handler}.js\n---\n`;
const files = {
  'empty.cjs': '',
  'hooks/plain.md': hook('plain'),
  'hooks/plain.js': "export default ({ command }) => (/rm -rf/.test(command) ? { deny: 'No.' } : undefined);",
  'hooks/awaiting.md': hook('awaiting'),
  'hooks/awaiting.js': "export default async () => ({ deny: await 'No.' });",
};
const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'rm -rf build' } });

/** Runs a hook's program as a host does before a shell command, and checks its answer. */
export function runHook(cwd, script, expected) {
  // With no variables, since some of them, such as extra certificates, double the time of bare Node.
  expectText(execFileSync(process.execPath, [script, 'claude-code'], { cwd, input, env: {} }).toString(), expected);
}

export async function timeHooks({ passes }) {
  const cwd = project(inkwire, 'hooks', files);
  execFileSync(process.execPath, [cli, 'build'], { cwd, stdio: 'ignore' });
  const time = (script, expected) => () => {
    const began = performance.now();
    runHook(cwd, script, expected);
    return { ms: performance.now() - began };
  };
  const [bare, plain, awaiting] = await inTurns(passes * 15, [
    time('empty.cjs', ''),
    time('dist/hooks/plain.cjs', 'deny'),
    time('dist/hooks/awaiting.cjs', 'deny'),
  ]);
  const cell = ({ ms }) => `${figure(ms)} (${times(ms / bare.ms)})`;
  printTable(
    'Hooks, ms',
    ['An empty script', 'A guard', 'A guard that awaits'],
    [[figure(bare.ms), cell(plain), cell(awaiting)]],
  );
  atMost(1.3, 'A `before-tool` hook: time against an empty script', plain.ms / bare.ms);
}
