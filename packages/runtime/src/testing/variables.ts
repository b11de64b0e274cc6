import type { RunningApp } from '../core/app/open-app.js';
import type { Feature, ServerDefinition } from '../core/app.js';
import { connectionVariable, fixedConnection } from '../core/connections.js';
import type { ServiceConnection } from '../core/context.js';

/** Declared variables come from the process's environment, else their default, else a placeholder. Never `.env`. */
export function testVariables(definition: ServerDefinition): Record<string, string> {
  const variables = Object.entries(definition.env ?? {});
  return Object.fromEntries(
    variables.map(([name, variable]) => [name, process.env[name] ?? variable.default ?? placeholderFor(name)]),
  );
}

/**
 * `pg` takes any plain text for a database on the host `base`, and looks that up. With a slash in front it is a socket,
 * which does not exist. A variable that names a file stays relative, so that nothing is written to the root folder.
 */
function placeholderFor(name: string): string {
  return `${/(PATH|FILE|DIR|DIRECTORY|FOLDER|ROOT)S?$/i.test(name) ? '' : '/'}placeholder-for-${name}`;
}

/** Runs `setup`. A pool that was given a placeholder for its URL fails in words that name no variable, so this does. */
export async function setUpForTests(app: RunningApp): Promise<void> {
  try {
    await app.setUp();
  } catch (error) {
    const unset = Object.keys(app.env).filter((name) => app.env[name] === placeholderFor(name));
    if (unset.length === 0) throw error;
    throw new Error(
      `${(error as Error).message}\nIt had placeholders for ${unset.join(', ')}. Tests do not read .env: set what it needs in their environment.`,
    );
  }
}

/** No test has a browser, so a connection's token comes from `tokens`, else from its variable, else is a placeholder. */
export function testConnection(name: string, tokens?: Record<string, string>): ServiceConnection {
  return fixedConnection(tokens?.[name] ?? process.env[connectionVariable(name)] ?? `placeholder-for-${name}`);
}

/** `feature`, or in place of `connections` one that has each caller connected already. */
export function withTestConnections(feature: Feature, tokens?: Record<string, string>): Feature {
  return (app) => {
    const hooks = feature(app);
    return hooks.connection ? { connection: async (name) => testConnection(name, tokens) } : hooks;
  };
}
