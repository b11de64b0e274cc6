import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openApp } from '../core/app/open-app.js';
import type { Auth, ServerDefinition } from '../core/app.js';
import { type CallerFields, toCaller } from '../core/caller.js';
import { heapLimit } from '../node/http/heap-limit.js';
import { nodePlatform } from '../node/platform/node-platform.js';
import { authInfoOf, bearerChallenge } from '../web/auth/bearer.js';
import { Endpoint } from '../web/endpoint.js';
import { connectClient, type TestClient, type TestClientOptions } from './test-client.js';
import { setUpForTests, testVariables, withTestConnections } from './variables.js';

export interface TestServerOptions<State> {
  /** Values of the variables that `server.md` declares. Others get the process's value, their default or a placeholder. */
  env?: Record<string, string>;
  /** Stands in for what `setup` returns, which then does not run. */
  state?: State;
  /** The token of each of `connections`, for every caller. Others get a placeholder. */
  connections?: Record<string, string>;
}

/** The project's server in this process, with every check that it has over HTTP. It opens no port. */
export interface TestServer<State, Tools> {
  readonly state: State;
  /** A client for `caller`, who needs no token here. With no caller, it has no credentials. */
  connect(caller?: CallerFields, options?: TestClientOptions): Promise<TestClient<Tools>>;
  /** Sends a request to a route. */
  fetch(path: string, init?: RequestInit, caller?: CallerFields): Promise<Response>;
  close(): Promise<void>;
}

const origin = 'http://localhost';

/** Starts the `definition` of `generated/server.ts`. Stored work goes to a temporary folder, and `.env` is not read. */
export async function startServer<State, Tools>(
  definition: ServerDefinition<State, Tools>,
  { env, state, connections }: TestServerOptions<NoInfer<State>> = {},
): Promise<TestServer<State, Tools>> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-test-'));
  const variables = { ...testVariables(definition), MCP_STATE_DIR: folder, ...env };
  // A tool with a body does not send its output otherwise.
  const tools = definition.tools.map((tool) => ({ ...tool, structured: true }));
  const features = definition.features?.map((feature) => withTestConnections(feature, connections));
  const app = openApp(
    { ...definition, tools, features },
    nodePlatform({ root: process.cwd(), variables }, definition.createHttpClient),
    state,
  );
  const callers: CallerFields[] = [];
  const endpoint = new Endpoint(app, { auth: trusting(callers, definition), heapBytes: heapLimit() });
  const clients: TestClient<Tools>[] = [];

  async function close(): Promise<void> {
    await Promise.all(clients.map(({ client }) => client.close()));
    await endpoint.close();
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  }

  function fetchAs(caller: CallerFields | undefined): (url: string | URL, init?: RequestInit) => Promise<Response> {
    const token = caller && callers.push(caller) - 1;
    return (url, init) => {
      const request = new Request(new URL(url, origin), init);
      if (token !== undefined) request.headers.set('authorization', `Test ${token}`);
      return endpoint.handle(request, { address: '127.0.0.1' });
    };
  }

  try {
    await setUpForTests(app);
    await app.start();
  } catch (error) {
    await close();
    throw error;
  }
  return {
    state: app.state as State,
    async connect(caller, options = {}) {
      const client = await connectClient<Tools>(new URL('/mcp', origin), fetchAs(caller), options);
      clients.push(client);
      return client;
    },
    fetch: async (path, init, caller) =>
      endpoint.hasRoute(new URL(path, origin).pathname)
        ? fetchAs(caller)(path, init)
        : new Response(null, { status: 404 }),
    close,
  };
}

/** Takes a test's word for who is calling. */
function trusting(callers: CallerFields[], { auth }: ServerDefinition): Auth {
  return {
    withheld: [],
    open: ({ sdk }) => ({
      metadata: () => undefined,
      challenge: (_request, requiredScopes) =>
        bearerChallenge(sdk, 'insufficient_scope', 'The caller lacks a scope.', { requiredScopes }),
      admit({ headers }) {
        const caller = callers[Number(/^Test (\d+)$/.exec(headers.get('authorization') ?? '')?.[1])];
        if (caller) return authInfoOf('', toCaller(caller));
        return typeof auth === 'object'
          ? bearerChallenge(sdk, 'invalid_token', 'The request names no caller.')
          : undefined;
      },
    }),
  };
}
