import type { ColumnTypes, Declarations, Dialect } from '@inkwire/runtime/internal/model';
import type { Place, Sourced, SourceFile } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { ActionModel } from './action.js';
import { leafActions } from './action.js';
import { contentExamplesOf, runnablesOf, type ServerModel } from './server.js';
import type { Template } from './template.js';

/** Each column's type by its name, such as `integer`, or `text?` if it may be NULL. Null where the engine cannot tell. */
export type Columns = Record<string, string> | null;

/** A database's migrations. */
export interface DatabaseSchema {
  files: SourceFile[];
  engine: Dialect;
  /** Nothing in `server.md` says which engine it is. */
  isGuessed: boolean;
  digest: string;
}

/** An entry of `databases` in `server.md`, or a path or URL that an action gives itself. */
export interface DatabaseModel {
  name?: string;
  place?: Place;
  /** The variables of `server.md`, which `url` may use. */
  env?: ServerModel['env'];
  url: Template;
  /** Several, where only the environment will tell. */
  dialects: Dialect[];
  /** PostgreSQL's, for each transaction. */
  settings: [name: string, value: Template][];
  schema?: DatabaseSchema;
  /** What `inkwire sync` saved, by the key of each answer. */
  synced?: { engine?: Dialect; columns: ReadonlyMap<string, Columns>; digest: string };
}

/** The queries of one action, for an engine to prepare. */
export interface QueryRequest extends Required<Declarations> {
  queries: Sourced<string>[];
  /** The types that a parameter's place must take. Text with a pattern, which may hold digits, has none. */
  strictTypes: Required<Declarations>['types'];
  write: boolean;
  searchPath?: string;
}

/** What an engine said of an action's queries. */
export interface Answer {
  key: string;
  /** For people who read the file of answers. */
  query: string;
  columns: Columns;
  /** Set if a live database said it. */
  syncedFrom?: Dialect;
}

/** The answers of embedded engines. */
export const answersPath = 'generated/queries.json';

/** It reports each fault. A database with neither a schema nor saved answers gives no answer. */
export type CheckQueries = (
  database: DatabaseModel,
  request: QueryRequest,
  report: Report,
) => Promise<{ isSound: boolean; answer?: Answer }>;

/** How `inkwire sync` lets a compile reach databases. */
export interface LiveDatabases {
  /** `if-needed` is where no embedded engine can answer, or answers were saved before. */
  modeOf(name: string): 'always' | 'if-needed' | undefined;
  /** The values of `server.md`'s variables. */
  variables: Readonly<Record<string, string | undefined>>;
  /** In place of the database's own. */
  url?: string;
  /** Told of each database that a query names. */
  onUse(name: string): void;
}

/** The SQL that fills a scratch database for an example. */
export interface Seed {
  engine: 'sqlite' | 'postgres';
  database: string | undefined;
  sql: string;
}

export interface SqlAction extends Required<Declarations> {
  kind: 'sql';
  /** The database's name in `server.md`. */
  name?: string;
  database: Template;
  /** Those of the database's dialects that can read the queries. */
  dialects: Dialect[];
  settings: DatabaseModel['settings'];
  /** As written, with `:name` for a parameter. */
  queries: string[];
  parameters: [name: string, value: Template][];
  write: boolean;
  /** The error for any number of rows but one. */
  one?: Template;
  export?: 'csv' | 'jsonl';
  /** The types that `output` declares. */
  columns?: ColumnTypes;
  schema?: DatabaseSchema;
  answer?: Answer;
}

export function sqlActionsIn(action: ActionModel | undefined): SqlAction[] {
  return leafActions(action).filter((leaf) => leaf.kind === 'sql');
}

export function sqlActionsOf(model: ServerModel): SqlAction[] {
  return runnablesOf(model).flatMap(({ action }) => sqlActionsIn(action?.action));
}

/** The migrations of each database that an example may seed, by its name. Nothing if no example has a `seed`. */
export function seededSchemasOf(model: ServerModel): Record<string, string[]> | undefined {
  const seeded = [...model.tools, ...contentExamplesOf(model)].filter(({ examples }) =>
    examples.some(({ seed }) => seed),
  );
  if (seeded.length === 0) return undefined;
  const schemas = seeded
    .flatMap(({ action }) => sqlActionsIn(action?.action))
    .flatMap(({ name, schema }) => (schema ? [[name, schema.files.map(({ path }) => path)]] : []));
  return Object.fromEntries(schemas);
}
