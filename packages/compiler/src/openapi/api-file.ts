// An API file and the local files that it is split over. References are followed only when an operation needs them,
// so that a broken one costs that operation alone.

import { posix } from 'node:path';
import { writtenPath } from '../base/paths.js';
import type { KeyPath, Place, SourceFile } from '../base/source.js';
import { isRecord, listOf } from '../base/values.js';
import type { Project } from '../read/project.js';
import { textAsWritten } from '../read/spans.js';

/** A mapping of an API file. Nothing in it is taken on trust. */
export type Mapping = { readonly [key: string]: unknown };

/** Why an operation cannot become a tool. */
export class Unsupported extends Error {}

/** What `work` gives or, if the file does not allow that, what `otherwise` makes of the reason. */
export function catchUnsupported<Result>(work: () => Result, otherwise: (reason: string) => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unsupported) return otherwise(error.message);
    throw error;
  }
}

export function mappingOf(value: unknown): Mapping {
  return isRecord(value) ? value : {};
}

/** Text that is not blank. YAML makes numbers of some names and titles. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || undefined : undefined;
}

export function textsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => textOf(item) ?? []);
}

/** Every mapping and list at any depth, with the keys that lead to it. */
function keyPathsIn(root: unknown): Map<unknown, KeyPath> {
  const paths = new Map<unknown, KeyPath>([[root, []]]);
  for (const [entry, keys] of paths) {
    for (const [key, inner] of Object.entries(entry ?? {})) {
      if (typeof inner === 'object' && !paths.has(inner)) paths.set(inner, [...keys, key]);
    }
  }
  return paths;
}

/** Every mapping that has a `$ref`, at any depth. */
export function referencesIn(value: unknown): (Mapping & { $ref: string })[] {
  return [...keyPathsIn(value).keys()].filter(isReference);
}

export function isReference(value: unknown): value is Mapping & { $ref: string } {
  return isRecord(value) && typeof value.$ref === 'string';
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export class ApiFile {
  readonly file: SourceFile;
  readonly root: Mapping;
  readonly isSwagger: boolean;
  readonly #project: Project;
  readonly #documents = new Map<string, { file: SourceFile; value: unknown }>();
  /** The file of each reference that is not in the first one. */
  readonly #homes = new WeakMap<Mapping, string>();
  readonly #places = new WeakMap<Mapping, Place>();
  readonly #keyPaths = new Map<SourceFile, Map<unknown, KeyPath>>();

  constructor(file: SourceFile, root: Mapping, project: Project) {
    this.file = file;
    this.root = root;
    this.isSwagger = root.swagger !== undefined;
    this.#project = project;
    this.#documents.set(file.path, { file, value: root });
  }

  /** The local file that a reference leads to, or nothing for a remote one. */
  fileOf(reference: Mapping & { $ref: string }): string | undefined {
    const home = this.#homes.get(reference) ?? this.file.path;
    const [location = ''] = reference.$ref.split('#');
    if (/^([a-z][a-z\d+.-]*:|[/\\])/i.test(location)) return undefined;
    return location ? writtenPath(posix.dirname(home), decoded(location)) : home;
  }

  document(path: string): { file: SourceFile; value: unknown } | undefined {
    let document = this.#documents.get(path);
    if (!document && this.#project.exists(path)) {
      document = this.#project.data(path);
      if (document) this.#documents.set(path, document);
      for (const reference of referencesIn(document?.value)) this.#homes.set(reference, path);
    }
    return document;
  }

  /** What one `$ref` points at. */
  target(reference: Mapping & { $ref: string }): unknown {
    const path = this.fileOf(reference);
    const shown = `\`$ref: ${reference.$ref}\``;
    if (path === undefined) throw new Unsupported(`${shown} is no relative path, and remote files are never fetched`);
    const document = this.document(path);
    if (!document) throw new Unsupported(`${shown} names a file that cannot be read`);
    const [, pointer = ''] = reference.$ref.split(/#(.*)/s);
    const [anchor, ...escaped] = decoded(pointer).split('/');
    const keys = escaped.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    let value = anchor ? undefined : document.value;
    for (const key of keys) value = value && Object.hasOwn(value, key) ? (value as Mapping)[key] : undefined;
    if (value === undefined) throw new Unsupported(`${shown} points at nothing`);
    if (isRecord(value)) this.#places.set(value, { file: document.file, keys });
    return value;
  }

  /** Follows references to their end. Keys beside a `$ref`, such as a description, win. */
  follow(value: unknown): Mapping {
    const seen = new Set<unknown>();
    let current = mappingOf(value);
    let beside: Mapping = {};
    while (isReference(current)) {
      if (seen.has(current)) throw new Unsupported(`\`$ref: ${current.$ref}\` leads back to itself`);
      seen.add(current);
      const { $ref: _followed, ...rest } = current;
      beside = { ...rest, ...beside };
      current = mappingOf(this.target(current));
    }
    return Object.keys(beside).length > 0 ? { ...current, ...beside } : current;
  }

  /** The text at `key` of a mapping or a list, as it was typed: YAML makes the number 1.1 of an unquoted `1.10`. */
  textAt(owner: object, key: string | number): string {
    const value = (owner as Mapping)[key];
    if (typeof value !== 'number') return String(value);
    for (const { file, value: root } of this.#documents.values()) {
      if (/\.json$/i.test(file.path)) continue;
      if (!this.#keyPaths.has(file)) this.#keyPaths.set(file, keyPathsIn(root));
      const keys = this.#keyPaths.get(file)?.get(owner);
      const written: string | undefined = keys && textAsWritten({ value, place: { file, keys: [...keys, key] } });
      // An overlay may have put another value there.
      if (written && Number(written) === value) return written;
    }
    return String(value);
  }

  /** Where a mapping stands, if a reference led to it. */
  placeOf(value: Mapping): Place | undefined {
    return this.#places.get(value);
  }
}

/** Opens a file if it says that it is Swagger 2.0 or OpenAPI 3. Otherwise `refuse` is told why not. */
export function openApiFile(
  path: string,
  project: Project,
  refuse: (reason: string) => void,
  wantedBy?: Place,
  correct: (root: Mapping) => Mapping = (root) => root,
): ApiFile | undefined {
  const document = project.data(writtenPath('', path), wantedBy);
  if (!document) return undefined;
  const root = correct(mappingOf(document.value));
  const version = textOf(root.openapi ?? root.swagger);
  if (version && /^[23](\.|$)/.test(version)) return new ApiFile(document.file, root, project);
  refuse(version ? `is of version ${version}` : 'has no `openapi` or `swagger` key');
  return undefined;
}
