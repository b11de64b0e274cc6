import type { HttpClientFactory } from '../../core/http-client.js';

/** Loads its code on the first request, so that it does not slow the start. */
export const proxiedClient: HttpClientFactory = (variables) => {
  let loaded: typeof import('./request.js') | undefined;
  return {
    fetch: async (url, init) => (await import('./fetch.js')).nodeFetch(variables, url, init),
    async request(request) {
      loaded ??= await import('./request.js');
      return loaded.nodeRequest(variables, request);
    },
  };
};
