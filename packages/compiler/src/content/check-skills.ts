import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { decodeText } from '../base/text.js';
import type { CheckContext } from '../check/shared/context.js';
import type { FileModel, SkillModel } from '../model/content.js';
import { placeOfPath } from '../read/walk.js';
import { encodePath } from '../template/uri-template.js';
import { markdownHead, refuseAccess } from './borrowed-access.js';
import { fileContent } from './files.js';
import { readLoosely, textOf } from './loose-document.js';
import { checkSkillRules, isSkillName } from './skill-rules.js';

const prefix = 'skills/';

/** Each folder below `skills/` that has a `SKILL.md`. A skill inside another shares its files with it. */
export function checkSkills({ project, report, sdk }: CheckContext): SkillModel[] {
  const paths = project.list('skills');
  const skills = new Map<string, SkillModel>();
  for (const source of paths.filter(isManifest).map(posix.dirname)) {
    skills.set(source, { name: source.slice(prefix.length), source, uri: skillUri(`${source}/SKILL.md`), files: [] });
  }

  const strays = new Map<string, string>();
  const nested = new Set<SkillModel>();
  for (const path of paths) {
    const owners = foldersOf(path).flatMap((folder) => skills.get(folder) ?? []);
    if (owners.length === 0 && !/\/(readme|license)[^/]*$/i.test(path)) strays.set(path.split('/', 2).join('/'), path);
    const bytes = owners.length > 0 && project.bytes(path);
    if (!bytes) continue;
    const head = markdownHead(path, bytes);
    if (head)
      refuseAccess(
        head,
        'a skill is announced to every caller',
        'Move the file to `resources/`, or remove the key.',
        report,
      );
    const name = path.slice(prefix.length);
    const file: FileModel = { kind: 'file', uri: skillUri(path), name, source: path, ...fileContent(path, bytes) };
    if (sdk.features.skills) file.digest = `sha256:${hash('sha256', bytes)}`;
    for (const owner of owners) {
      owner.files.push(file);
      if (owners.length > 1) nested.add(owner);
    }
  }
  for (const path of strays.values()) {
    const remedy = 'Move it into a folder `skills/<name>/` that has a `SKILL.md`, or into `resources/`.';
    report('not-a-skill', placeOfPath(path), 'This file belongs to no skill, and is not served.', remedy);
  }

  const taken = new Set(paths.flatMap((path) => [path, ...foldersOf(path)]));
  for (const skill of skills.values()) {
    // Sorted, so `SKILL.md` comes before any other spelling.
    const manifest = skill.files.find(({ source }) => isManifest(source) && posix.dirname(source) === skill.source);
    if (!manifest) continue;
    // Not read as a document: a skill that is not UTF-8 is still served.
    const text = decodeText(Buffer.from(manifest.content.data, manifest.content.encoding));
    const file = { path: manifest.source, text };
    const document = readLoosely(file);
    Object.assign(manifest, { uri: skill.uri, name: skill.name, description: textOf(document, 'description') });
    const folder = nested.has(skill) ? skill.source : announce(skill, document.values.get('name'), taken);
    checkSkillRules(file, document, posix.basename(folder), report);
  }
  return [...skills.values()];
}

/**
 * Clients of the skills extension want a skill's URI to end in its `name`, and many published skills have a folder of
 * another name. Their files get a second URI, if it is free. Returns the folder that the extension announces.
 */
function announce(skill: SkillModel, name: unknown, taken: Set<string>): string {
  if (!isSkillName(name)) return skill.source;
  const folder = `${posix.dirname(skill.source)}/${name}`;
  if (taken.has(folder)) return skill.source;
  taken.add(folder);
  const rootLength = skillUri(`${skill.source}/`).length;
  for (const file of skill.files) file.alias = skillUri(`${folder}/`) + file.uri.slice(rootLength);
  return folder;
}

function isManifest(path: string): boolean {
  return /^skills\/.+\/skill\.md$/i.test(path);
}

/** From the outermost. */
function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function skillUri(path: string): string {
  const [, host = '', ...rest] = path.split('/');
  return `skill://${encodeURIComponent(host)}/${encodePath(rest.join('/'))}`;
}
