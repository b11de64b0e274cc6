import { join, posix } from 'node:path';
import { writtenPath } from '../base/paths.js';
import { escapeRegExp } from '../base/regexp.js';
import type { Place, SourceFile } from '../base/source.js';
import { kindAt } from '../host/host.js';
import { analyze, type Workspace } from './analyze.js';
import { declarerOf, occurrenceAt, occurrencesIn } from './declarations.js';
import { readSource } from './documents.js';
import { entryAt, frontMatterOf, textRangeOf, valueAt } from './front-matter.js';
import { calleeAt, type Location, locationOf, memberOfSegment, namesFor, segmentsAt } from './symbols.js';

const locate = (place: Place | undefined): Location[] => (place ? [locationOf(place.file, textRangeOf(place))] : []);

/** Where the handler, field, partial, operation or other thing that is named at `offset` is declared. */
export async function definition(workspace: Workspace, file: SourceFile, offset: number): Promise<Location[]> {
  const analysis = await analyze(workspace);
  const segments = segmentsAt(analysis, file, offset);
  if (segments.length > 0) {
    return segments.flatMap((segment) => {
      const path = memberOfSegment(segment)?.path;
      return path ? declarationOf(path, segment.mention.owner, workspace) : [];
    });
  }
  const callee = calleeAt(file, offset);
  if (callee?.isPartial) {
    return locate(analysis.names('partial').find(({ name }) => name === callee.name.replaceAll('/', '_'))?.place);
  }
  const use = occurrenceAt(file, offset);
  if (use) return declarationOf(use.path, file.path, workspace);

  const entry = entryAt(file, offset);
  if (typeof entry?.value !== 'string') return [];
  const named = namesFor(entry.keys, analysis).find(({ name }) => name === entry.value);
  return named ? locate(named.place) : fileNamed(entry.value, file, workspace);
}

function declarationOf(path: string, owner: string, workspace: Workspace): Location[] {
  const file = readSource(workspace.root, declarerOf(path, owner), workspace.host);
  if (!file) return [];
  const wanted = path.replace(/(\[\])+$/, '');
  const found = occurrencesIn(file).find((occurrence) => occurrence.isDeclaration && occurrence.path === wanted);
  if (found) return [locationOf(file, found)];
  // The field is in a schema's own file, or comes with the action.
  const [root] = path.split(/[.[]/);
  const frontMatter = frontMatterOf(file) ?? {};
  const origins = root === 'input' ? ['operation', 'tool'] : root === 'output' ? ['operation', 'tool', 'sql'] : [];
  const key = [`${root}`, `${root}Schema`, ...origins].find((name) => Object.hasOwn(frontMatter, name));
  if (key === undefined) return [];
  const value = valueAt(frontMatter, [key]);
  const inFile = typeof value === 'string' && wanted !== root ? fileNamed(value, file, workspace) : [];
  return inFile.length > 0 ? inFile : locate({ file, keys: [key], onKey: true });
}

/** The file that a value such as `./find.ts` or `./schemas.ts#Input` names, at its export. */
function fileNamed(value: string, document: SourceFile, { root, host }: Workspace): Location[] {
  const [, written, exported] = /^([^\n#{]+\.\w+)(?:#(\w+))?$/.exec(value) ?? [];
  if (!written) return [];
  // A database's file is named from the project's folder, and may be large.
  const candidates = [posix.dirname(document.path), ''].map((folder) => writtenPath(folder, written));
  const path = candidates.find((candidate) => kindAt(host, join(root, candidate)) === 'file');
  if (path === undefined) return [];
  const file = (/\.[cm]?[jt]sx?$/.test(path) && readSource(root, path, host)) || { path, text: '' };
  const pattern = exported ? `^export .*\\b${escapeRegExp(exported)}\\b` : '^export default\\b';
  const start = Math.max(file.text.search(new RegExp(pattern, 'm')), 0);
  return [locationOf(file, { start, end: start })];
}
