import type { PolicyModel } from '../model/policy.js';
import type { Module } from './printer/module.js';

/** The fields of the runtime's `Policy`, for `literal`. */
export function emitPolicy(
  { roles, scopes, public: open, rate, cacheMs, middleware }: PolicyModel,
  module: Module,
): object {
  const loaders = middleware?.length ? middleware.map((file) => module.loader(file)) : undefined;
  return { roles, scopes, public: open, rate, cacheMs, middleware: loaders };
}
