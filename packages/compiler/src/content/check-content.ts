import { unescape as decode } from 'node:querystring';
import { childPlace } from '../base/source.js';
import type { Memoize } from '../check/cache.js';
import type { CheckContext } from '../check/shared/context.js';
import type { ContentModel, ResourceModel, ResourceTemplateModel } from '../model/content.js';
import type { ToolModel } from '../model/tool.js';
import { isMarkdown } from '../read/names.js';
import { placeOfPath } from '../read/walk.js';
import { checkHooks } from './check-hooks.js';
import { checkPrompts } from './check-prompts.js';
import { checkResources } from './check-resources.js';
import { checkSkills } from './check-skills.js';

export { promptShape, resourceShape } from './shapes.js';

export async function checkContent(tools: ToolModel[], context: CheckContext, memoize: Memoize): Promise<ContentModel> {
  const prompts = await checkPrompts(context, memoize);
  const found = await memoize('resources', '', checkResources);
  const skills = await memoize('skills', '', async (watched) => checkSkills(watched));
  const skillFiles = [...new Set(skills.flatMap(({ files }) => files))];
  // Documents come last, so that a clash is reported where a `uri` can be changed.
  reportClashes([...skillFiles, ...found.toReversed()], context);
  return {
    prompts,
    resources: [...found.filter((resource) => 'uri' in resource), ...skillFiles],
    resourceTemplates: found
      .filter((resource) => 'uriTemplate' in resource)
      .sort((a, b) => fixedLength(b) - fixedLength(a)),
    skills,
    hooks: await checkHooks(tools, context),
  };
}

/** The first template that matches wins, so `files://{+path}` must come after `files://logs/{day}`. */
function fixedLength({ uriTemplate }: ResourceTemplateModel): number {
  return uriTemplate.replace(/\{.*?\}/g, '').length - (uriTemplate.includes('{+') ? 1 : 0);
}

function reportClashes(resources: (ResourceModel | ResourceTemplateModel)[], { project, report }: CheckContext): void {
  const owners = new Map<string, string>();
  for (const resource of resources) {
    const [uri, key] =
      'uri' in resource
        ? [resource.uri, decode(resource.uri).normalize()]
        : [resource.uriTemplate, resource.pattern.source + resource.pattern.query];
    const owner = owners.get(key);
    if (owner === undefined) {
      owners.set(key, resource.source);
      continue;
    }
    const file = isMarkdown(resource.source) ? project.text(resource.source) : undefined;
    const place = file ? childPlace({ file }, 'uri') : placeOfPath(resource.source);
    report('duplicate-uri', place, `${owner} already answers to \`${uri}\`.`, 'Give one of them another `uri`.');
  }
}
