import type { SourceFile } from '../base/source.js';
import type { Range } from '../diagnostics/diagnostic.js';
import { toolListCost } from '../hosts/cost.js';
import type { Member } from '../model/mentions.js';
import { memberOf } from '../schema/members.js';
import { type SchemaView, viewOf } from '../schema/navigate.js';
import { usageOf } from '../template/helpers.js';
import { type Analysis, analyze, type Workspace } from './analyze.js';
import { occurrenceAt } from './declarations.js';
import { runnableOf, shapeOf } from './documents.js';
import { choicesOf, descriptionOf, entryAt, shapesAt, type TextRange } from './front-matter.js';
import { calleeAt, locationOf, memberOfSegment, namesFor, segmentsAt } from './symbols.js';

export interface Hover {
  markdown: string;
  range: Range;
}

function describe({ name, path = name, type, description }: Member): string[] {
  return [`\`${path || name}\`${type ? `: \`${type}\`` : ''}`, description ?? ''];
}

/** The field at a path such as `output.orders[].id`. */
function fieldAt(path: string, file: SourceFile, { model }: Analysis): Member {
  const [root, ...steps] = path.match(/[^.[\]]+|\[\]/g) ?? [];
  const runnable = runnableOf(file.path, model);
  const schema = { input: runnable?.input.json, output: runnable?.output?.json, steps: runnable?.action?.steps }[
    root ?? ''
  ];
  const view = steps.reduce(
    (parent: SchemaView | undefined, step) => (step === '[]' ? parent?.item() : parent?.field(step)),
    schema && viewOf(schema, root === 'input' ? 'input' : 'output'),
  );
  return memberOf(path, view);
}

function costOf(file: SourceFile, { model }: Analysis): string {
  const { total, tools } = toolListCost(model);
  const name = model.tools.find(({ place }) => place.file.path === file.path)?.name;
  const own = tools.find((tool) => tool.name === name);
  return own ? `\`${name}\` takes about ${own.tokens} of the tool list's ${total} tokens.` : '';
}

/** What to say of the name at `offset`. */
export async function hover(workspace: Workspace, file: SourceFile, offset: number): Promise<Hover | undefined> {
  const analysis = await analyze(workspace);
  const say = (range: TextRange, paragraphs: (string | undefined)[]): Hover | undefined => {
    const markdown = paragraphs.filter(Boolean).join('\n\n');
    return markdown ? { markdown, range: locationOf(file, range).range } : undefined;
  };
  const variable = (path = ''): string | undefined =>
    path.startsWith('env.') ? analysis.model.env[path.slice(4)]?.description : undefined;

  const [segment] = segmentsAt(analysis, file, offset);
  const member = segment && memberOfSegment(segment);
  if (segment) return member && say(segment, [...describe(member), variable(member.path)]);

  const callee = calleeAt(file, offset);
  const partial =
    callee?.isPartial && analysis.names('partial').find(({ name }) => name === callee.name.replaceAll('/', '_'));
  if (callee && partial) return say(callee, describe(partial));
  const isInTag = callee && /\{\{(?:(?!\}\}).)*$/.test(file.text.slice(Math.max(0, callee.start - 500), callee.start));
  const usage = isInTag && usageOf(callee.name);
  if (callee && usage) return say(callee, [`\`${usage}\``]);

  const occurrence = occurrenceAt(file, offset);
  if (occurrence)
    return say(occurrence, [...describe(fieldAt(occurrence.path, file, analysis)), variable(occurrence.path)]);

  const entry = entryAt(file, offset);
  if (!entry) return undefined;
  const named = entry.onKey ? undefined : namesFor(entry.keys, analysis).find(({ name }) => name === entry.value);
  if (named) return say(entry, describe(named));
  const forms = shapesAt(shapeOf(file.path), entry.keys);
  const choices = choicesOf(forms).map((choice) => `\`${choice}\``);
  const isListed = entry.keys.length === 1 && /^(name|description|input|inputSchema)$/.test(String(entry.keys[0]));
  return say(entry, [
    entry.onKey ? descriptionOf(forms) : '',
    entry.onKey && choices.length > 0 ? `Values: ${choices.join(', ')}.` : '',
    isListed ? costOf(file, analysis) : '',
  ]);
}
