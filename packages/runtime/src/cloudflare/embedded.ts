// `createHandler` and `createServer` inside a Worker of the user's own.
import { env } from 'cloudflare:workers';
import type { AuthInfo, McpRequestContext } from '@modelcontextprotocol/server';
import { openApp, type RunningApp } from '../core/app/open-app.js';
import type { ServerDefinition } from '../core/app.js';
import type { Caller } from '../core/context.js';
import { createExtensibleServer } from '../mcp/extensible-server.js';
import { foreignCaller } from '../mcp/foreign-caller.js';
import { type FetchHandler, type HandlerOptions, openHandler } from '../web/handler.js';
import { heapBytes, workerPlatform } from './platform.js';

export function handlerFactory(definition: ServerDefinition): (options?: HandlerOptions) => Promise<FetchHandler> {
  return async (options = {}) => {
    const app = openApp(definition, workerPlatform(env), options.state);
    return (await openHandler(app, options, heapBytes)).handler;
  };
}

export function serverFactory<Server>(definition: ServerDefinition): (context?: Partial<McpRequestContext>) => Server {
  let app: RunningApp | undefined;
  return ({ era = 'legacy', authInfo } = {}) => {
    app ??= openApp(definition, workerPlatform(env));
    return createExtensibleServer(app, {
      era,
      transport: 'http',
      caller: authInfo && identify(authInfo),
      identify,
    }) as Server;
  };
}

function identify(authInfo: AuthInfo): Caller {
  // Web Crypto has no digest that could be taken without waiting.
  return foreignCaller(authInfo, () => {
    throw new Error('On a Worker, `authInfo` must name the user in `extra.sub`.');
  });
}
