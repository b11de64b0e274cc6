import { escapeRegExp } from '../base/regexp.js';
import type { SourceFile } from '../base/source.js';
import type { Diagnostic, Range, TextEdit } from '../diagnostics/diagnostic.js';
import { offsetOf } from '../diagnostics/frame.js';
import { type Analysis, analyze, type Workspace } from './analyze.js';
import { declarerOf, occurrenceAt, occurrencesIn } from './declarations.js';
import { readSource } from './documents.js';
import type { TextRange } from './front-matter.js';
import { locationOf, memberOfSegment, segmentsAt, segmentsOf } from './symbols.js';

/** Its message tells the user why nothing was changed. */
export class RenameRefused extends Error {}

interface Field {
  name: string;
  path: string;
  /** The document that declares it. */
  declarer: SourceFile;
  /** Where the user is pointing. */
  at: TextRange;
}

/** A fault that a rename reveals may hide a further one. */
const mostRounds = 12;

function fieldAt(analysis: Analysis, { root, host }: Workspace, file: SourceFile, offset: number): Field {
  const [segment] = segmentsAt(analysis, file, offset);
  const member = segment && memberOfSegment(segment);
  const occurrence = occurrenceAt(file, offset);
  const [named, at] = segment ? [member?.isAlias ? undefined : member, segment] : [occurrence, occurrence];
  if (!named?.path || !at) throw new RenameRefused('Only a field, a step or a variable can be renamed.');
  const { name, path } = named;
  const declarer = readSource(root, declarerOf(path, segment?.mention.owner ?? file.path), host);
  if (!declarer || !occurrencesIn(declarer).some((found) => found.isDeclaration && found.path === path)) {
    throw new RenameRefused(`\`${path}\` is not declared in a document's front matter.`);
  }
  return { name, path, declarer, at };
}

/** The name that `renameField` would change. Throws `RenameRefused`. */
export async function prepareRename(workspace: Workspace, file: SourceFile, offset: number): Promise<Range> {
  return locationOf(file, fieldAt(await analyze(workspace), workspace, file, offset).at).range;
}

/** The places of one name in the project's files, by their offsets before any is changed. */
class Replacements {
  readonly #files = new Map<string, { file: SourceFile; starts: Set<number> }>();
  readonly #from: string;
  readonly #to: string;

  constructor(from: string, to: string) {
    this.#from = from;
    this.#to = to;
  }

  add(file: SourceFile, start: number): void {
    const known = this.#files.get(file.path) ?? { file, starts: new Set() };
    this.#files.set(file.path, { file, starts: known.starts.add(start) });
  }

  /** Like `add`, for an offset in the changed text. */
  addChanged(file: SourceFile, start: number): void {
    const growth = this.#to.length - this.#from.length;
    const earlier = this.#startsIn(file.path).filter((known, index) => known + index * growth < start);
    this.add(file, start - earlier.length * growth);
  }

  #startsIn(path: string): number[] {
    return [...(this.#files.get(path)?.starts ?? [])].sort((a, b) => a - b);
  }

  changed({ path, text }: SourceFile): string {
    const starts = this.#startsIn(path);
    const ends = [0, ...starts.map((start) => start + this.#from.length)];
    return ends.map((end, index) => text.slice(end, starts[index])).join(this.#to);
  }

  texts(): Map<string, string> {
    return new Map(Array.from(this.#files, ([path, { file }]) => [path, this.changed(file)]));
  }

  edits(): TextEdit[] {
    return [...this.#files.values()].flatMap(({ file }) =>
      this.#startsIn(file.path).map((start) => ({
        ...locationOf(file, { start, end: start + this.#from.length }),
        newText: this.#to,
      })),
    );
  }
}

/** The offsets of `name` in the text that a fault about it points at. */
function blamed(name: string, { range, message }: Diagnostic, file: SourceFile): number[] {
  const word = `(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`;
  if (!new RegExp(word).test(message)) return [];
  const start = offsetOf(file, range.start);
  const written = file.text.slice(start, offsetOf(file, range.end));
  const find = (pattern: string): number[] =>
    Array.from(written.matchAll(new RegExp(pattern, 'g')), ({ index }) => start + index);
  // In a URI or a query, the name may also be a segment or a column.
  const marked = find(`(?<=\\{[^{}]*|(?<!:):)${word}`);
  const plain = find(word);
  return marked.length > 0 ? marked : plain.length === 1 ? plain : [];
}

/**
 * The edits that rename a field in the project's documents. Throws `RenameRefused` where they would leave an error that
 * was not there before.
 */
export async function renameField(
  workspace: Workspace,
  file: SourceFile,
  offset: number,
  to: string,
): Promise<TextEdit[]> {
  const before = await analyze(workspace);
  const { name, path, declarer } = fieldAt(before, workspace, file, offset);
  if (!/^[\p{L}_][\p{L}\d_-]*$/u.test(to)) throw new RenameRefused('Use a letter, then letters, digits, `_` or `-`.');
  // The checks pass over what lies behind an error, so uses there would be missed. Any document may read a variable.
  const mayUseIt = (other: string): boolean =>
    declarer.path === 'server.md' || other === declarer.path || other.startsWith('partials/');
  const obstacle = before.diagnostics.find((fault) => fault.severity === 'error' && mayUseIt(fault.file));
  if (obstacle) throw new RenameRefused(`Correct line ${obstacle.line} of ${obstacle.file} first.`);

  const replacements = new Replacements(name, to);
  for (const found of occurrencesIn(declarer)) if (found.path === path) replacements.add(declarer, found.start);
  for (const mention of before.paths()) {
    if (!mention.names.includes(name) || declarerOf(path, mention.owner) !== declarer.path) continue;
    for (const segment of segmentsOf(mention)) {
      const member = memberOfSegment(segment);
      if (member?.path === path && !member.isAlias) replacements.add(mention.place.file, segment.start);
    }
  }

  // Queries, URIs and views name fields too. The checks know where, and say so once the name is gone.
  const keyOf = (fault: Diagnostic): string => `${fault.file} ${fault.line} ${fault.code}`;
  const known = new Set(before.diagnostics.map(keyOf));
  for (let round = 1; ; round++) {
    const { diagnostics } = await analyze(workspace, replacements.texts());
    const faults = diagnostics.filter((fault) => fault.severity === 'error' && !known.has(keyOf(fault)));
    const [first] = faults;
    if (!first) return replacements.edits();
    const [further] = faults.flatMap((fault) => {
      const source = fault.file.endsWith('.md') ? readSource(workspace.root, fault.file, workspace.host) : undefined;
      const starts = source ? blamed(name, fault, { ...source, text: replacements.changed(source) }) : [];
      return source && starts.length > 0 ? [{ source, starts }] : [];
    });
    if (!further || round === mostRounds) {
      throw new RenameRefused(`That would break ${first.file}:${first.line}. ${first.message}`);
    }
    for (const start of further.starts.toReversed()) replacements.addChanged(further.source, start);
  }
}
