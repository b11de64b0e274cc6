// What `inkwire/runtime/node` and its subpaths are under the `workerd` condition of package.json.
import type { Feature } from '../core/app.js';

export { handlerFactory, serverFactory } from '../cloudflare/embedded.js';

// A Worker keeps answered questions and rate counts in Durable Objects, never in PostgreSQL or a file.
export const acceptances: Feature = () => ({});
export const sharedCounters: Feature = () => ({});

// A Worker has no proxy settings, and uses its own `fetch`.
export const proxiedClient = undefined;
