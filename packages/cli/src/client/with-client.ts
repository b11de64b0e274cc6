import { join } from 'node:path';
import type { ServerModel } from '@inkwire/compiler/model';
import { Client, type ClientOptions, ProtocolError, SdkError, SdkErrorCode } from '@modelcontextprotocol/client';
import { build } from '../build/build.js';
import { ownManifest } from '../project/packages.js';
import { describeStubs } from '../project/summary.js';
import { Failure, type Invocation } from '../ui/command.js';
import { conclude, printDiagnostics } from '../ui/report.js';
import { ServerProcess } from './server-process.js';

/** The longest that a timer allows. The server keeps each tool's own deadline. */
export const callTimeoutMs = 2 ** 31 - 1;

export const asFlag = {
  value: 'json',
  description: `As this caller, under their roles and scopes: '{"subject":"ada","roles":[],"claims":{}}'`,
} as const;

export function createClient(options: ClientOptions = {}, name = 'inkwire'): Client {
  const info = { name, version: ownManifest().version ?? '' };
  return new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } }, ...options });
}

/** Builds the project, connects `client` to it, and returns the exit code of `use`. */
export async function withClient(
  { root, json, flags }: Pick<Invocation, 'root' | 'json'> & { flags?: { as?: string } },
  client: Client,
  use: (model: ServerModel) => Promise<number>,
): Promise<number> {
  const {
    ok,
    diagnostics,
    stubs,
    compilation: { model },
  } = await build(root);
  if (!ok) return conclude(json, { ok, diagnostics }, '');
  printDiagnostics(diagnostics);
  for (const line of describeStubs(stubs)) console.error(line);

  const server = new ServerProcess(join(root, 'dist/server.js'), {
    args: flags?.as === undefined ? [] : ['--as', flags.as],
    // It ends with this command, and would cut off any other task that it had taken.
    env: { ...process.env, MCP_RUN_TASKS: 'own' },
  });
  try {
    await client.connect(server).catch((cause) => {
      throw new Failure('The server did not start.', { cause });
    });
    return await use(model);
  } catch (error) {
    if (!(error instanceof ProtocolError || error instanceof SdkError)) throw error;
    throw new Failure(error.code === SdkErrorCode.ConnectionClosed ? 'The server ended unexpectedly.' : error.message);
  } finally {
    await client.close();
    await server.close();
  }
}
