import { posix } from 'node:path';
import type { ActionModel, Argument, ExecAction, Template } from '@inkwire/compiler/model';
import { actionsOf, fixedText, handlersOf, printedByDefault, type ServerModel } from '@inkwire/compiler/model';
import { sqliteName } from '@inkwire/runtime/internal/node';
import { dialectOf } from '@inkwire/runtime/internal/sql';

/** A file or a program that the server needs. */
export interface Need {
  /**
   * A `word` of a command may be a path, or anything else. An `installed` program is looked for on the PATH. A
   * `handler` and a `served` file are in the bundled code.
   */
  kind: 'database' | 'written-database' | 'program' | 'installed' | 'folder' | 'word' | 'handler' | 'served';
  /** From the project's folder, unless it is absolute. */
  path: string;
  /** The document. */
  by: string;
}

type Found = Omit<Need, 'by'>;

export function needsOf(model: ServerModel): Need[] {
  const content = [...model.prompts, ...model.resources, ...model.resourceTemplates];
  return [
    ...content.map(({ source }): Need => ({ kind: 'served', path: source, by: source })),
    ...handlersOf(model).map((path): Need => ({ kind: 'handler', path, by: path })),
    ...model.hooks.flatMap(({ handler, place }): Need[] =>
      handler ? [{ kind: 'handler', path: handler.file, by: place.file.path }] : [],
    ),
    ...actionsOf(model).flatMap(({ action, by }) =>
      namedBy(action, model.env).map((need) => ({
        ...need,
        path: posix.normalize(need.path.replaceAll('\\', '/')).replace(/(?<=.)\/$/, ''),
        by: action.kind === 'tool' ? action.mount.place.file.path : by,
      })),
    ),
  ];
}

function namedBy(action: ActionModel, env: ServerModel['env']): Found[] {
  if (action.kind === 'exec') return namedByCommand(action, env);
  if (action.kind === 'tool' && 'command' in action.mount.address) {
    const command = action.mount.address.command.map((template): Argument => ({ kind: 'word', template }));
    return namedByCommand({ command }, env);
  }
  if (action.kind !== 'sql') return [];
  const database = fixedText(action.database, env);
  if (!database || dialectOf(database) !== 'sqlite' || sqliteName(database) === ':memory:') return [];
  return [{ kind: action.write ? 'written-database' : 'database', path: sqliteName(database) }];
}

function namedByCommand({ command, cwd }: Pick<ExecAction, 'command' | 'cwd'>, env: ServerModel['env']): Found[] {
  const [program, ...args] = command.map(templatesOf);
  const folder = (cwd && leadingPath(cwd.template, env)) || '.';
  const programs = (program ?? []).flatMap((template) => fixedText(template, env) ?? []);
  const words = args.flat().flatMap((template) => leadingPath(template, env).replace(/^-[\w-]*=|^@/, '') || []);
  return [
    ...programs.map((path): Found => ({ kind: /[\\/]/.test(path) ? 'program' : 'installed', path })),
    { kind: 'folder', path: folder },
    ...words.map((word): Found => ({ kind: 'word', path: posix.isAbsolute(word) ? word : `${folder}/${word}` })),
  ];
}

function templatesOf(argument: Argument | undefined): Template[] {
  if (argument?.kind === 'choice') return [argument.passed, argument.otherwise].flatMap(templatesOf);
  return argument?.kind === 'word' ? [argument.template] : [];
}

/** All of a fixed text, or else the folder that it starts with: `docs/` of `docs/{{input.page}}.md`. */
function leadingPath(template: Template, env: ServerModel['env']): string {
  const text = template.nodes.map((node) => printedByDefault(node, env) ?? '\0').join('');
  return text.includes('\0') ? (/^[^\0]*\//.exec(text)?.[0] ?? '') : text;
}
