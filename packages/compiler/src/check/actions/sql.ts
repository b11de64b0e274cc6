import { child, keyPlace, optionalChild, type Sourced } from '../../base/source.js';
import { fixedText } from '../../model/fixed-text.js';
import type { JsonSchema } from '../../model/schema.js';
import type { SqlAction } from '../../model/sql.js';
import type { Template, TemplateScope } from '../../model/template.js';
import { propertiesOf } from '../../schema/json.js';
import { type SchemaView, viewOf } from '../../schema/navigate.js';
import { rowSchema } from '../../sql/column-types.js';
import { checkTemplate } from '../../template/check-template.js';
import { fieldOf, rootOf } from '../../template/value.js';
import type { CheckContext } from '../shared/context.js';
import { envScope } from '../shared/env-scope.js';
import { closedObject, flagShape, identifierShape, mappingShape, textShape } from '../shared/shape-parts.js';
import type { ActionKind } from './kind.js';
import { findDatabase } from './sql-database.js';
import { type QueryRules, readQuery } from './sql-query.js';
import { valueTypeOf, viewOfTemplate } from './sql-types.js';

interface Settings {
  database: string;
  query: string | string[];
  params?: Record<string, string>;
  write?: boolean;
  one?: string;
  export?: SqlAction['export'];
}

const queryShape = textShape('One statement, with `:name` for a field of the input.');

const shape = mappingShape(
  'A query on SQLite, PostgreSQL, MySQL or MariaDB.',
  {
    database: textShape('One of the `databases` in `server.md`, a SQLite file, or a URL. It may use `env`.'),
    query: {
      description: 'One statement with `:name` for a field of the input, or a list that runs as one transaction.',
      anyOf: [queryShape, { type: 'array', minItems: 1, items: queryShape }],
    },
    params: {
      type: 'object',
      description: 'Further parameters, such as `id: "{{steps.find.rows.[0].id}}"`.',
      propertyNames: identifierShape,
      additionalProperties: { type: 'string' },
    },
    write: flagShape('Lets the queries change the database.'),
    one: textShape('Makes the single row the output. Any other number of rows gives this error, and changes nothing.'),
    export: {
      enum: ['csv', 'jsonl'],
      description: 'Streams all rows to a file for the caller. The output is `rowCount` and `file`.',
    },
  },
  ['database', 'query'],
);

const text = { type: 'string' };
const fileSchema = {
  type: 'object',
  properties: {
    uri: text,
    name: text,
    mimeType: text,
    size: { type: 'integer' },
    expires: text,
    path: text,
    url: text,
  },
  required: ['uri', 'name', 'mimeType', 'size', 'expires'],
  additionalProperties: false,
};

function outputOf({ one, export: format }: Settings, row: JsonSchema = { type: 'object' }): JsonSchema {
  if (one !== undefined) return row;
  const properties = {
    ...(format ? { file: fileSchema } : { rows: { type: 'array', items: row } }),
    rowCount: { type: 'integer' },
  };
  return closedObject(properties);
}

interface Parameters extends Pick<QueryRules, 'has' | 'names' | 'viewOf'> {
  templateOf(name: string): Template | undefined;
  /** Whether its type must fit its place. Text that the document makes, or gives a form, may well hold a number. */
  isStrict(name: string): boolean;
}

/** The values that a query can name: those of `params`, and the fields of the input. */
function parametersOf(settings: Sourced<Settings>, scope: TemplateScope, context: CheckContext): Parameters {
  const params = optionalChild(settings, 'params');
  const given = new Map(
    Object.keys(params?.value ?? {}).map((key) => [
      key,
      params && checkTemplate(child(params, key), 'text', scope, context),
    ]),
  );
  const input = fieldOf(rootOf(scope), 'input');
  const templateOf = (name: string): Template | undefined => {
    const value = input && fieldOf(input, name)?.expression;
    return given.get(name) ?? (value && { nodes: [{ kind: 'print', value, place: settings.place }] });
  };
  const viewFor = (name: string): SchemaView | undefined => {
    const template = given.get(name);
    return template ? viewOfTemplate(template, scope) : input && fieldOf(input, name)?.view;
  };
  return {
    templateOf,
    viewOf: viewFor,
    isStrict(name) {
      if (!valueTypeOf(viewFor(name))?.startsWith('string')) return true;
      return (
        !given.has(name) && !/"(pattern|enum|const)":/.test(JSON.stringify(propertiesOf(scope.input ?? {})[name] ?? {}))
      );
    },
    has: (name) => given.has(name) || templateOf(name) !== undefined,
    names: [...given.keys(), ...viewOf(scope.input ?? {}).fieldNames()],
  };
}

function queriesOf(settings: Sourced<Settings>): Sourced<string>[] {
  const query = child(settings, 'query');
  const list = query as Sourced<string[]>;
  return Array.isArray(query.value) ? list.value.map((_, index) => child(list, index)) : [query as Sourced<string>];
}

export const sqlKind: ActionKind = {
  shape,
  async check(written, scope, context) {
    const settings = written as Sourced<Settings>;
    const { write = false } = settings.value;
    const conflicting = settings.value.export && (['write', 'one'] as const).find((key) => settings.value[key]);
    if (conflicting) {
      context.report(
        'conflicting-keys',
        keyPlace(settings.place, conflicting),
        `\`export\` reads all rows, so it goes without \`${conflicting}\`.`,
        'Keep one.',
      );
      return undefined;
    }
    const database = findDatabase(child(settings, 'database'), scope, context);
    if (!database) return undefined;
    const parameters = parametersOf(settings, scope, context);
    const queries = queriesOf(settings);
    const readings = database.dialects.map((dialect) => {
      const results = queries.map((query) => readQuery(query, { dialect, write, ...parameters }));
      return { dialect, results, faults: results.flatMap(({ faults }) => faults) };
    });
    // A query that only one kind of database can read tells which kind it is for.
    const sound = readings.filter(({ faults }) => faults.length === 0);
    const engine = database.schema?.engine ?? database.synced?.engine;
    const [closest] = readings.toSorted((a, b) => a.faults.length - b.faults.length);
    const { faults = [] } = readings.find(({ dialect }) => dialect === engine) ?? closest ?? {};
    for (const fault of faults) context.report(...fault);
    if (faults.length > 0) return undefined;
    const results = sound.flatMap((reading) => reading.results);
    const used = [...new Set(results.flatMap(({ names }) => names))];
    const entriesOf = <Value>(valueFor: (name: string) => Value | undefined): [string, Value][] =>
      used.flatMap((name): [string, Value][] => {
        const value = valueFor(name);
        return value === undefined ? [] : [[name, value]];
      });
    const one = optionalChild(settings, 'one');
    const action: SqlAction = {
      kind: 'sql',
      name: database.name,
      database: database.url,
      dialects: sound.map(({ dialect }) => dialect),
      settings: database.settings,
      queries: queries.map(({ value }) => value.trim()),
      parameters: entriesOf(parameters.templateOf),
      types: Object.fromEntries(entriesOf((name) => valueTypeOf(parameters.viewOf(name)))),
      choices: Object.fromEntries(results.flatMap(({ choices }) => choices)),
      write,
      export: settings.value.export,
      one: one && checkTemplate(one, 'text', { ...scope, env: envScope(context.env, { secrets: false }) }, context),
    };
    const { types, choices } = action;
    const strictTypes = Object.fromEntries(Object.entries(types).filter(([name]) => parameters.isStrict(name)));
    const [, path] = database.settings.find(([name]) => name === 'search_path') ?? [];
    const request = { queries, types, strictTypes, choices, write, searchPath: path && fixedText(path, context.env) };
    const { isSound, answer } = await context.checkQueries(database, request, context.report);
    if (!isSound) return undefined;
    const output = outputOf(settings.value, answer?.columns ? rowSchema(answer.columns) : undefined);
    return { action: { ...action, schema: database.schema, answer }, output, hints: { readOnlyHint: !write } };
  },
};
