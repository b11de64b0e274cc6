import { moduleName } from './module-folder.js';
import type { Modules } from './modules.js';

const groupSize = 32;
const singleImport = /^import \{ (?:[\w$]+ as )?([\w$]+) \} from "\.\/([\w.]+)";\n/gm;

/**
 * `modules`, with the imports of the generated module `name` passed through groups. Each edit makes a new version of the
 * module that imports every tool, and Node would look for each of their files again.
 */
export function withImportGroups(modules: Modules, name: string): Modules {
  const module = modules.get(name);
  const lines = [...(module?.text.matchAll(singleImport) ?? [])];
  if (!module || lines.length <= groupSize) return modules;

  const grouped = new Map(modules);
  const imports = new Set(module.imports);
  let head = '';
  for (let start = 0; start < lines.length; start += groupSize) {
    const members = lines.slice(start, start + groupSize);
    const groupName = moduleName(`${name} ${start}`);
    const locals = members.map(([, local = '']) => local);
    const files = members.map(([, , file = '']) => file);
    const text = members.map(([line]) => line.replace('import', 'export')).join('');
    grouped.set(groupName, { source: '', text, imports: files, dynamicImports: [], exports: locals });
    head += `import { ${locals.join(', ')} } from "./${groupName}";\n`;
    imports.add(groupName);
  }
  return grouped.set(name, { ...module, text: head + module.text.replace(singleImport, ''), imports: [...imports] });
}
