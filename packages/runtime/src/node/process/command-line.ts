import { parseArgs } from 'node:util';
import type { App } from '../../core/app.js';
import { parseCaller } from '../../core/caller.js';
import type { Caller } from '../../core/context.js';

export class UsageError extends Error {}

export type Mode =
  | { kind: 'help' }
  | { kind: 'version' }
  | { kind: 'stdio'; as?: Caller }
  | { kind: 'http'; host: string; port: number };

export function servesStdio(args: string[]): boolean {
  return args.length === 0 || (args.length === 2 && args[0] === '--as');
}

function readCaller(json = ''): Caller {
  try {
    return parseCaller(json);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export function readMode(args: string[], { PORT }: App['settings']): Mode {
  if (servesStdio(args)) return { kind: 'stdio', as: args.length > 0 ? readCaller(args[1]) : undefined };
  const { http, host, port, help, version } = readOptions(args);
  if (help) return { kind: 'help' };
  if (version) return { kind: 'version' };
  if (!http) throw new UsageError('--port and --host need --http.');
  const portText = port ?? (PORT || '3000');
  if (!/^\d+$/.test(portText) || Number(portText) > 65_535) {
    throw new UsageError(`The port must be a number from 0 to 65535, not "${portText}".`);
  }
  return { kind: 'http', host: host || '127.0.0.1', port: Number(portText) };
}

function readOptions(args: string[]): {
  http?: boolean;
  host?: string;
  port?: string;
  help?: boolean;
  version?: boolean;
} {
  try {
    return parseArgs({
      args,
      options: {
        http: { type: 'boolean' },
        host: { type: 'string' },
        port: { type: 'string' },
        help: { type: 'boolean', short: 'h' },
        version: { type: 'boolean' },
      },
    }).values;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export function helpText({ definition, hooks }: App, commands: string[]): string {
  const { info, env = {} } = definition;
  const declared = Object.entries(env).map(([name, variable]) => {
    const required = variable.httpOnly ? 'required with --http' : 'required';
    return `  ${name} (${variable.default === undefined ? required : 'optional'})  ${variable.description ?? ''}`.trimEnd();
  });
  const builtIn = hooks
    .flatMap(({ variables = [] }) => variables)
    .map(({ name, when, description }) => `  ${name} (required ${when})  ${description}`);
  const variables = [...declared, ...builtIn];
  return [
    `${info.name} ${info.version}`,
    '',
    'Usage:',
    '  server.js                               serve MCP over stdio',
    '  server.js --as <json>                   the same, as a caller with a subject, roles, scopes and claims',
    '  server.js --http [--port n] [--host h]  serve MCP at /mcp (default: 127.0.0.1, port $PORT or 3000)',
    ...commands.map((name) => `  server.js ${name} …`),
    '  server.js --help | --version',
    ...(variables.length > 0 ? ['', 'Variables, from the environment or .env:', ...variables] : []),
    '',
  ].join('\n');
}
