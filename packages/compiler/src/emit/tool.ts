import type { ToolModel } from '../model/tool.js';
import { emitPolicy } from './policy.js';
import { call, literal } from './printer/code.js';
import { Module } from './printer/module.js';
import { declareMiddlewareType, emitRunnable } from './runnable.js';

/** `generated/tools/<name>.ts`: the types, schemas and renderer of one tool. */
export function emitTool(tool: ToolModel, path: string): Module {
  const module = new Module(path, tool.place.file.path);
  module.identifiers.claim('tool');
  const { fields, typeArguments } = emitRunnable(tool, module);
  if (tool.middleware) declareMiddlewareType(module);
  const { name, title, description, details, annotations, icons, meta, task, handoff, revision, structured } = tool;
  if (tool.updates?.length) {
    const updating = `${module.runtime('inkwire/runtime/content', 'updating')}<Input, Output>`;
    fields.action = call(updating, tool.updates, ...(fields.action ? [fields.action] : []));
  }
  const calls = tool.view?.calls.map((action) => action.tool.value) ?? [];
  const value = {
    name,
    title,
    description,
    details,
    annotations,
    icons,
    meta,
    view: (tool.view || tool.appOnly) && {
      calls: calls.length > 0 ? [...new Set(calls)] : undefined,
      // Any view may call a tool that is meant for views, and use all of its output.
      shows: tool.appOnly ? undefined : tool.view?.shows,
    },
    appOnly: tool.appOnly,
    ...emitPolicy(tool, module),
    task,
    handoff,
    revision,
    structured,
    ...fields,
  };
  module.add(
    `export const tool: ${module.runtimeType('inkwire/runtime', 'Tool')}${typeArguments} = ${literal(value)};`,
  );
  return module;
}
