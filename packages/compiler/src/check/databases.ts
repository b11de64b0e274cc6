import { type Dialect, dialectOf, dialects } from '@inkwire/runtime/internal/sql';
import { child, childPlace, keyPlace, optionalChild, type Sourced } from '../base/source.js';
import { isRecord } from '../base/values.js';
import { fixedText } from '../model/fixed-text.js';
import type { JsonSchema } from '../model/schema.js';
import type { DatabaseModel, DatabaseSchema } from '../model/sql.js';
import { digest } from '../sdk/lock.js';
import { readAnswers, syncedPath } from '../sql/answers.js';
import { engineOfSchema, readMigrations } from '../sql/migrations.js';
import { checkTemplate } from '../template/check-template.js';
import { checkUrl } from './actions/sql-database.js';
import type { CheckContext } from './shared/context.js';
import { actionScope } from './shared/env-scope.js';
import { mappingShape, scalarShape, textShape } from './shared/shape-parts.js';

interface DatabaseSettings {
  url: string;
  engine?: Dialect;
  schema?: string;
  settings?: Record<string, string | number | boolean>;
}

export const databasesShape: JsonSchema = {
  type: 'object',
  description: 'The databases that `sql` actions name, as a mapping from name to settings.',
  propertyNames: textShape('Use a letter, then letters, digits, `_` or `-`.', '^[A-Za-z][\\w-]*$'),
  additionalProperties: mappingShape(
    'A database.',
    {
      url: textShape(
        "A SQLite file, from the project's folder, or a `postgres://` or `mysql://` URL. It may use `env`.",
      ),
      schema: textShape('A `.sql` file, or a folder of migrations. Queries are then checked, and their columns typed.'),
      engine: { enum: [...dialects], description: 'The kind of database, where `url` does not show it.' },
      settings: {
        type: 'object',
        description: 'PostgreSQL settings for each transaction, such as `app.tenant: "{{caller.claims.tenant}}"`.',
        propertyNames: textShape('The name of a setting, such as `app.tenant` or `role`.', '^[A-Za-z_][\\w.]*$'),
        additionalProperties: scalarShape,
      },
    },
    ['url'],
  ),
};

function checkConnection(
  name: string,
  written: Sourced<DatabaseSettings>,
  context: CheckContext,
): DatabaseModel | undefined {
  const { report } = context;
  const scope = actionScope(context.env, false);
  const database = checkUrl(child(written, 'url'), scope, context);
  if (!database) return undefined;
  const { engine } = written.value;
  if (engine && !database.dialects.includes(engine)) {
    report(
      'conflicting-keys',
      childPlace(written.place, 'engine'),
      '`url` names another kind of database.',
      'Remove `engine`.',
    );
    return undefined;
  }
  const given = optionalChild(written, 'settings');
  const possible = engine ? [engine] : database.dialects;
  if (!given) return { ...database, name, dialects: possible };
  if (!possible.includes('postgres')) {
    const remedy = 'Bind the value under `params` in each query, and compare it there.';
    report('conflicting-keys', keyPlace(written.place, 'settings'), 'Only PostgreSQL has `settings`.', remedy);
    return undefined;
  }
  const settings: DatabaseModel['settings'] = [];
  for (const key of Object.keys(given.value)) {
    const { value, place } = child(given, key);
    const template = checkTemplate({ value: String(value), place }, 'text', scope, context);
    if (!template) return undefined;
    settings.push([key.toLowerCase(), template]);
  }
  // Any other kind would run the query with no tenant set.
  return { ...database, name, dialects: ['postgres'], settings };
}

function readSynced(name: string, { project, report }: CheckContext): DatabaseModel['synced'] {
  const path = syncedPath(name);
  const data = project.exists(path) ? project.data(path) : undefined;
  const answers = data && readAnswers(data.value);
  if (data && !answers) {
    const remedy = `Upgrade Inkwire, or delete the file and run \`inkwire sync ${name}\`.`;
    report('unchecked-query', { file: data.file, start: 0, end: 1 }, 'This Inkwire cannot read these answers.', remedy);
  }
  return data && answers && { ...answers, digest: digest(data.file.text) };
}

/** The environment never decides the engine, since a project must compile to the same code on every machine. */
function checkSchemaFiles(
  written: Sourced<string>,
  database: DatabaseModel,
  context: CheckContext,
): DatabaseSchema | undefined {
  const { project, env, report } = context;
  const files = readMigrations(written, project, report);
  if (!files) return undefined;
  const stated = database.dialects.length === 1 ? database.dialects[0] : database.synced?.engine;
  const usualUrl = fixedText(database.url, env);
  const engine =
    stated ??
    ((usualUrl && dialectOf(usualUrl)) || undefined) ??
    engineOfSchema(written.value, files, project) ??
    (project.exists('node_modules/@electric-sql/pglite/package.json') ? 'postgres' : 'sqlite');
  return { files, engine, isGuessed: !stated, digest: digest(JSON.stringify([engine, files.map(({ text }) => text)])) };
}

function checkDatabase(
  name: string,
  written: Sourced<DatabaseSettings>,
  context: CheckContext,
): DatabaseModel | undefined {
  const connection = checkConnection(name, written, context);
  if (!connection) return undefined;
  const database = {
    ...connection,
    place: childPlace(written.place, 'url'),
    env: context.env,
    synced: readSynced(name, context),
  };
  const path = optionalChild(written, 'schema');
  const schema = path && checkSchemaFiles(path, database, context);
  return path && !schema ? undefined : { ...database, schema };
}

/** `written` is the key as it stands, and `fitting` the same if it fits its shape. A faulty database maps to nothing. */
export function checkDatabases(
  written: unknown,
  fitting: Sourced | undefined,
  context: CheckContext,
): CheckContext['databases'] {
  const all = fitting as Sourced<Record<string, DatabaseSettings>> | undefined;
  const names = Object.keys(isRecord(written) ? written : {});
  return new Map(names.map((name) => [name, all && checkDatabase(name, child(all, name), context)]));
}
