// A bundle takes the files that documents name. Each that it cannot take stops the pack, or gets a note.

import { mentionsIn, script } from '../project/mentions.js';
import { isAbsolute, isOutside, type ProjectFiles, secretFile } from '../project/project-files.js';
import { Failure } from '../ui/command.js';
import type { Need } from './needs.js';
import { scriptPackages } from './script-packages.js';
import type { PackedFiles, Source } from './target.js';
import { listed } from './texts.js';

const toList = 'add it to `files` in package.json';

interface Gathering {
  project: ProjectFiles;
  note: Source['note'];
  /** Databases that some document writes. */
  written: Set<string>;
  taken: Set<string>;
  faults: string[];
}

/** `handedOut` are files that the bundle has anyway, so code that mentions one can have it too. */
export function neededFiles(
  project: ProjectFiles,
  needs: Need[],
  note: Source['note'],
  handedOut: string[] = [],
): PackedFiles {
  const written = new Set(needs.filter(({ kind }) => kind === 'written-database').map(({ path }) => path));
  const gathering: Gathering = { project, note, written, taken: new Set(), faults: [] };
  const { taken, faults } = gathering;
  for (const need of needs) {
    if (need.kind === 'served') faults.push(...faultOfServed(need.path, project));
    else take(need, gathering);
  }
  const handlers = needs.filter(({ kind }) => kind === 'handler').map(({ path }) => path);
  // A handler's imports are in the build. Those of a script are read when it runs.
  const scripts = mentionsIn(
    project,
    [...taken].filter((path) => script.test(path)),
  );
  for (const { path, by } of scripts.imported) take({ kind: 'program', path, by }, gathering);
  const bundled = mentionsIn(project, handlers);
  for (const { path, by } of bundled.imported.filter(
    ({ path }) => !isOutside(path) && !path.startsWith('generated/'),
  )) {
    const whyLocal = project.whyLocal(path, true);
    if (!whyLocal) continue;
    const imports = `${by} imports \`${path}\`, which ${whyLocal}`;
    // Ignored code is most often some tool's output, and ignored data most often local settings.
    if (script.test(path)) note(`${imports}. It is in the bundle.`);
    else faults.push(`${imports}. Take its values from \`env\` or, to hand it out with the bundle, ${toList}.`);
  }
  // Code can open any file, and only its author knows which hold data and which hold state.
  for (const { path, by } of [...scripts.quoted, ...bundled.quoted]) {
    if (written.has(path) || [...taken].some((file) => `${file}/`.startsWith(`${path}/`))) continue;
    const mentioned = handedOut.filter((file) => `${file}/`.startsWith(`${path}/`) && !project.whyBanned(file));
    for (const file of mentioned) taken.add(file);
    if (mentioned.length === 0)
      note(`${by} mentions \`${path}\`, which is not packed. If the server reads it, ${toList}.`);
  }
  for (const path of taken) {
    if (project.kindOf(`${path}-wal`) && project.read(`${path}-wal`).data.length > 0) {
      faults.push(`\`${path}-wal\` has changes that \`${path}\` may lack. Close the programs that use the database.`);
    }
  }
  if (faults.length > 0) throw new Failure([...new Set(faults)].join('\n'));

  const programs = new Set(
    needs.filter(({ kind, path }) => kind === 'installed' && path !== 'node').map(({ path }) => path),
  );
  if (programs.size > 0) note(`The server runs ${listed(programs)}, which must be installed where the bundle runs.`);
  const own = [...taken].map((path) => [path, project.read(path)] as const);
  return new Map([...own, ...scriptPackages(project.root, scripts.packages, note)]);
}

/** The server holds such a file's content, so a bundle cannot leave it out. */
function faultOfServed(path: string, project: ProjectFiles): string[] {
  const served = `The server holds \`${path}\`, which`;
  if (secretFile.test(path)) return [`${served} may hold secrets. Move it out of that folder, or rename it.`];
  const whyLocal = project.whyLocal(path, true);
  return whyLocal
    ? [`${served} ${whyLocal}. Move it out of that folder or, to hand it out with the bundle, ${toList}.`]
    : [];
}

function take({ kind, path, by }: Need, { project, note, written, taken, faults }: Gathering): void {
  if (kind === 'handler' || kind === 'installed' || path === '.') return;
  const named = `\`${path}\`, which ${by} names,`;
  if (isAbsolute(path)) {
    if (kind !== 'word') note(`${named} is not packed, and must exist where the bundle runs.`);
    return;
  }
  if (written.has(path)) {
    const start = 'starts with an empty one in its state folder, so a document must create the tables';
    const own = 'To use a file of your own, take its path from a variable, and set that to an absolute path.';
    note(`The database \`${path}\` is written to, so it is not packed. The bundle ${start}. ${own}`);
    return;
  }
  const found = project.kindOf(path);
  if (!found) {
    if (kind !== 'word') faults.push(`${named} does not exist. Create it, or correct the path.`);
    return;
  }
  const [whyBanned, isNeeded] = [project.whyBanned(path), kind !== 'word' || script.test(path)];
  const remedy = path.startsWith('node_modules/')
    ? 'Start the package by its name, as in `[npx, -y, name@1.2.3]`.'
    : 'Move it into the project under another name, or take its path from a variable without a default.';
  if (whyBanned && isNeeded) faults.push(`${named} ${whyBanned}, so it cannot be packed. ${remedy}`);
  else if (whyBanned) note(`${named} ${whyBanned}, so it is not packed.`);
  else if (found === 'folder') {
    const files = project.filesIn(path);
    const left = new Set(
      files.filter((file) => written.has(file) || project.whyBanned(file) || project.whyLocal(file)),
    );
    for (const file of files) if (!left.has(file)) taken.add(file);
    if (left.size > 0) note(`Of ${named} these may hold secrets or state and are not packed: ${listed(left)}.`);
    if (files.length === 0) note(`${named} has no files, so it is not packed.`);
  } else {
    const whyLocal = project.whyLocal(path, kind === 'database');
    const local = `${named} ${whyLocal}, so it is taken for local data. To hand it out with the bundle, ${toList}.`;
    if (!whyLocal) taken.add(path);
    else if (isNeeded) faults.push(local);
    else note(local);
  }
}
