import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Client, ClientOptions, ElicitRequest, ElicitResult } from '@modelcontextprotocol/client';
import { openApp, type RunningApp } from '../core/app/open-app.js';
import type { Feature } from '../core/app.js';
import type { Connection } from '../core/call.js';
import type { Caller } from '../core/context.js';
import type { Action, Tool } from '../core/tool.js';
import { appsExtension, viewMimeType } from '../features/views/contract.js';
import { createServer } from '../mcp/server.js';
import { nodePlatform } from '../node/platform/node-platform.js';
import type { Subject } from './cases.js';
import { setUpForTests, testVariables, withTestConnections } from './variables.js';
import { Wire } from './wire.js';

export const runsLive = process.env.MCP_LIVE === '1';

export interface SessionOptions {
  /** Rewrites the server's tools for this suite. */
  tools?: (tools: Tool[]) => Tool[];
  client?: ClientOptions;
  caller?: Caller;
  /** Runs the project's `setup` and middleware. Only an example brings the caller and the data that they may need. */
  ownCode?: boolean;
}

/** The SDK's client, connected to the server in memory. */
export interface Session {
  app: RunningApp;
  client: Client;
  wire: Wire;
  /** Makes the next calls as this caller, under their roles and scopes. With none, they are the owner's again. */
  impersonate(caller: Caller | undefined): void;
  /** Actions by tool name. A tool with none here fails, so that no test runs an action by accident. */
  actions: Map<string, Action>;
}

/** A session that is open while the tests of the current suite run. */
export function useSession(subject: Subject, options: () => SessionOptions = () => ({})): () => Session {
  const { afterAll, beforeAll } = subject.vitest;
  let session: Session;
  let stateFolder: string;
  beforeAll(async () => {
    stateFolder = mkdtempSync(join(tmpdir(), 'mcp-test-'));
    session = await openSession(subject, stateFolder, options());
  });
  afterAll(async () => {
    await session?.client.close();
    await session?.app.close();
    rmSync(stateFolder, { recursive: true, force: true });
  });
  return () => session;
}

async function openSession(subject: Subject, stateFolder: string, options: SessionOptions): Promise<Session> {
  const { definition, era, root } = subject;
  const { Client, InMemoryTransport, serveStdio } = subject.sdk;
  const actions = new Map<string, Action>();
  const tools = (options.tools?.(definition.tools) ?? definition.tools).map((tool) => guarded(tool, actions));
  const settings = { ...testVariables(definition), MCP_STATE_DIR: stateFolder };
  const features = definition.features?.map((feature) => underTest(withTestConnections(feature), options));
  // A state that is handed in keeps `setup` from running, which a task would otherwise start.
  const state = options.ownCode ? undefined : {};
  const app = openApp(
    { ...definition, tools, features },
    nodePlatform({ root, variables: settings }, definition.createHttpClient),
    state,
  );
  await setUpForTests(app);

  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
  const connection: Connection = {
    era: era === '2026-07-28' ? 'modern' : 'legacy',
    transport: 'stdio',
    caller: options.caller,
  };
  const impersonate: Session['impersonate'] = (caller) =>
    void Object.assign(connection, { caller, impersonated: caller !== undefined });
  serveStdio(() => createServer(app, connection), { transport: serverSide });

  const negotiation: ClientOptions = era === '2026-07-28' ? { versionNegotiation: { mode: { pin: era } } } : {};
  // With views, so that the tools which are only for them are listed too.
  const extensions = { [appsExtension]: { mimeTypes: [viewMimeType] } };
  const clientOptions = { capabilities: { elicitation: { form: {} }, extensions }, ...negotiation, ...options.client };
  const client = new Client({ name: 'generated-tests', version: '1.0.0' }, clientOptions);
  client.setRequestHandler('elicitation/create', (request) => accept(request.params));
  await client.connect(clientSide);
  return { app, client, wire: new Wire(clientSide), actions, impersonate };
}

/** No test leaves an audit record. */
function underTest(feature: Feature, { ownCode }: SessionOptions): Feature {
  return (app) => ({ ...feature(app), observe: undefined, ended: undefined, ...(!ownCode && { action: undefined }) });
}

/** Each test stands alone, so no rate and no cache carries over from another. */
function guarded({ rate: _rate, cacheMs: _cacheMs, ...tool }: Tool, actions: Session['actions']): Tool {
  if (!tool.action) return tool;
  const action: Action = (input, ctx) => {
    const allowed = actions.get(tool.name);
    if (!allowed) throw ctx.error(`The action of ${tool.name} was reached.`);
    return allowed(input, ctx);
  };
  return { ...tool, action };
}

/** Says yes to a `confirm` question. */
export function accept(question: ElicitRequest['params']): ElicitResult {
  const fields = 'requestedSchema' in question ? Object.entries(question.requestedSchema.properties) : [];
  const ticked = fields.filter(([, field]) => field.type === 'boolean').map(([name]) => [name, true]);
  return { action: 'accept', content: Object.fromEntries(ticked) };
}
