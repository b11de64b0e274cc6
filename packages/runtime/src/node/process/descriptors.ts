import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';

const writers = ['write', 'writeSync', 'writev', 'writevSync', 'writeFileSync', 'appendFileSync'];
const syncSpawners = ['spawnSync', 'execSync', 'execFileSync'];

/**
 * Closes the ways to stdout that go past `process.stdout`: a write to descriptor 1, and a child that inherits it.
 * Node cannot move a descriptor, so the functions that name one are wrapped.
 */
export function reserveDescriptors(): void {
  // For a default import, a bundler would copy each member of `fs` at every start, and so load the lazy ones.
  const fs = process.getBuiltinModule('node:fs');
  for (const name of writers) rewriteArguments(fs, name, (arg, index) => (index === 0 && arg === 1 ? 2 : arg));
  for (const name of syncSpawners) rewriteArguments(childProcess, name, withoutOurStdio);
  rewriteArguments(childProcess.ChildProcess.prototype, 'spawn', withoutOurStdio);
  syncBuiltinESMExports();
}

function rewriteArguments(owner: object, name: string, rewrite: (arg: unknown, index: number) => unknown): void {
  const apply = (target: () => unknown, self: unknown, args: unknown[]): unknown =>
    Reflect.apply(target, self, args.map(rewrite));
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
}

/** A child that inherits stdin would also take the client's messages. */
function withoutOurStdio(options: unknown): unknown {
  const { stdio } = Object(options);
  const entries: unknown = stdio === 'inherit' ? [0, 1, 2] : stdio;
  if (!Array.isArray(entries)) return options;
  const moved = entries.map((entry, index) => {
    const descriptor = entry === 'inherit' ? index : entry;
    return descriptor === 0 ? 'ignore' : descriptor === 1 ? 2 : entry;
  });
  return { ...Object(options), stdio: moved };
}
