import type { ServerModel } from './server.js';
import type { Template, TemplateNode } from './template.js';

/** What a node prints when every variable has its default. */
export function printedByDefault(node: TemplateNode, env: ServerModel['env']): string | undefined {
  if (node.kind === 'text') return node.text;
  const value = node.kind === 'print' ? node.value : undefined;
  const isVariable = value?.kind === 'field' && value.of.kind === 'root' && value.of.name === 'env';
  return isVariable ? env[value.name]?.default : undefined;
}

/** What a template prints when every variable has its default. Nothing if it needs more than that. */
export function fixedText({ nodes }: Template, env: ServerModel['env']): string | undefined {
  const parts = nodes.map((node) => printedByDefault(node, env));
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** The variables, with the values that are set in place of their defaults. */
export function withValues(env: ServerModel['env'], values: Record<string, string | undefined>): ServerModel['env'] {
  const entries = Object.entries(env).map(([name, own]) => [name, { ...own, default: values[name] || own.default }]);
  return Object.fromEntries(entries);
}
