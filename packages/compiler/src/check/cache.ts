import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import type { Place } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { codes } from '../diagnostics/table.js';
import type { Mention } from '../model/mentions.js';
import { readLimits } from '../read/limits.js';
import type { Project } from '../read/project.js';
import { splitDocument } from '../read/split.js';
import { errorCode } from '../read/walk.js';
import type { CheckedServer } from './server.js';
import type { CheckContext } from './shared/context.js';

/** Runs `check`, unless it ran before under this key, on this text, and all that it read is unchanged. */
export type Memoize = <Result>(
  key: string,
  text: string,
  check: (context: CheckContext) => Promise<Result>,
) => Promise<Result>;

/** Something that a check asked of the project, and the answer that it got. */
interface Dependency {
  kind: 'exists' | 'list' | 'content' | 'partial';
  /** Of a partial: its name. */
  path: string;
  answer: string;
}

type Answer = (kind: Dependency['kind'], path: string) => string;

interface Entry {
  text: string;
  dependencies: Dependency[];
  reports: Parameters<Report>[];
  mentions: Mention[];
  result: unknown;
  /** A check that failed may not have got to all the files that it rests on. */
  failed: boolean;
}

/** Keeps checked documents from one `compile()` to the next. It compares contents, never times, so it is never stale. */
export class Cache {
  #projectKey = '';
  #entries = new Map<string, Entry>();

  /** Starts a compile. Only what that compile asks for is kept for the next. */
  open({ context, source }: CheckedServer): Memoize {
    const { project, sdk, partials, env } = context;
    // The body of `server.md` is the instructions, which no other document reads.
    const settings = source?.slice(0, splitDocument({ path: 'server.md', text: source }).body.place.start);
    // A document depends on the partials that it includes, and on any that the settings may include.
    const mayInclude = /\{\{[^}]*>/.test(settings ?? '');
    const partialKeys = Array.from(partials.keys(), (name) => [name, mayInclude && partials.get(name)?.place.file]);
    const schemas = [...context.databases.values()].map((database) => [
      database?.schema?.digest,
      database?.synced?.digest,
      !database,
    ]);
    const projectKey = JSON.stringify([project.root, sdk.key, settings, Object.keys(env), partialKeys, schemas]);
    const earlier = projectKey === this.#projectKey ? this.#entries : undefined;
    const entries = new Map<string, Entry>();
    [this.#projectKey, this.#entries] = [projectKey, entries];
    const answer = answersOf(context);

    return async <Result>(key: string, text: string, check: (context: CheckContext) => Promise<Result>) => {
      const known = earlier?.get(key);
      const isFresh =
        known?.text === text && known.dependencies.every((read) => answer(read.kind, read.path) === read.answer);
      const entry: Entry = isFresh
        ? known
        : { text, dependencies: [], reports: [], mentions: [], result: undefined, failed: false };
      if (!isFresh) entry.result = await check(recording(context, entry, answer));
      if (!entry.failed) entries.set(key, entry);
      for (const fault of entry.reports) context.report(...fault);
      for (const mention of entry.mentions) context.editor?.mention(mention);
      return entry.result as Result;
    };
  }
}

/** For a compile that has no cache. */
export function withoutCache(context: CheckContext): Memoize {
  return (_key, _text, check) => check(context);
}

/** Pass the same cache to each `compile()` of a project, and only what changed is checked and emitted again. */
export function createCache(): Cache {
  return new Cache();
}

function answersOf({ project, partials }: CheckContext): Answer {
  const known = new Map<string, string>();
  const read = {
    list: (path: string) => project.list(path).join('\n'),
    content: (path: string) => contentOf(path, project),
    partial: (name: string) => JSON.stringify(partials.get(name)?.place.file ?? null),
  };
  return (kind, path) => {
    if (kind === 'exists') return String(project.exists(path));
    const key = `${kind} ${path}`;
    const answer = known.get(key) ?? read[kind](path);
    known.set(key, answer);
    return answer;
  };
}

function contentOf(path: string, project: Project): string {
  project.dependOn(path);
  try {
    const location = resolve(project.root, path);
    const stats = project.host.stat(location);
    const isReadable = stats.kind === 'file' && stats.size <= readLimits.fileBytes;
    return isReadable ? hash('sha256', project.host.readFile(location)) : 'unreadable';
  } catch (error) {
    return errorCode(error);
  }
}

/** `context`, with each read and each report noted in `entry`. */
function recording(context: CheckContext, entry: Entry, answer: Answer): CheckContext {
  const { project, partials } = context;
  const note = (kind: Dependency['kind'], path: string): void => {
    entry.dependencies.push({ kind, path, answer: answer(kind, path) });
  };
  function noting<Result>(kind: Dependency['kind'], read: (path: string, wantedBy?: Place) => Result): typeof read {
    return (path, wantedBy) => {
      note(kind, path);
      const result = read(path, wantedBy);
      entry.failed ||= result === undefined;
      return result;
    };
  }
  return {
    ...context,
    editor: context.editor && { ...context.editor, mention: (mention) => void entry.mentions.push(mention) },
    report(...fault) {
      entry.reports.push(fault);
      entry.failed ||= codes[fault[0]].severity === 'error';
    },
    partials: {
      size: partials.size,
      has: (name) => partials.has(name),
      keys: () => partials.keys(),
      get(name) {
        note('partial', name);
        return partials.get(name);
      },
    },
    project: {
      root: project.root,
      host: project.host,
      list: noting('list', project.list),
      exists: noting('exists', project.exists),
      text: noting('content', project.text),
      bytes: noting('content', project.bytes),
      data: noting('content', project.data),
      dependOn: (path) => note('content', path),
    },
  };
}
