import { isUtf8 } from 'node:buffer';
import { join, posix, resolve } from 'node:path';
import type { Place, SourceFile } from '../base/source.js';
import { decodeText } from '../base/text.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { nearest, type Remedy, Suggestion } from '../diagnostics/suggest.js';
import { diskHost } from '../host/disk.js';
import { type CompilerHost, kindAt } from '../host/host.js';
import { readData } from './data.js';
import { gitIgnored } from './git-ignored.js';
import { inMegabytes, readLimits } from './limits.js';
import { isMarkdown } from './names.js';
import type { Project } from './project.js';
import { errorCode, isAbsence, linkFault, placeOfPath, walk } from './walk.js';

/** Files in these folders are never served as they are, so `.gitignore` need not keep any out. */
const codeFolders = ['tools', 'partials'];

/** A view of the project in `folder`, for one compilation. */
export function openProject(
  folder: string,
  report: Report,
  host: CompilerHost = diskHost,
): Project & { inputs(): string[] } {
  const root = kindAt(host, resolve(folder)) ? host.realPath(resolve(folder)) : resolve(folder);
  const inputs = new Set<string>();
  const listings = new Map<string, string[]>();
  /** Files that a listing found, whose links were checked then. */
  const listed = new Set<string>();
  const parsed = new Map<string, ReturnType<Project['data']>>();

  function list(top: string): string[] {
    let files = listings.get(top);
    if (!files) {
      const found = walk(root, top, report, host);
      files = codeFolders.includes(top) ? found.files : withoutIgnored(found.files);
      listings.set(top, files);
      for (const path of found.folders) inputs.add(path);
      for (const path of files) listed.add(path);
    }
    return files;
  }

  /** Leaves out what Git ignores: a served file is copied into `generated/`, and would be committed there. */
  function withoutIgnored(files: string[]): string[] {
    if (files.length === 0) return files;
    const isIgnored = gitIgnored(root, (path) => inputs.add(path), host);
    if (isIgnored('generated/server.ts')) return files;
    return files.filter((path) => {
      if (!isIgnored(path)) return true;
      const message = 'Git ignores this file, so it is left out: serving it would copy it into `generated/`.';
      const remedy = 'To serve it, have Git track it, or ignore `generated/` too. Otherwise start its name with a dot.';
      report('ignored-content', placeOfPath(path), message, remedy);
      return false;
    });
  }

  function exists(path: string): boolean {
    inputs.add(path);
    if (listed.has(path)) return true;
    if (!kindAt(host, join(root, path))) return false;
    // Links are checked here too, as the file may go to a bundler, which follows any link.
    mayFollow(path, placeOfPath(path));
    return true;
  }

  /** A path may leave the project openly, with `../`, but not through a link. */
  function mayFollow(path: string, wantedBy: Place): boolean {
    if (listed.has(path) || path.startsWith('../')) return true;
    const location = join(root, path);
    const target = host.realPath(location);
    const fault = target.toLowerCase() === location.toLowerCase() ? undefined : linkFault(root, target);
    if (fault)
      report('link-refused', wantedBy, `\`${path}\` is a link that ${fault}.`, 'Copy the file into the project.');
    return fault === undefined;
  }

  function read(path: string, maxBytes: number, wantedBy: Place = placeOfPath(path)): Uint8Array | undefined {
    inputs.add(path);
    const location = join(root, path);
    try {
      if (!mayFollow(path, wantedBy)) return undefined;
      const stats = host.stat(location);
      if (stats.kind !== 'file') {
        report('unreadable-file', wantedBy, `\`${path}\` is not a file.`, 'Name a file.');
      } else if (stats.size > maxBytes) {
        const message = `\`${path}\` has ${inMegabytes(stats.size)}; the limit is ${inMegabytes(maxBytes)}.`;
        report('too-large', wantedBy, message, 'Split it, or have a handler read it when it is needed.');
      } else return host.readFile(location);
    } catch (error) {
      if (isAbsence(error)) report('missing-file', wantedBy, `\`${path}\` does not exist.`, remedyForMissing(path));
      else {
        report(
          'unreadable-file',
          wantedBy,
          `\`${path}\` cannot be read (${errorCode(error)}).`,
          'Check its permissions.',
        );
      }
    }
    return undefined;
  }

  function remedyForMissing(path: string): Remedy {
    const parent = posix.dirname(path);
    const siblings = parent === '.' || parent.startsWith('..') ? [] : walk(root, parent, () => {}, host).files;
    const match = nearest(
      posix.basename(path),
      siblings.map((sibling) => sibling.slice(parent.length + 1)),
    );
    return match
      ? new Suggestion(posix.basename(path), match, { shown: `${parent}/${match}` })
      : 'Create it, or correct the path.';
  }

  function text(path: string, wantedBy?: Place): SourceFile | undefined {
    const bytes = read(path, isMarkdown(path) ? readLimits.documentBytes : readLimits.fileBytes, wantedBy);
    if (!bytes) return undefined;
    const file = { path, text: decodeText(bytes) };
    if (isUtf8(bytes) && !bytes.includes(0)) return file;
    const isUtf16 = bytes.subarray(0, 4).includes(0) || ['255,254', '254,255'].includes(bytes.subarray(0, 2).join());
    const start = file.text.indexOf(bytes.includes(0) ? '\0' : '\ufffd');
    const [place, fault] = isUtf16
      ? [wantedBy ?? placeOfPath(path), 'is saved as UTF-16']
      : [
          { file, start, end: start + 1 },
          bytes.includes(0) ? 'has a NUL byte, so it is not text' : 'is not saved as UTF-8',
        ];
    report('not-utf8', place, `\`${path}\` ${fault}.`, 'Save it with the encoding UTF-8.');
    return undefined;
  }

  function data(path: string, wantedBy?: Place): ReturnType<Project['data']> {
    let result = parsed.get(path);
    if (!result) {
      const file = text(path, wantedBy);
      result = file && readData(file, report);
      parsed.set(path, result);
    }
    return result;
  }

  return {
    root,
    host,
    list,
    exists,
    text,
    data,
    bytes: (path, wantedBy) => read(path, readLimits.fileBytes, wantedBy),
    dependOn: (path) => void inputs.add(path),
    inputs: () => [...inputs].sort(),
  };
}
