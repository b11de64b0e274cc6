import type { RunningApp } from '../core/app/open-app.js';
import { type Authenticate, appUsers } from './auth/app-user.js';
import { Endpoint } from './endpoint.js';
import type { RequestDetails } from './http/exchange.js';

export interface HandlerOptions<State = unknown> {
  /** Names the app's own user, in place of `auth` in server.md. */
  authenticate?: Authenticate;
  /** The app's own services, which handlers get as `ctx.state`. The project's `setup` then does not run. */
  state?: State;
}

/** The server's MCP endpoint, with every check and limit of the built server, at whatever path it is mounted. */
export interface FetchHandler {
  /** For any app that has a web `Request`. It needs no `this`, so it can be exported as a route's handler. */
  fetch(request: Request, details?: Pick<RequestDetails, 'parsedBody' | 'address'>): Promise<Response>;
  /** Whether it can take work, for the app's readiness check. */
  ready(): Promise<boolean>;
  /**
   * With `MCP_RUN_TASKS=on-demand`: starts queued tasks for up to `takeForMs` (default: 10 s), and settles once none is
   * running. Resolves to the time at which there is next something to do, if there is one.
   */
  runTasks(takeForMs?: number): Promise<number | undefined>;
  /** Refuses new requests, and settles once the running ones have ended. */
  drain(): Promise<void>;
  /** Aborts what still runs, and lets go of everything. */
  close(): Promise<void>;
}

/** Starts an embedded server. It rejects for the same reasons that stop the built server's start. */
export async function openHandler(
  app: RunningApp,
  { authenticate }: HandlerOptions,
  heapBytes: number,
): Promise<{ handler: FetchHandler; endpoint: Endpoint }> {
  app.checkEnv();
  const auth = authenticate ? appUsers(authenticate) : app.definition.auth;
  // Where the app listens is not known here, so without `auth` only requests for this machine are answered.
  const endpoint = new Endpoint(app, { auth, localHost: auth ? undefined : 'localhost', heapBytes });
  await app.start();
  const handler: FetchHandler = {
    fetch: (request, details) =>
      endpoint.handle(request, { parsedBody: details?.parsedBody, address: details?.address }),
    ready: () => endpoint.ready(),
    runTasks: (takeForMs) => app.runTasks(takeForMs),
    drain: () => endpoint.drain(),
    async close() {
      await endpoint.close();
      await app.close();
    },
  };
  return { handler, endpoint };
}
