// What a name in a document stands for.
import type { SourceFile } from '../base/source.js';
import type { Range } from '../diagnostics/diagnostic.js';
import { rangeOf } from '../diagnostics/frame.js';
import type { Member, PathMention } from '../model/mentions.js';
import type { Analysis } from './analyze.js';
import { holds, patternOf, type TextRange, textRangeOf } from './front-matter.js';

export interface Location {
  /** Relative to the project's folder. */
  file: string;
  range: Range;
}

/** One name of a path in a template. */
export interface Segment extends TextRange {
  mention: PathMention;
  index: number;
}

export function locationOf(file: SourceFile, range: TextRange): Location {
  return { file: file.path, range: rangeOf(file, range) };
}

export function segmentsOf(mention: PathMention): Segment[] {
  const { start, end } = textRangeOf(mention.place);
  let written = mention.place.file.text.slice(start, end);
  const segments: Segment[] = [];
  // From the end, since `this.`, `../` or `@` may come first.
  for (const [index, name] of [...mention.names.entries()].reverse()) {
    const at = written.lastIndexOf(name);
    if (at < 0) break;
    segments.push({ mention, index, start: start + at, end: start + at + name.length });
    written = written.slice(0, at);
  }
  return segments;
}

export function memberOfSegment({ mention, index }: Segment): Member | undefined {
  return mention.membersAt(index).find(({ name }) => name === mention.names[index]);
}

/** In a partial there is one for each document that includes it. */
export function segmentsAt(analysis: Analysis, file: SourceFile, offset: number): Segment[] {
  return analysis
    .paths()
    .filter(({ place }) => place.file.path === file.path)
    .flatMap(segmentsOf)
    .filter((segment) => holds(segment, offset));
}

/** The name of a partial or a helper that stands at `offset`. */
export function calleeAt(
  { text }: SourceFile,
  offset: number,
): (TextRange & { name: string; isPartial: boolean }) | undefined {
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  const line = /.*/.exec(text.slice(lineStart))?.[0] ?? '';
  for (const match of line.matchAll(/(?:\{\{~?\s*(?:(>)\s*|[#/]|else\s+)?|\()([\w/-]+)(?![\w.])/g)) {
    const [whole, mark, name = ''] = match;
    const end = lineStart + match.index + whole.length;
    if (holds({ start: end - name.length, end }, offset))
      return { start: end - name.length, end, name, isPartial: !!mark };
  }
  return undefined;
}

/** The names that the value at `keys` may be, where the project declares them. */
export function namesFor(keys: readonly (string | number)[], analysis: Analysis): Member[] {
  const pattern = patternOf(keys).replace(/^steps\.\*\./, '');
  if (/^operation(\.id)?$|^openapi\.(in|ex)clude\.\*$/.test(pattern)) return analysis.names('operation');
  if (/^tool(\.name)?$/.test(pattern)) return analysis.names('mounted tool');
  if (pattern === 'sql.database') return analysis.names('database');
  const { tools } = analysis.model;
  if (pattern === 'view.actions.*.tool')
    return tools.map(({ name, description, place }) => ({ name, description, place }));
  const [, access] =
    /^(?:examples\.\*\.caller\.|openapi\.|mount\.[^.]+\.)?(roles|scopes)(?:\.\*)?$/.exec(pattern) ?? [];
  const used = access ? tools.flatMap((tool) => tool[access as 'roles' | 'scopes'] ?? []) : [];
  return [...new Set(used)].map((name) => ({ name }));
}
