import { join } from 'node:path';
import * as sdk from '@modelcontextprotocol/server';
import { afterAll } from 'vitest';
import { textOf } from '../../../../test/support/client.js';
import { scratch } from '../../../../test/support/project.js';
import { serve } from '../../../../test/support/upstream.js';
import { openApp, type RunningApp } from '../../src/core/app/open-app.js';
import type { ServerDefinition } from '../../src/core/app.js';
import { runtimeVersion } from '../../src/core/runtime-version.js';
import type { Tool } from '../../src/core/tool.js';
import { nodeListener } from '../../src/node/http/listener.js';
import { nodePlatform } from '../../src/node/platform/node-platform.js';
import { Endpoint } from '../../src/web/endpoint.js';
import { callOf, post } from '../serve/support.js';
import { bearer, stateKey } from './support.js';

const apps: RunningApp[] = [];
afterAll(() => Promise.all(apps.splice(0).map((app) => app.close())));

export const scoped = (name: string, scopes?: string[]): Tool => ({
  name,
  scopes,
  input: { json: { type: 'object' } },
  action: (_input, { caller }) => JSON.stringify(caller),
});

/** A server in this process, whose clock the test can move. `describe` gets its public URL. */
export async function inProcess(describe: (url: string) => Partial<ServerDefinition>) {
  const origin = await serve(
    nodeListener((request, details) => endpoint.handle(request, details), { ownsProcess: false }),
  );
  const url = `${origin}/mcp`;
  const [root, clock, log] = [scratch(), { aheadMs: 0, now: (): number => Date.now() + clock.aheadMs }, [] as string[]];
  const platform = nodePlatform({ root, variables: { MCP_STATE_KEY: stateKey, MCP_STATE_DIR: join(root, 'state') } });
  const definition = {
    runtimeVersion,
    sdk,
    info: { name: 'orders', version: '1' },
    tools: [scoped('whoami')],
    ...describe(url),
  };
  const app = openApp(definition, { ...platform, clock, writeLog: (line) => void log.push(line) });
  const endpoint = new Endpoint(app, { auth: definition.auth, heapBytes: 2 ** 30 });
  apps.push(app);
  await app.start();

  /** The caller that a token stands for, or the status and the scopes of the refusal. */
  async function ask(token: string, tool = 'whoami') {
    const { status, headers, json } = await post(url, callOf('2026-07-28', tool), token ? bearer(token) : {});
    return status === 200
      ? JSON.parse(textOf(json.result))
      : { status, scope: /scope="(.*?)"/.exec(headers['www-authenticate'] ?? '')?.[1] };
  }
  return { origin, url, app, clock, log, ask };
}
