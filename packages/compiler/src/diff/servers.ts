import { isDeepStrictEqual } from 'node:util';
import type { ArgumentModel, ListedModel, ResourceListing } from '../model/content.js';
import type { HookModel } from '../model/hook.js';
import type { ServerModel } from '../model/server.js';
import type { ToolModel } from '../model/tool.js';
import { asks } from '../model/tool.js';
import { compareAuth } from './auth.js';
import { type Change, missingFrom, type Note } from './change.js';
import { comparePolicies } from './policies.js';
import { compareSchemas } from './schemas.js';
import { compareViews } from './views.js';

/** A server as its clients meet it. */
export interface Served {
  model: ServerModel;
  /** Its SDK has a task runtime. */
  tasks: boolean;
}

/** Everything that differs for clients, breaking changes first. */
export function compareServers(before: Served, after: Served): Change[] {
  const changes: Change[] = [];
  const about =
    (subject: string): Note =>
    (impact, message) =>
      changes.push({ impact, subject, message });

  function compareLists<Item>(
    kind: string,
    itemsOf: (served: Served) => Item[],
    keyOf: (item: Item) => string,
    compare: (old: Item, next: Item, note: Note) => void,
  ): void {
    const [was, is] = [before, after].map((served) => new Map(itemsOf(served).map((item) => [keyOf(item), item])));
    for (const key of new Set([...(was?.keys() ?? []), ...(is?.keys() ?? [])])) {
      const [old, next, note] = [was?.get(key), is?.get(key), about(`${kind} \`${key}\``)];
      if (old && next) compare(old, next, note);
      else if (old) note('breaking', 'It is gone.');
      else note('addition', 'It is new.');
    }
  }

  compareSettings(before.model, after.model, about('server'));
  compareLists('tool', toolsOf, ({ name }) => name, compareTools);
  compareLists(
    'prompt',
    ({ model }) => model.prompts,
    ({ name }) => name,
    compareWithArguments,
  );
  compareLists(
    'resource',
    ({ model }) => model.resources,
    ({ uri }) => uri,
    compareListed,
  );
  compareLists(
    'resource template',
    ({ model }) => model.resourceTemplates,
    (item) => item.uriTemplate,
    compareWithArguments,
  );
  compareLists(
    'route',
    ({ model }) => model.routes ?? [],
    ({ method, path }) => `${method} ${path}`,
    comparePolicies,
  );
  compareLists(
    'hook',
    ({ model }) => model.hooks,
    ({ name }) => name,
    compareHooks,
  );
  const order = ['breaking', 'addition', 'wording'];
  return changes.sort((a, b) => order.indexOf(a.impact) - order.indexOf(b.impact));
}

function compareHooks(old: HookModel, next: HookModel, note: Note): void {
  if (old.on !== next.on) note('breaking', `It now runs on \`${next.on}\`.`);
  if (!isDeepStrictEqual(old.match?.toSorted(), next.match?.toSorted())) note('breaking', 'It runs for other tools.');
  compareWording(old, next, ['context'], note);
}

function toolsOf({ model, tasks }: Served): ToolModel[] {
  return tasks ? model.tools : model.tools.map((tool) => ({ ...tool, task: undefined }));
}

function compareSettings(old: ServerModel, next: ServerModel, note: Note): void {
  const needed = ({ env }: ServerModel): string[] =>
    Object.keys(env).filter((name) => env[name]?.default === undefined);
  for (const name of missingFrom(needed(next), needed(old)))
    note('breaking', `It no longer starts without \`${name}\`.`);
  const [oldIgnored, nextIgnored] = [old.ignoreArguments ?? [], next.ignoreArguments ?? []];
  for (const name of missingFrom(oldIgnored, nextIgnored)) note('breaking', `It now refuses the argument \`${name}\`.`);
  for (const name of missingFrom(nextIgnored, oldIgnored)) note('addition', `It now ignores the argument \`${name}\`.`);
  compareAuth(old, next, note);
  const [wasSigned, isSigned] = [old, next].map(({ files }) => files?.links === 'signed');
  if (wasSigned && !isSigned) note('breaking', 'Its downloads now need credentials.');
  else if (isSigned && !wasSigned) note('addition', 'Its downloads no longer need credentials.');
  if (old.name !== next.name && old.tools.some(({ task, handoff }) => task ?? handoff)) {
    note('breaking', 'Its tasks and handoffs are stored under its old name.');
  }
  compareWording(old, next, ['name', 'title', 'description', 'instructions', 'setup', 'middleware', 'audit'], note);
}

function compareTools(old: ToolModel, next: ToolModel, note: Note): void {
  compareSchemas(old.input.json, next.input.json, 'input', note);
  const [oldOutput, nextOutput] = [old, next].map(({ output, body, structured }) =>
    structured || !body ? output : undefined,
  );
  if (oldOutput && nextOutput) compareSchemas(oldOutput.json, nextOutput.json, 'output', note);
  else if (oldOutput) note('breaking', 'It no longer has structured output.');
  else if (nextOutput) note('addition', 'It now has structured output.');

  // Without a body or an `output`, an API's reply or a query's result reaches the client as it is.
  const [oldReply, nextReply] = [old, next].map(({ body, output, action, replyShape }) => {
    if (body || output) return undefined;
    return action?.action.kind === 'sql' ? action.output : replyShape?.();
  });
  if (oldReply && nextReply) compareSchemas(oldReply, nextReply, 'reply', note);

  const [oldTask, nextTask] = [old.task?.support, next.task?.support];
  if (oldTask !== nextTask) {
    if (nextTask === 'optional') note('addition', `It can now be called ${oldTask ? 'without' : 'as'} a task.`);
    else note('breaking', nextTask ? 'It must now be called as a task.' : 'It can no longer be called as a task.');
  }
  if (!old.handoff !== !next.handoff)
    note('breaking', `It ${next.handoff ? 'now' : 'no longer'} answers with a handoff.`);
  if (!old.catalogued !== !next.catalogued)
    note('breaking', `It moved ${next.catalogued ? 'into' : 'out of'} the catalog.`);

  if (asks(next) && !asks(old)) note('breaking', 'It now asks the user, which not every client can.');
  if (asks(old) && !asks(next)) note('addition', 'It no longer asks the user.');
  comparePolicies(old, next, note);
  compareViews(old, next, note);
  // Hosts run a read-only tool without asking.
  if (old.annotations?.readOnlyHint && !next.annotations?.readOnlyHint) note('breaking', 'It is no longer read-only.');
  else compareWording(old, next, ['annotations'], note);
  compareWording(old, next, ['title', 'description', 'icons'], note);
}

function compareListed(old: ResourceListing, next: ResourceListing, note: Note): void {
  if (old.mimeType && old.mimeType !== next.mimeType) note('breaking', `It is no longer \`${old.mimeType}\`.`);
  comparePolicies(old, next, note);
  compareWording(old, next, ['title', 'description', 'icons', 'annotations', '_meta'], note);
}

type WithArguments = ListedModel & { arguments: ArgumentModel[] };

function compareWithArguments(old: WithArguments, next: WithArguments, note: Note): void {
  const schemaOf = (item: WithArguments): Record<string, unknown> => ({
    type: 'object',
    properties: Object.fromEntries(
      item.arguments.map(({ name, description, choices }) => [name, { description, enum: choices }]),
    ),
    required: item.arguments.filter(({ required }) => required).map(({ name }) => name),
  });
  compareSchemas(schemaOf(old), schemaOf(next), 'input', note);
  compareListed(old, next, note);
}

function compareWording<Item>(old: Item, next: Item, keys: (keyof Item & string)[], note: Note): void {
  for (const key of keys) if (!isDeepStrictEqual(old[key], next[key])) note('wording', `Its ${key} changed.`);
}
