// Markdown with front matter, as hosts read it from a plugin's folder.

import { join } from 'node:path';
import { type LooseDocument, readLoosely, textOf } from '@inkwire/compiler/content';
import { decodeText } from '@inkwire/compiler/project';
import { stringify } from 'yaml';
import { packedFile } from '../../project/project-files.js';
import { type PackedFile, textFile } from '../target.js';

/** `name`, or with a number if it is taken. Case does not count, as on macOS and Windows. */
export function claim(taken: Set<string>, name: string): string {
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name.slice(0, 60)}-${number}`;
  taken.add(free.toLowerCase());
  return free;
}

export function documentAt(root: string, path: string): LooseDocument {
  return readLoosely({ path, text: decodeText(packedFile(join(root, path)).data) });
}

export function documentFile(frontMatter: object, body: string): PackedFile {
  return textFile(`---\n${stringify(frontMatter, { lineWidth: 0 })}---\n${body}`);
}

/**
 * A document as it was written, unless its front matter is not YAML, lacks a description, or lacks the `name` that is
 * asked for. Hosts refuse such a file, or drop its front matter.
 */
export function completed(
  root: string,
  path: string,
  { name, description }: { name?: string; description: string },
): PackedFile {
  const file = packedFile(join(root, path));
  const document = documentAt(root, path);
  const { values, strict, body } = document;
  const isNamed = name === undefined || values.get('name') === name;
  const opensWithFence = Buffer.from(file.data.subarray(0, 3)).toString() === '---';
  if (strict && opensWithFence && isNamed && typeof values.get('description') === 'string') return file;
  const texts = {
    description: textOf(document, 'description') ?? description,
    'argument-hint': textOf(document, 'argument-hint'),
  };
  return documentFile({ ...Object.fromEntries(values), ...(name && { name }), ...texts }, body);
}

/** The keys of a document that only Claude Code acts on, and that change what the agent may do or how it runs. */
export function claudeKeysOf({ values }: LooseDocument, ...kept: string[]): string[] {
  const keys =
    /^(tools|(dis)?allowed-?tools|permissionMode|model|disable-model-invocation|user-invocable|hooks|mcpServers|skills|context|maxTurns|isolation)$/i;
  return [...values.keys()].filter((key) => keys.test(key) && !kept.includes(key) && values.get(key) !== 'inherit');
}
