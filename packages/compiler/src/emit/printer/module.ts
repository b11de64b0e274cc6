import { posix } from 'node:path';
import { Identifiers } from '../../base/unique-names.js';
import type { ImportStyle } from '../../sdk/import-style.js';
import { type Code, code, commentLine, list, quote } from './code.js';

interface Binding {
  local: string;
  typeOnly: boolean;
}

/** `inkwire/runtime/x` is the runtime's `entries/x.ts`, and `inkwire/runtime` its `entries/index.ts`. */
export type RuntimeEntry = 'inkwire/runtime' | `inkwire/runtime/${string}`;

/** As the name of an import, it stands for the whole module, of which a file then imports nothing else. */
const namespace = '*';

/** Names that emitters declare themselves, so that no import or claimed identifier may take them. */
const declaredNames = [
  'Input',
  'Output',
  'Steps',
  'Handler',
  'Middleware',
  'input',
  'output',
  'steps',
  'env',
  'receipt',
  'reply',
  'ctx',
  'render',
];

/** One generated TypeScript file. Its imports are collected from the symbols that emitters use. */
export class Module {
  /** Relative to the project's folder, such as `generated/tools/search.ts`. */
  readonly path: string;
  readonly identifiers = new Identifiers(declaredNames);
  /** The npm specifiers that this file imports. */
  readonly packages = new Set<string>();
  readonly #source: string | undefined;
  readonly #imports = new Map<string, Map<string, Binding>>();
  readonly #statements: string[] = [];
  /** The specifiers by which it imports the project's TypeScript files, at once or with `import()`. */
  readonly #typeScriptFiles = new Set<string>();

  /** `source` is the user's file that this one is made from. */
  constructor(path: string, source?: string) {
    this.path = path;
    this.#source = source;
  }

  /** Imports a value from the runtime, and returns its name here. */
  runtime(entry: RuntimeEntry, name: string): string {
    this.packages.add(entry);
    return this.#import(entry, name, name, false);
  }

  runtimeType(entry: RuntimeEntry, name: string, hint = name): string {
    this.packages.add(entry);
    return this.#import(entry, name, hint, true);
  }

  /** Imports a value from a file of the project, generated or not. */
  project(path: string, name: string, hint = name): string {
    return this.#import(this.specifier(path), name, hint, false);
  }

  /** The types of `ctx.state` and `ctx.env`, as type arguments. */
  contextTypes(): string {
    return ['State', 'Env'].map((name) => this.projectType('generated/server.ts', name)).join(', ');
  }

  projectType(path: string, name: string, hint = name): string {
    return this.#import(this.specifier(path), name, hint, true);
  }

  package(specifier: string, name: string, { typeOnly = false } = {}): string {
    this.packages.add(specifier);
    return this.#import(specifier, name, name, typeOnly);
  }

  /** Imports all of a file of the project, or of a package, under one name. */
  projectNamespace(path: string, hint: string): string {
    return this.#import(this.specifier(path), namespace, hint, false);
  }

  packageNamespace(specifier: string, hint: string): string {
    this.packages.add(specifier);
    return this.#import(specifier, namespace, hint, false);
  }

  /** How this file names another file of the project in an import. */
  specifier(path: string): string {
    const specifier = importSpecifier(this.path, path);
    if (/\.tsx?$/.test(path)) this.#typeScriptFiles.add(specifier);
    return specifier;
  }

  /** A function that imports a file of the project when it is called. */
  loader(path: string): Code {
    return code(`() => import(${quote(this.specifier(path))})`);
  }

  /** Adds a top-level statement. */
  add(statement: string): void {
    this.#statements.push(statement);
  }

  toString(style: ImportStyle = 'extension'): string {
    const isShortened = (specifier: string): boolean => style === 'bare' && this.#typeScriptFiles.has(specifier);
    const styled = (specifier: string): string =>
      isShortened(specifier) ? specifier.slice(0, -'.js'.length) : specifier;
    const imports = [...this.#imports]
      .sort(([a], [b]) => importRank(a) - importRank(b) || (a < b ? -1 : 1))
      .map(([specifier, bindings]) => importStatement(styled(specifier), bindings));
    let body = this.#statements.join('\n\n');
    for (const specifier of [...this.#typeScriptFiles].filter(isShortened)) {
      body = body.split(`import(${quote(specifier)})`).join(`import(${quote(styled(specifier))})`);
    }
    const blocks = [banner(this.#source), imports.join('\n'), body];
    return `${blocks.filter(Boolean).join('\n\n')}\n`;
  }

  #import(specifier: string, name: string, hint: string, typeOnly: boolean): string {
    const bindings = this.#imports.get(specifier) ?? new Map<string, Binding>();
    const claim = (): string => (hint === name ? this.identifiers.claimAsWritten(name) : this.identifiers.claim(hint));
    const binding = bindings.get(name) ?? { local: claim(), typeOnly };
    binding.typeOnly &&= typeOnly;
    this.#imports.set(specifier, bindings.set(name, binding));
    return binding.local;
  }
}

const emitted = new WeakMap<object, Module>();

/** A recompile hands over the same `model` for an unchanged document, whose module is then not emitted again. */
export function emitOnce(model: object, path: string, emit: (path: string) => Module): Module {
  const earlier = emitted.get(model);
  const module = earlier?.path === path ? earlier : emit(path);
  emitted.set(model, module);
  return module;
}

export function banner(source?: string): string {
  return `// Generated by inkwire${source ? ` from ${commentLine(source)}` : ''}. Do not edit.`;
}

/** The specifier by which the file `from` imports the file `to`. Both are relative to the project's folder. */
export function importSpecifier(from: string, to: string): string {
  const fromFolders = posix.dirname(from).split('/');
  const toParts = to.replace(/\.([cm]?)tsx?$/, '.$1js').split('/');
  let shared = 0;
  while (shared < fromFolders.length && fromFolders[shared] === toParts[shared]) shared++;
  const up = fromFolders[0] === '.' ? 0 : fromFolders.length - shared;
  return ('../'.repeat(up) || './') + toParts.slice(shared).join('/');
}

/** Node's modules, then packages, then files. */
function importRank(specifier: string): number {
  if (specifier.startsWith('node:')) return 0;
  return specifier.startsWith('.') ? 2 : 1;
}

function importStatement(specifier: string, bindings: Map<string, Binding>): string {
  const whole = bindings.get(namespace);
  if (whole) return `import * as ${whole.local} from ${quote(specifier)};`;
  const allTypes = [...bindings.values()].every(({ typeOnly }) => typeOnly);
  const names = [...bindings].map(([name, { local, typeOnly }]) => {
    const keyword = typeOnly && !allTypes ? 'type ' : '';
    return keyword + (name === local ? name : `${name} as ${local}`);
  });
  return `import ${allTypes ? 'type ' : ''}${list('{', names, '}')} from ${quote(specifier)};`;
}
