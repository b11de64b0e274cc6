import type { SqlAction } from '../../model/sql.js';
import type { Template } from '../../model/template.js';
import { type Code, call, code, literal, quote, unlessEmpty } from '../printer/code.js';
import type { Module } from '../printer/module.js';
import { emitText, scopeParameter, typeArguments } from '../printer/template.js';
import { TemplateWriter } from '../printer/template-writer.js';
import { withSingleClaims } from './sql-claims.js';

export function emitSql(action: SqlAction, module: Module): Code {
  const roots = new Set<string>();
  /** A function from the scope to an object of these values. */
  function emitValues(entries: [string, Template][]): Code | undefined {
    const writer = new TemplateWriter(module);
    const values = literal(Object.fromEntries(entries.map(([name, { nodes }]) => [name, code(writer.value(nodes))])));
    for (const root of writer.roots) roots.add(root);
    return entries.length > 0 ? code(`(${scopeParameter(writer.roots)}) => (${values})`) : undefined;
  }
  const drivers = action.dialects.map((dialect) => [
    dialect,
    code(`() => import(${quote(`inkwire/runtime/sql/${dialect}`)})`),
  ]);
  const one = action.one && new TemplateWriter(module);
  const message = action.one && one?.arrowBody(action.one.nodes);
  for (const root of one?.roots ?? []) roots.add(root);
  const checked = withSingleClaims(action);
  const settings = literal({
    database: emitText(action.database, module),
    drivers: Object.fromEntries(drivers),
    settings: emitValues(checked.settings),
    queries: action.queries,
    parameters: emitValues(checked.parameters),
    types: unlessEmpty(action.types),
    choices: unlessEmpty(action.choices),
    write: action.write || undefined,
    columns: unlessEmpty(action.columns),
    export: action.export && call(module.runtime('inkwire/runtime/sql', 'exportAs'), action.export),
    one: one && code(`(${scopeParameter(one.roots)}) => ${message}`),
  });
  return code(`${module.runtime('inkwire/runtime/sql', 'sql')}${typeArguments(roots)}(${settings})`);
}
