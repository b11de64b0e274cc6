import type { ActionModel } from './action.js';
import { leafActions } from './action.js';
import type { AuthModel, ConnectionModel } from './auth.js';
import type { ContentExample, ContentModel } from './content.js';
import type { MountModel } from './mount.js';
import type { OwnerCodeModel, PolicyModel } from './policy.js';
import type { RunnableModel, ToolModel } from './tool.js';

export interface EnvVariable {
  description?: string;
  default?: string;
  secret?: boolean;
  /** It is a setting of sign-in, so a server on stdio starts without it. */
  httpOnly?: boolean;
}

export interface FilesModel {
  links?: 'credentials' | 'signed';
  ttlMs?: number;
  bytes?: number;
  count?: number;
}

/** A whole project, checked. Emitters read nothing else. */
export interface ServerModel extends ContentModel, OwnerCodeModel {
  name: string;
  version: string;
  title?: string;
  description?: string;
  instructions?: string;
  env: Record<string, EnvVariable>;
  limits: Record<string, number>;
  /** Set if its tools may make files. */
  files?: FilesModel;
  auth?: AuthModel;
  /** Lower-case names of the caller's HTTP headers that actions may see. */
  callerHeaders: string[];
  connections?: Record<string, ConnectionModel>;
  /** Arguments that are dropped where a schema does not declare them. */
  ignoreArguments?: string[];
  mounts?: MountModel[];
  tools: ToolModel[];
}

export function policiesOf({ tools, prompts, resources, resourceTemplates }: ServerModel): PolicyModel[] {
  return [...tools, ...prompts, ...resources, ...resourceTemplates];
}

/** Every document that can have an action. */
export function runnablesOf({ tools, prompts, resources, resourceTemplates }: ServerModel): RunnableModel[] {
  const content = [...prompts, ...resources, ...resourceTemplates];
  return [...tools, ...content.flatMap((item) => ('runnable' in item ? [item.runnable] : []))];
}

/** The prompts and resources that have examples. */
export function contentExamplesOf({ prompts, resources, resourceTemplates }: ServerModel): {
  name: string;
  action?: RunnableModel['action'];
  examples: ContentExample[];
}[] {
  return [...prompts, ...resources, ...resourceTemplates].flatMap((item) => {
    const { name, examples = [] } = item;
    return examples.length > 0 ? { name, action: 'runnable' in item ? item.runnable.action : undefined, examples } : [];
  });
}

/** Every action of a server, with steps taken apart, and the document of each. */
export function actionsOf(model: ServerModel): { action: ActionModel; by: string }[] {
  return runnablesOf(model).flatMap(({ action, place }) =>
    leafActions(action?.action).map((part) => ({ action: part, by: place.file.path })),
  );
}

/** The project's files that must export a function, from the project's folder. */
export function handlersOf(model: ServerModel): string[] {
  const { setup, audit, routes = [] } = model;
  const files = [
    ...actionsOf(model).flatMap(({ action }) => (action.kind === 'run' ? action.file : [])),
    ...[model, ...policiesOf(model)].flatMap(({ middleware = [] }) => middleware),
    ...[setup, audit].filter((file) => typeof file === 'string'),
    ...routes.map(({ file }) => file),
  ];
  return [...new Set(files)];
}
