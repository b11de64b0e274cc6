import { join, resolve } from 'node:path';
import { sqliteName } from '@inkwire/runtime/internal/node';
import { type Dialect, dialectOf, ScriptError, UnsupportedError } from '@inkwire/runtime/internal/sql';
import type { Place, SourceFile } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { fixedText, withValues } from '../model/fixed-text.js';
import { trustRemedy } from '../model/mentions.js';
import {
  type Answer,
  answersPath,
  type CheckQueries,
  type DatabaseModel,
  type DatabaseSchema,
  type LiveDatabases,
  type QueryRequest,
} from '../model/sql.js';
import type { Project } from '../read/project.js';
import { type Answers, answerKey, readAnswers, syncedPath } from './answers.js';
import type { Engine } from './engines/engine.js';
import { OpenEngines } from './open-engines.js';

type Found = Pick<Answer, 'columns' | 'syncedFrom'> | undefined;

/** The database could not be asked. Its message is for the user. */
class LiveError extends Error {}

class UntrustedError extends Error {}

const engineNames: Record<Dialect, string> = { sqlite: 'SQLite', postgres: 'PostgreSQL', mysql: 'MySQL' };

async function openScratch({ engine, files }: DatabaseSchema, root: string): Promise<Engine> {
  if (engine === 'mysql') throw new UnsupportedError('MySQL has no embedded engine.');
  const { openScratch: open } = await (engine === 'sqlite'
    ? import('./engines/sqlite.js')
    : import('./engines/postgres.js'));
  return open(files, root);
}

async function openLive(url: string, dialect: Dialect, root: string): Promise<Engine> {
  if (dialect === 'sqlite') return (await import('./engines/sqlite.js')).openLive(resolve(root, sqliteName(url)));
  return (await (dialect === 'mysql' ? import('./engines/mysql.js') : import('./engines/postgres.js'))).openLive(url);
}

function urlOf({ url, env = {} }: DatabaseModel, live: LiveDatabases | undefined): string {
  const found = live?.url ?? fixedText(url, withValues(env, live?.variables ?? {}));
  if (!found) throw new Error('a variable in its `url` is not set');
  return found.trim();
}

/** The answers that the last `generate` left. They only save time, so they are no input of the compile. */
function keptAnswers(project: Project): Answers['columns'] {
  try {
    return (
      readAnswers(JSON.parse(new TextDecoder().decode(project.host.readFile(join(project.root, answersPath)))))
        ?.columns ?? new Map()
    );
  } catch {
    return new Map();
  }
}

function reportScriptError({ message, script, statement, offset }: ScriptError, remedy: string, report: Report): void {
  const near = /^near "(.*)":|^no such \w+: (?:\w+\.)?(.*)/s.exec(message)?.slice(1).find(Boolean);
  const { tokens } = statement;
  const token =
    offset === undefined ? tokens.find(({ text }) => text === near) : tokens.findLast(({ start }) => start <= offset);
  const { start, text } = token ?? (tokens[0] as (typeof tokens)[number]);
  const place: Place = {
    file: script as SourceFile,
    start: statement.start + start,
    end: statement.start + start + text.length,
  };
  report('invalid-migration', place, `The database refuses this statement: ${message}.`, remedy);
}

const enginesByCache = new WeakMap<object, OpenEngines>();

/** Answers for the queries of one compile: from a file if it has them, else from an engine, which starts on first use. */
export function openQueryChecker(
  project: Project,
  { live, cache, isTrusted = true }: { live?: LiveDatabases; cache?: object; isTrusted?: boolean },
): { checkQueries: CheckQueries; close(): Promise<unknown> } {
  // Only a cache's second compile shows that this is a watcher. An open PGlite delays the exit of a single build.
  const earlier = cache && enginesByCache.get(cache);
  const engines = earlier ?? new OpenEngines();
  if (cache) enginesByCache.set(cache, engines);
  let kept: Answers['columns'] | undefined;

  async function askLive(database: DatabaseModel, request: QueryRequest, report: Report): Promise<Found> {
    const { describeQueries } = await import('./describe.js');
    try {
      const url = urlOf(database, live);
      const dialect = dialectOf(url);
      if (!dialect || !database.dialects.includes(dialect)) throw new Error('its URL names another kind of database');
      const engine = await engines.get(`live ${database.name}`, url, () => openLive(url, dialect, project.root));
      const found = await describeQueries(engine, dialect, request, report);
      return found && { ...found, syncedFrom: dialect };
    } catch (error) {
      throw new LiveError((error as Error).message || (error as NodeJS.ErrnoException).code);
    }
  }

  async function askScratch(
    name: string,
    schema: DatabaseSchema,
    key: string,
    request: QueryRequest,
    report: Report,
  ): Promise<Found> {
    kept ??= keptAnswers(project);
    const columns = kept.get(key);
    if (columns !== undefined) return { columns };
    // PGlite is loaded from the project's own packages, and a migration may run for ever.
    if (!isTrusted) throw new UntrustedError();
    const { describeQueries } = await import('./describe.js');
    const engine = await engines.get(name, schema.digest, () => openScratch(schema, project.root));
    return describeQueries(engine, schema.engine, request, report, noteOnGuessedEngine(schema));
  }

  async function find(database: DatabaseModel, key: string, request: QueryRequest, report: Report): Promise<Found> {
    const { name = '', schema, synced } = database;
    const syncing = live?.modeOf(name);
    if (syncing === 'always' || (syncing && (synced || !schema))) return askLive(database, request, report);
    const columns = synced?.columns.get(key);
    if (columns !== undefined) return { columns, syncedFrom: synced?.engine };
    if (!schema) throw new UnsupportedError(`\`${syncedPath(name)}\` has no answer for it.`);
    return askScratch(name, schema, key, request, report).catch((error: unknown) => {
      if (syncing && error instanceof UnsupportedError) return askLive(database, request, report);
      throw error;
    });
  }

  const checkQueries: CheckQueries = async (database, request, report) => {
    const { name, schema, synced, place } = database;
    if (name) live?.onUse(name);
    if (!name || !place || !(schema || synced || live?.modeOf(name))) return { isSound: true };
    const key = answerKey(schema?.digest, request);
    const first = request.queries[0] as QueryRequest['queries'][number];
    try {
      const found = await find(database, key, request, report);
      const query = (request.queries.at(-1) ?? first).value.replace(/\s+/g, ' ').trim();
      return { isSound: found !== undefined, answer: found && { key, query, ...found } };
    } catch (error) {
      if (error instanceof UntrustedError) {
        report(
          'untrusted-workspace',
          first.place,
          'This query is not checked, since that starts a database.',
          trustRemedy,
        );
        return { isSound: true };
      }
      const sync = `\`inkwire sync ${name}\` against a development database, and commit \`${syncedPath(name)}\``;
      if (error instanceof ScriptError && schema) {
        reportScriptError(
          error,
          `Correct it.${noteOnGuessedEngine(schema)} If only a real server can run it, run ${sync}.`,
          report,
        );
      } else if (error instanceof UnsupportedError) {
        const install = error.cause ? `Run \`npm install --save-dev ${error.cause}\`. Or run` : 'Run';
        report(
          'unchecked-query',
          first.place,
          `This query has not been checked. ${error.message}`,
          `${install} ${sync}.`,
        );
      } else if (error instanceof LiveError) {
        const remedy = `Set its variables, or name a development database: \`inkwire sync ${name} --url …\`.`;
        report('database-unreachable', place, `The database \`${name}\` could not be asked: ${error.message}.`, remedy);
      } else throw error;
      return { isSound: false };
    }
  };

  return {
    checkQueries,
    close: async () => (earlier ? engines.closeWhenIdle() : engines.close()),
  };
}

function noteOnGuessedEngine({ engine, isGuessed }: DatabaseSchema): string {
  return isGuessed
    ? ` The database was taken for ${engineNames[engine]}: if it is not, set its \`engine\` in \`server.md\`.`
    : '';
}
