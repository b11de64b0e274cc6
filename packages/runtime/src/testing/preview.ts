import type { Feature, ServerDefinition } from '../core/app.js';
import type { OpenRequest } from '../core/call.js';
import { type CallerFields, toCaller } from '../core/caller.js';
import type { Example, Seeder } from './cases.js';
import { ordinary, replying } from './stand-ins.js';

/** The server as `inkwire preview` runs it: a call may bring a caller, and an example that stands in as in a test. */
export function previewing(definition: ServerDefinition, seeds?: Seeder): ServerDefinition {
  const examples: Feature = (app) => ({
    // Outermost, so that roles, a view's buttons and the answer to a question all meet the same caller.
    observe(call, next) {
      const request = call.request as OpenRequest;
      const fields = request.mcp.mcpReq._meta?.['inkwire/caller'] as CallerFields | undefined;
      if (!fields) return next(call);
      const caller = toCaller(fields);
      return next(
        Object.assign(call, {
          caller,
          request: { ...request, connection: { ...request.connection, caller, impersonated: true } },
        }),
      );
    },
    async admission(call, next) {
      const example = call.request?.mcp.mcpReq._meta?.['inkwire/example'] as Example | undefined;
      const real = call.runnable.action;
      if (!example) return next(call);
      const { seed, givenSteps } = example;
      const seeded = seed && real && (await seeds?.(seed, { app, root: app.root, action: real, givenSteps }));
      const action = seeded?.action ?? (seed || givenSteps || 'given' in example ? replying(example) : real);
      const runnable = { ...call.runnable, action, rate: undefined, cacheMs: undefined };
      try {
        return await next(Object.assign(call, { runnable }));
      } finally {
        await seeded?.close();
      }
    },
  });
  return { ...definition, tools: ordinary(definition.tools), features: [examples, ...(definition.features ?? [])] };
}
