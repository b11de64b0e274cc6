import type { Report } from '@inkwire/compiler/diagnostics';
import { childPlace, keyPlace } from '@inkwire/compiler/diagnostics';
import type { ActionModel } from '@inkwire/compiler/model';
import { runnablesOf, type ServerModel } from '@inkwire/compiler/model';

const elsewhere = 'or deploy this server with `pack --for docker`.';

const serverDocument = { file: { path: 'server.md', text: '' } };

/** Reports what the documents ask for, and a Worker cannot do. */
export function checkForWorker(model: ServerModel, report: Report): void {
  for (const { action, place } of runnablesOf(model)) {
    const parts = action?.action.kind === 'steps' ? action.action.steps.map((step) => step.action) : [action?.action];
    for (const [index, part] of parts.entries()) {
      const fault = part && faultOf(part);
      if (!fault) continue;
      const keys = action?.action.kind === 'steps' ? ['steps', index, part.kind] : [part.kind];
      report('worker-unsupported', { ...childPlace(place, ...keys), onKey: true }, ...fault);
    }
  }
  for (const { address, place } of model.mounts ?? []) {
    if (!('command' in address)) continue;
    const at = keyPlace(place, 'command');
    report('worker-unsupported', at, 'A Worker cannot run a program.', `Mount the server by \`url\`, ${elsewhere}`);
  }
  if (model.files) {
    const message = 'This server makes files, with `export` or `ctx.file`, and a Worker has nowhere to keep them.';
    report('worker-unsupported', serverDocument, message, `Return the data itself, ${elsewhere}`);
  }
  if (model.connections || (typeof model.auth === 'object' && model.auth.login)) {
    const message = '`auth.login` and `connections` need Node, for their OAuth library and for SQLite or PostgreSQL.';
    report('worker-unsupported', serverDocument, message, `Use \`auth.issuer\`, ${elsewhere}`);
  }
  for (const { handoff, updates, place } of model.tools) {
    if (handoff) {
      const message = 'A handoff needs files and locks, and a Worker has none.';
      report('worker-unsupported', keyPlace(place, 'handoff'), message, `Use \`task\`, ${elsewhere}`);
    }
    if (updates?.length && typeof model.auth === 'object') {
      const message = "On a Worker, only the caller's own clients hear of this update.";
      report(
        'worker-differs',
        childPlace(place, 'updates'),
        message,
        `Let others read the resource again, ${elsewhere}`,
      );
    }
  }
}

function faultOf(action: ActionModel): [message: string, remedy: string] | undefined {
  if (action.kind === 'exec') return ['A Worker cannot run a program.', `Use \`run\` or \`http\`, ${elsewhere}`];
  if (action.kind !== 'sql' || action.dialects.includes('postgres')) return undefined;
  const message = action.dialects.includes('sqlite')
    ? 'A Worker has no files, and so no SQLite database.'
    : 'On a Worker, `sql` reaches PostgreSQL alone.';
  return [message, `Use PostgreSQL, ${elsewhere}`];
}
