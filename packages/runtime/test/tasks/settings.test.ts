import * as extension from '@modelcontextprotocol/server/ext/tasks';
import { expect, test } from 'vitest';
import { tasks } from '../../src/features/tasks/node/node-tasks.js';
import { stateFolder } from '../../src/node/platform/state-folder.js';
import { helpText } from '../../src/node/process/command-line.js';
import { taskTool, testApp } from './support.js';

const start = (settings: Record<string, string>, callerHeaders?: string[]) =>
  testApp({ tools: [taskTool()], features: [tasks(extension)], callerHeaders }, settings).start();

test('a database that is not PostgreSQL refuses the start', async () => {
  await expect(start({ MCP_DATABASE_URL: 'tasks.db' })).rejects.toThrow('must start with postgres://');
});

test('forwarded headers need a shared key in a shared database, which the start does not reach for', async () => {
  const settings = { MCP_DATABASE_URL: 'postgres://127.0.0.1/unused' };
  await expect(start(settings, ['x-token'])).rejects.toThrow('MCP_STATE_KEY');
  await expect(start({ ...settings, MCP_STATE_KEY: 'k'.repeat(32) }, ['x-token'])).resolves.toBeUndefined();
});

test('`--help` lists that key only where headers are forwarded', () => {
  const help = (callerHeaders?: string[]) => helpText(testApp({ features: [tasks(extension)], callerHeaders }), []);
  expect(help(['x-token'])).toContain('MCP_STATE_KEY (required with MCP_DATABASE_URL)');
  expect(help()).not.toContain('MCP_STATE_KEY');
});

test('servers with no name of their own share neither a state folder nor a database', async () => {
  const definition = {
    info: { name: 'mcp-server', version: '0.0.0' },
    tools: [taskTool()],
    features: [tasks(extension)],
  };
  const [one, other] = ['/one', '/other'].map((root) => stateFolder({ root, definition, settings: {} }));
  expect(one).not.toBe(other);
  const app = testApp(definition, { MCP_DATABASE_URL: 'postgres://127.0.0.1/unused' });
  await expect(app.start()).rejects.toThrow('Give this server a `name`');
});
