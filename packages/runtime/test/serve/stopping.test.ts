// What clients and operators learn when a server cannot go on.

import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import * as sdk from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { eras, newClient } from '../../../../test/support/client.js';
import { scratch } from '../../../../test/support/project.js';
import { openApp } from '../../src/core/app/open-app.js';
import type { ServerDefinition } from '../../src/core/app.js';
import { runtimeVersion } from '../../src/core/runtime-version.js';
import type { Tool } from '../../src/core/tool.js';
import { login, loginTokens } from '../../src/features/login/feature.js';
import { nodePlatform } from '../../src/node/platform/node-platform.js';
import { bearer } from '../../src/web/auth/bearer.js';
import { openHandler } from '../../src/web/handler.js';

async function open(more: Partial<ServerDefinition>, variables = {}) {
  const log: string[] = [];
  const app = openApp(
    { runtimeVersion, sdk, info: { name: 'desk', version: '1' }, tools: [], auth: 'none', ...more },
    { ...nodePlatform({ root: scratch(), variables }), writeLog: (line) => void log.push(line) },
  );
  return { ...(await openHandler(app, {}, 2 ** 30)), log };
}

test.each(eras)('a call that a shutdown cuts off fails at once for a %s client', async (era) => {
  const stuck: Tool = {
    name: 'stuck',
    input: { json: { type: 'object' } },
    action(_input, ctx) {
      ctx.progress(1, 2);
      return new Promise(() => {});
    },
  };
  const { handler } = await open({ tools: [stuck] });
  const client = newClient(era);
  const fetch = (url: string | URL, init?: RequestInit) => handler.fetch(new Request(url, init));
  await client.connect(new StreamableHTTPClientTransport(new URL('http://localhost/mcp'), { fetch }));
  const call = client.callTool({ name: 'stuck' }, { onprogress: () => void handler.close() });
  await expect(call).rejects.toThrow('The server stopped');
  await client.close();
});

test('the log says once why a server with sign-in is not ready', async () => {
  const audience = 'http://localhost/mcp';
  const features = [
    login({
      audience,
      provider: { kind: 'github', url: 'http://127.0.0.1:9' },
      clientId: 'a',
      clientSecret: 'b',
      allow: 'anyone',
    }),
  ];
  const MCP_STATE_DIR = scratch({ 'sign_in.db': 'This is no database. '.repeat(100) });
  const { handler, log } = await open(
    { auth: bearer([loginTokens]), features },
    { MCP_STATE_DIR, MCP_STATE_KEY: 'k'.repeat(32) },
  );
  expect([await handler.ready(), await handler.ready()]).toEqual([false, false]);
  expect(log).toEqual([expect.stringContaining('is damaged')]);
  await handler.close();
});
