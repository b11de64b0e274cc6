// Tells when a part of a project can be compiled without the rest, and gives what compiling everything would.

export interface CompiledModule {
  /** The file that it was made from. */
  source: string;
  text: string;
  imports: string[];
  dynamicImports: string[];
  /** Only those that are in use, unless it was an input of the bundler. */
  exports: string[];
}

/** By the names that they import each other under. */
export type Modules = Map<string, CompiledModule>;

/** The modules of `names`, and all that lead to one of them by the names that `importsOf` gives. */
export function withImporters(
  modules: Modules,
  names: string[],
  importsOf: (module: CompiledModule) => string[],
): Modules {
  const wanted = new Set(names);
  for (let known = 0; known < wanted.size; ) {
    known = wanted.size;
    for (const [name, module] of modules) if (importsOf(module).some((other) => wanted.has(other))) wanted.add(name);
  }
  return new Map([...modules].filter(([name]) => wanted.has(name)));
}

/**
 * The bundler copies constants and enums into their importers, and links them past re-exports. So those are compiled
 * again with an edited module. Generated code, below `generated`, takes no such thing from what it imports.
 */
export function mustRelink(modules: Modules, edited: string[], generated: string): Modules {
  return withImporters(modules, edited, ({ source, imports }) => (source.startsWith(generated) ? [] : imports));
}

/** `entry` and all that it imports at once, the deepest first. Modules below `runtime` also count what they import later. */
export function loadedWith(modules: Modules, entry: string, runtime: string): string[] {
  const names = new Set([entry]);
  for (const name of names) {
    const { source, imports, dynamicImports } = modules.get(name) as CompiledModule;
    for (const other of source.startsWith(runtime) ? [...imports, ...dynamicImports] : imports) {
      if (modules.has(other)) names.add(other);
    }
  }
  return [...names].reverse();
}

/**
 * As a module of its own, CommonJS and what it requires would run before it is asked for. And a package of many
 * modules takes longer to load than to bundle.
 */
export function mustStayWhole(modules: Modules): boolean {
  const isWrapper = (name: string): boolean => /^__(commonJS|esm)/.test(name);
  return [...modules.values()].some(
    ({ source, exports }) => /[\\/]node_modules[\\/]/.test(source) || exports.some(isWrapper),
  );
}

/** Whether the `relinked` modules of `part` can replace those of `whole`, while all the others stay. */
export function fitsInto(whole: Modules, part: Modules, relinked: Modules): boolean {
  const offers = (module: CompiledModule, wanted: CompiledModule): boolean =>
    wanted.exports.every((name) => module.exports.includes(name));
  const fits = ([name, fresh]: [string, CompiledModule]): boolean => {
    const old = whole.get(name);
    if (!old) return true;
    if (!relinked.has(name)) return offers(old, fresh);
    // A new handler must be checked.
    return offers(fresh, old) && fresh.dynamicImports.join() === old.dynamicImports.join();
  };
  return !mustStayWhole(part) && [...part].every(fits);
}
