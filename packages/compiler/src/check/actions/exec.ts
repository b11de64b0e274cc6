import { child, keyPlace, optionalChild, type Sourced } from '../../base/source.js';
import type { ExecAction } from '../../model/exec.js';
import type { JsonSchema } from '../../model/schema.js';
import type { Template, TemplateScope } from '../../model/template.js';
import { textAsWritten } from '../../read/spans.js';
import { checkTemplate } from '../../template/check-template.js';
import { callerPart } from '../../template/parts.js';
import type { CheckContext } from '../shared/context.js';
import { withConnections } from '../shared/env-scope.js';
import { closedObject, identifierShape, mappingShape, scalarShape, textShape } from '../shared/shape-parts.js';
import { checkCommand, checkWhole } from './exec-arguments.js';
import type { ActionKind } from './kind.js';

interface Settings {
  command: unknown[];
  env?: Record<string, unknown>;
  cwd?: string;
  stdin?: string;
  exitCodes?: number[];
}

const description = 'A program and its arguments, which no shell reads: `[git, log, --, "{{input.path}}"]`.';
const commandShape: JsonSchema = { type: 'array', minItems: 1, items: scalarShape, description };

const longForm = mappingShape(
  description,
  {
    command: commandShape,
    env: {
      type: 'object',
      description: 'Variables for the command, beyond `PATH`, `HOME` and the locale.',
      propertyNames: identifierShape,
      additionalProperties: scalarShape,
    },
    cwd: textShape("The folder to run in, from the project's own."),
    stdin: { type: 'string', description: 'What the command reads from standard input.' },
    exitCodes: {
      type: 'array',
      minItems: 1,
      items: { type: 'integer', minimum: 0 },
      description: 'The exit codes that mean success. The default is `[0]`.',
    },
  },
  ['command'],
);

const output = closedObject({ stdout: { type: 'string' }, stderr: { type: 'string' }, exitCode: { type: 'integer' } });

function asText(scalar: Sourced): Sourced<string> {
  return { value: textAsWritten(scalar), place: scalar.place };
}

function checkEnv(
  env: Sourced<Record<string, unknown>>,
  scope: TemplateScope,
  context: CheckContext,
): ExecAction['env'] {
  const entries = Object.keys(env.value).flatMap((name): [string, Template][] => {
    if (/^MCP_/i.test(name)) {
      const message = `\`${name}\` would be taken for a setting of the server, and no command gets those.`;
      context.report('reserved-variable', keyPlace(env.place, name), message, 'Give it another name.');
    }
    const template = checkTemplate(asText(child(env, name)), 'text', scope, context);
    return template ? [[name, template]] : [];
  });
  return Object.fromEntries(entries);
}

export const execKind: ActionKind = {
  shape: { description, anyOf: [commandShape, longForm] },
  check(written, outer, context) {
    const scope = withConnections(outer, context.connections);
    const isShort = Array.isArray(written.value);
    const settings = (isShort ? { ...written, value: {} } : written) as Sourced<Settings>;
    const words = isShort ? (written as Sourced<unknown[]>) : child(settings, 'command');
    const [env, cwd, stdin] = [
      optionalChild(settings, 'env'),
      optionalChild(settings, 'cwd'),
      optionalChild(settings, 'stdin'),
    ];
    const command = checkCommand(
      words.value.map((_, index) => asText(child(words, index))),
      scope,
      context,
    );
    const folder = cwd && checkWhole(cwd, scope, context);
    const rest = {
      env: env ? checkEnv(env, scope, context) : {},
      cwd: folder && { template: folder, confined: callerPart(folder.nodes) === 'text' },
      stdin: stdin && checkTemplate(stdin, 'text', scope, context),
      exitCodes: settings.value.exitCodes,
    };
    return command && { action: { kind: 'exec', command, ...rest }, output };
  },
};
