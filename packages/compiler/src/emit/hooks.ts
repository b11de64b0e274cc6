import { type HookModel, hookModulePath } from '../model/hook.js';
import { call, code, literal, quote } from './printer/code.js';
import { Module } from './printer/module.js';
import { handlerStub } from './stub.js';

const entry = 'inkwire/runtime/hooks';

function emitHook(hook: HookModel): Module {
  const { name, on, match, timeoutMs, handler, context, place } = hook;
  const module = new Module(hookModulePath(hook), place.file.path);
  if (handler) {
    module.add(`export type Event = ${module.runtimeType(entry, 'HookEvents')}[${quote(on)}];`);
    module.add(`export type Handler = ${module.runtimeType(entry, 'HookHandler')}<${quote(on)}>;`);
  }
  const load = handler && module.loader(handler.file);
  const fields = { name, on, match, timeoutMs, context, load };
  module.add(`export const hook: ${module.runtimeType(entry, 'Hook')} = ${literal(fields)};`);
  return module;
}

function emitHookTests(hooks: HookModel[]): Module {
  const module = new Module('generated/tests/hooks.test.ts');
  const cases = hooks.map((hook) => ({
    hook: code(module.project(hookModulePath(hook), 'hook', `${hook.name}_hook`)),
    examples: hook.examples.length > 0 ? hook.examples : undefined,
  }));
  const vitest = code(module.packageNamespace('vitest', 'vitest'));
  module.add(`${call(module.runtime('inkwire/runtime/testing', 'testHooks'), vitest, cases).text};`);
  return module;
}

/** Hooks are programs of their own, so the server imports none of these. */
export function emitHooks(hooks: HookModel[]): Module[] {
  const tested = hooks.filter(({ handler, examples }) => handler || examples.length > 0);
  return [...hooks.map(emitHook), ...(tested.length > 0 ? [emitHookTests(tested)] : [])];
}

export function emitHookStubs(hooks: HookModel[]): [string, string][] {
  return hooks.flatMap((hook): [string, string][] => {
    if (!hook.handler?.missing) return [];
    const stub = `() => {\n  throw new Error(${quote(`${hook.name} has no implementation yet.`)});\n}`;
    return [[hook.handler.file, handlerStub(stub, hook.handler.file, hookModulePath(hook), 'Handler')]];
  });
}
