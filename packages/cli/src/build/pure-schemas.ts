import type { Plugin } from 'rolldown';

/**
 * Lets the bundler drop those of the SDK's Zod schemas that nothing uses, which for a server is most. Building one is a
 * call, which the bundler must otherwise keep and every start must run.
 */
export function pureSchemas(): Plugin {
  return {
    name: 'inkwire:pure-schemas',
    transform: {
      filter: { id: /[\\/]@modelcontextprotocol[\\/]core[\\/]dist[\\/]schemas-[^\\/]+\.mjs$/ },
      handler(code) {
        let [marked, end] = ['', 0];
        for (const statement of this.parse(code).body) {
          if (statement.type !== 'VariableDeclaration') continue;
          for (const { id, init } of statement.declarations) {
            if (id.type !== 'Identifier' || !id.name.endsWith('Schema') || init?.type !== 'CallExpression') continue;
            // The annotation would not cover the calls among the arguments, so they all go in a function.
            marked += `${code.slice(end, init.start)}/* @__PURE__ */ (() => ${code.slice(init.start, init.end)})()`;
            end = init.end;
          }
        }
        // No line has moved.
        return { code: marked + code.slice(end), map: null };
      },
    },
  };
}
