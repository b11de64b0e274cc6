import type { App } from './app.js';
import { type HttpClient, webClient } from './http-client.js';
import type { Counters, Tickets } from './stores.js';

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
}

/** All that the core needs from the place where it runs: Node, a Worker, or a test. */
export interface Platform extends HttpClient {
  /** The project's folder, which relative paths start from. Empty where there are no files. */
  root: string;
  variables: Readonly<Record<string, string | undefined>>;
  writeLog(line: string): void;
  /** An error, or data that JSON cannot hold, as text for the log. No string in it is cut, so secrets can be masked. */
  inspect(value: unknown): string;
  clock: Clock;
  stores: Stores;
  /** Awaited before a handler, or other code of the project, is loaded. */
  beforeProjectCode?(): Promise<void> | undefined;
}

/** State that the processes of one server share. Where a store is left out, each process keeps its own in memory. */
export interface Stores {
  tickets?(app: App): Promise<Tickets>;
  counters?(app: App): Counters;
}

/** A platform on Web APIs alone, which others start from. */
export function webPlatform(variables: Platform['variables']): Platform {
  return {
    root: '',
    variables,
    writeLog: (line) => console.error(line),
    inspect,
    ...webClient,
    clock: Date,
    stores: {},
  };
}

function inspect(value: unknown, depth = 0): string {
  if (!(value instanceof Error)) return String(value);
  const cause = value.cause === undefined || depth > 3 ? '' : `\nCaused by: ${inspect(value.cause, depth + 1)}`;
  return (value.stack ?? String(value)) + cause;
}
