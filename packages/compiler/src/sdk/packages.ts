/** Every package that a generated server can import, with the range that a new project asks for. */
export const runtimePackages: Record<string, string> = {
  '@cfworker/json-schema': '^4.1.8',
  '@hono/node-server': '~2.1.13',
  '@modelcontextprotocol/server': '^2.6.0',
  hono: '^4.13.28',
  jose: '^6.3.1',
  libsql: '^0.5.29',
  minisearch: '^7.2.0',
  pg: '^8.23.1',
  'pg-boss': '^10.4.2',
};

/** What a generated project's tests and type check need. */
export const testPackages: Record<string, string> = {
  '@modelcontextprotocol/client': '^2.6.0',
  '@types/node': '^20.19.43',
  '@types/pg': '^8.23.1',
  typescript: '^7.1.2',
  vitest: '^4.1.12',
};

/** The package of a specifier such as `@scope/name/file`. */
export function packageName(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}
