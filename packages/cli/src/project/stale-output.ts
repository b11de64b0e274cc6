import type { Compilation } from '@inkwire/compiler';
import type { Report } from '@inkwire/compiler/diagnostics';
import { lockPath } from '@inkwire/compiler/project';
import { type Plan, placeIn } from '../write/plan.js';

const mostStaleShown = 20;

/** For `generate --check`: an error for each file that `plan` would change. */
export function reportStale(root: string, { files, stubs }: Compilation, plan: Plan, report: Report): void {
  const reformatted = new Set(plan.reformatted);
  const [first] = reformatted;
  if (first) {
    const message = `A formatter has changed \`${first}\`${reformatted.size > 1 ? ` and ${reformatted.size - 1} more` : ''}.`;
    const remedy = 'Have it ignore `generated/`, as a line of `.prettierignore` does, then run `inkwire generate`.';
    report('reformatted-output', placeIn(root, first, files.get(first)), message, remedy);
  }
  const stale = [...plan.write.filter((path) => !reformatted.has(path)), ...plan.remove, ...stubs.keys()];
  // The lock changes whenever another file does, so it is named only alone.
  const shown = stale.length > 1 ? stale.filter((path) => path !== lockPath) : stale;
  for (const [index, path] of shown.slice(0, mostStaleShown).entries()) {
    const place = placeIn(root, path, files.get(path));
    const state = plan.remove.includes(path) ? 'no longer generated' : place.file.text ? 'out of date' : 'missing';
    const more = index === mostStaleShown - 1 ? shown.length - mostStaleShown : 0;
    const message = `\`${path}\` is ${state}${more ? `, and ${more} more would change` : ''}.`;
    report('stale-output', place, message, 'Run `inkwire generate`, and commit the result.');
  }
}
