import { posix } from 'node:path';
import { type Dialect, dialectOf, scan } from '@inkwire/runtime/internal/sql';
import { writtenPath } from '../base/paths.js';
import type { Sourced, SourceFile } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { Project } from '../read/project.js';

/** The way back: `1_a.down.sql`, `1_a/down.sql`, and Flyway's `U1__a.sql`. */
const rollback = /(^|[/._-])down\.sql$|(^|\/)U\d[\d._]*__[^/]*$/i;

/** `2_b` comes before `10_c`. Flyway's `V1__a` comes before `V1_1__b`, and its repeatable `R__d` last. */
function sortKey(path: string): string {
  const padded = path.replace(/\d+/g, (digits) => digits.padStart(24, '0')).replace('__', ' ');
  return /(^|\/)R__/.test(path) ? `\uffff${padded}` : padded;
}

/** The files of a `schema` setting, in the order in which they run. */
export function readMigrations(
  { value, place }: Sourced<string>,
  project: Project,
  report: Report,
): SourceFile[] | undefined {
  const path = writtenPath('.', value).replace(/\/$/, '');
  let paths = [path];
  if (!/\.sql$/i.test(path)) {
    paths = project.list(path).filter((file) => /\.sql$/i.test(file) && !rollback.test(file));
    paths.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
    if (paths.length === 0) {
      const fault = project.exists(path) ? 'is not a `.sql` file, and has none' : 'does not exist';
      report('missing-file', place, `\`${path}\` ${fault}.`, 'Name a `.sql` file, or a folder of migrations.');
      return undefined;
    }
  }
  const files = paths.map((file) => project.text(file, place));
  return files.every((file) => file !== undefined) ? files : undefined;
}

/** What Prisma and Drizzle note beside their migrations. */
function recordedEngine(folder: string, project: Project): Dialect | undefined {
  for (const name of ['migration_lock.toml', 'meta/_journal.json']) {
    const path = posix.join(folder, name);
    const [, engine] =
      /(?:provider|dialect)"?\s*[=:]\s*"(\w+)"/.exec((project.exists(path) && project.text(path)?.text) || '') ?? [];
    if (engine) return engine === 'pg' ? 'postgres' : dialectOf(`${engine}://`);
  }
  return undefined;
}

/** Words that only one engine's schemas have. */
const engineKeywords: [Dialect, RegExp][] = [
  [
    'mysql',
    /\b(auto_increment|engine =|default character set|default charset|int unsigned|on update current_timestamp)\b/,
  ],
  ['sqlite', /\b(autoincrement|without rowid|pragma|virtual table)\b|\) strict\b/],
  [
    'postgres',
    /\b((big)?serial|timestamptz|time zone|as identity|bytea|create (extension|type|policy|function|schema|sequence)|gen_random_uuid|now \(|jsonb|public \.)|::|\bid uuid\b/,
  ],
];

/** The engine that a schema was written for, if it shows. */
export function engineOfSchema(written: string, files: SourceFile[], project: Project): Dialect | undefined {
  const folder = writtenPath('.', written);
  const recorded = /\.sql$/i.test(folder) ? undefined : recordedEngine(folder, project);
  if (recorded) return recorded;
  const tokens = files.flatMap(({ text }) => scan(text.slice(0, 200_000), 'postgres'));
  const words = tokens
    .flatMap(({ kind, text }) => (kind === 'word' || kind === 'symbol' ? text.toLowerCase() : []))
    .join(' ');
  return engineKeywords.find(([, pattern]) => pattern.test(words))?.[0];
}
