import { childPlace, type Place, type SourceFile } from '../base/source.js';
import { Names } from '../base/unique-names.js';
import type { Memoize } from '../check/cache.js';
import { warnOfIdleTag } from '../check/plain-text.js';
import { checkRunnable } from '../check/runnable.js';
import { fittingEntries } from '../check/shape.js';
import type { CheckContext } from '../check/shared/context.js';
import type { PromptModel } from '../model/content.js';
import { readDocument } from '../read/front-matter.js';
import { splitDocument } from '../read/split.js';
import { argumentsOf } from './arguments.js';
import { borrowedAccess, warnOfIgnoredKeys } from './borrowed-access.js';
import { borrowedPrompt, cursorRule } from './borrowed-prompt.js';
import { checkContentExamples } from './content-examples.js';
import { checkContentPolicy } from './content-policy.js';
import { dotprompt } from './dotprompt.js';
import { geminiCommand } from './gemini-command.js';
import { declaresInput, type LooseDocument, readLoosely } from './loose-document.js';
import { type PromptFile, promptFiles } from './prompt-files.js';
import { type ListedKeys, promptShape } from './shapes.js';

interface Found {
  prompt: PromptModel;
  place: Place;
  /** Its `name:` key chose its name. */
  chosen: boolean;
}

export async function checkPrompts(context: CheckContext, memoize: Memoize): Promise<PromptModel[]> {
  const found: Found[] = [];
  for (const entry of promptFiles(context.project)) {
    const { path, name, format, native } = entry;
    const file = context.project.text(path);
    if (!file) continue;
    // A plugin's manifest can give an unchanged file another name and role.
    const checked = await memoize(path, `${name} ${native?.role}\n${file.text}`, async (watched) => {
      const one =
        format === 'md' ? await checkPrompt(name, file, watched) : await checkForeignPrompt(entry, file, watched);
      return one && { ...one, prompt: { ...one.prompt, native } };
    });
    if (checked) found.push(checked);
  }
  return withDistinctNames(found, context);
}

async function checkPrompt(name: string, file: SourceFile, context: CheckContext): Promise<Found | undefined> {
  const loose = readLoosely(file);
  const isTemplate = declaresInput(loose);
  if (!isTemplate) warnOfIdleTag(splitDocument(file).body, 'prompt', context);
  const prompt = isTemplate
    ? await checkTemplatePrompt(name, file, context)
    : checkBorrowedPrompt(name, file, loose, context);
  return prompt && { prompt, place: { file }, chosen: prompt.kind === 'template' && loose.values.has('name') };
}

async function checkForeignPrompt(
  { name, format, native }: PromptFile,
  file: SourceFile,
  context: CheckContext,
): Promise<Found | undefined> {
  let prompt: PromptModel | undefined;
  if (format === 'toml')
    prompt = await geminiCommand(name, native?.stem.replaceAll('/', ':') ?? name, file, context.report);
  else if (format === 'prompt') prompt = await dotprompt(name, file, context);
  else prompt = { ...cursorRule(name, file.path, readLoosely(file)), ...borrowedAccess(file, context.report) };
  return prompt && { prompt, place: { file }, chosen: false };
}

function checkBorrowedPrompt(
  name: string,
  file: SourceFile,
  loose: LooseDocument,
  { report }: CheckContext,
): PromptModel {
  warnOfIgnoredKeys(file, loose, 'Add `input:`, which may be `{}`, to make this prompt one.', report);
  return { ...borrowedPrompt(name, file.path, loose), ...borrowedAccess(file, report) };
}

async function checkTemplatePrompt(
  defaultName: string,
  file: SourceFile,
  context: CheckContext,
): Promise<PromptModel | undefined> {
  const document = readDocument(file, context.report);
  if (!document) return undefined;
  const frontMatter = fittingEntries<ListedKeys>(document.frontMatter, promptShape, context.report);
  const { name = defaultName, title, description, icons } = frontMatter.value;
  const preset = { bodyKind: 'prompt', isPartial: !frontMatter.isWhole } as const;
  const runnable = await checkRunnable(name, { ...document, frontMatter }, context, preset);
  if (!runnable) return undefined;
  return {
    kind: 'template',
    name,
    source: file.path,
    title,
    description,
    icons,
    ...checkContentPolicy(frontMatter, runnable, context),
    arguments: argumentsOf(runnable.input),
    examples: checkContentExamples(frontMatter, runnable, context.report),
    runnable,
  };
}

/** A command and an agent often share a name in a published collection, which must compile unedited. */
function withDistinctNames(found: Found[], { report }: CheckContext): PromptModel[] {
  const owners = new Map<string, PromptModel>();
  for (const { prompt } of [...found.filter(({ chosen }) => chosen), ...found]) {
    if (!owners.has(prompt.name)) owners.set(prompt.name, prompt);
  }
  const names = new Names(owners.keys());
  return found.map(({ prompt, place, chosen }) => {
    const owner = owners.get(prompt.name);
    if (owner === prompt) return prompt;
    const taken = `\`${prompt.name}\` is already the name of ${owner?.source}`;
    const name = names.claim(`${prompt.source.split('/')[0]}_${prompt.name}`);
    if (chosen) report('duplicate-prompt', childPlace(place, 'name'), `${taken}.`, 'Give one of them another `name`.');
    else
      report('prompt-renamed', place, `${taken}, so this prompt is \`${name}\`.`, 'Rename a file to choose the name.');
    return prompt.kind === 'template'
      ? { ...prompt, name, runnable: { ...prompt.runnable, name } }
      : { ...prompt, name };
  });
}
