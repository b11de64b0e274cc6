import type { ActionModel, RunAction } from '../../model/action.js';
import { fieldsRead } from '../../model/template.js';
import { type Code, call } from '../printer/code.js';
import type { Module } from '../printer/module.js';
import { emitExec } from './exec.js';
import { emitHttp } from './http.js';
import { emitMounted } from './mounted.js';
import { emitSql } from './sql.js';
import { emitSteps } from './steps.js';

/** An expression of the runtime's `Action<Input, Output>`. */
export function emitAction(action: ActionModel, module: Module): Code {
  const names = [...new Set(connectionsOf(action))].sort();
  const own = emitOwn(action, module);
  return names.length > 0 ? call(module.runtime('inkwire/runtime/connections', 'connected'), names, own) : own;
}

/** Those that the action is sure to need. Steps get them first, so that none stops half-way to ask. */
function connectionsOf(action: ActionModel | undefined): string[] {
  if (action?.kind === 'steps') return action.steps.flatMap((step) => (step.test ? [] : connectionsOf(step.action)));
  if (action?.kind !== 'http' && action?.kind !== 'exec' && action?.kind !== 'tool') return [];
  const credentials = (action.kind === 'http' && action.credentials?.flat()) || [];
  return [
    ...fieldsRead(action, 'connections'),
    ...credentials.flatMap((each) => (each.kind === 'connection' ? each.name : [])),
  ];
}

function emitOwn(action: ActionModel, module: Module): Code {
  switch (action.kind) {
    case 'run':
      return emitRun(action, module);
    case 'http':
      return emitHttp(action, module);
    case 'exec':
      return emitExec(action, module);
    case 'sql':
      return emitSql(action, module);
    case 'tool':
      return emitMounted(action, module);
    case 'steps':
      return emitSteps(action, module);
  }
}

/** The handler loads on its first call, so that start-up does not grow with the handlers' imports. */
function emitRun({ file }: RunAction, module: Module): Code {
  const run = module.runtime('inkwire/runtime', 'run');
  return call(`${run}<Input, Output>`, module.loader(file));
}
