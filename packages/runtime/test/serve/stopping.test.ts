// What clients and operators learn when a server cannot go on.

import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import * as sdk from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { eras, newClient } from '../../../../test/support/client.js';
import { scratch } from '../../../../test/support/project.js';
import { openApp } from '../../src/core/app/open-app.js';
import type { ServerDefinition } from '../../src/core/app.js';
import { runtimeVersion } from '../../src/core/runtime-version.js';
import { StateError } from '../../src/core/state/state-error.js';
import type { Tool } from '../../src/core/tool.js';
import { nodePlatform } from '../../src/node/platform/node-platform.js';
import { openHandler } from '../../src/web/handler.js';

async function open(more: Partial<ServerDefinition>) {
  const log: string[] = [];
  const app = openApp(
    { runtimeVersion, sdk, info: { name: 'desk', version: '1' }, tools: [], auth: 'none', ...more },
    { ...nodePlatform({ root: scratch(), variables: {} }), writeLog: (line) => void log.push(line) },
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

test('the log says why a server is not ready, once for each outage', async () => {
  let isDown = true;
  const ready = async () => {
    if (isDown) throw new StateError('unavailable', 'the database', new Error('permission denied for database desk'));
    return true;
  };
  const { handler, log } = await open({ features: [() => ({ ready })] });
  for (isDown of [true, true, false, true]) expect(await handler.ready()).toBe(!isDown);
  expect(log).toEqual(Array(2).fill(expect.stringContaining('permission denied for database desk')));
  await handler.close();
});
