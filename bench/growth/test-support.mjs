// The tests' own mocks and launchers, which are TypeScript and written for Vitest, loaded into the benchmark.
import module from 'node:module';

const root = new URL('../../', import.meta.url);
const standIn = new URL('vitest.mjs', import.meta.url).href;
let loads = 0;

/**
 * Imports a module of the tests, by its path in the checkout. Such a module registers its clean-up as it loads, so each
 * import is a new copy, as in each test file.
 */
export async function importSupport(path) {
  const query = `?copy=${++loads}`;
  const hooks = module.registerHooks({
    resolve(specifier, context, next) {
      if (!/\.ts(\?|$)/.test(context.parentURL)) return next(specifier, context);
      if (specifier === 'vitest') return next(standIn, context);
      return next(specifier.replace(/^(\..*)\.js$/, `$1.ts${query}`), context);
    },
  });
  try {
    return await import(new URL(path + query, root));
  } finally {
    hooks.deregister();
  }
}
