import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../base/assets.js';
import { ancestors, relativePath } from '../base/paths.js';
import type { Project } from '../read/project.js';
import {
  clientPackage,
  featureNeeds,
  type SdkExport,
  type SdkExportId,
  type SdkFacts,
  sdkExports,
  serverPackage,
} from './features.js';
import { findPackage, type InstalledPackage } from './installed.js';
import { digest, lockPath } from './lock.js';

/** Written when Inkwire is built: `{ sdk }` for the SDK that it ships with. */
const shippedFactsPath = join(packageRoot, 'dist/sdk-facts.json');

const knownFacts = new Map<string, SdkFacts>();

/** Reads what the project's SDK declares, or else the SDK that Inkwire ships with. */
export async function probeSdk(project: Project): Promise<SdkFacts> {
  const packages = { [serverPackage]: locate(serverPackage, project), [clientPackage]: locate(clientPackage, project) };
  const fileOf = (wanted: SdkExport): string | undefined => packages[wanted.package].declarations(wanted.entry);
  const files = new Set(Object.values(sdkExports).flatMap((wanted) => fileOf(wanted) ?? []));
  const { version } = packages[serverPackage];
  const texts = [...files].map((file) => readFileSync(file, 'utf8'));
  const key = digest(JSON.stringify([sdkExports, featureNeeds, version]) + texts.join(''));

  // Loading ts-morph takes longer than a whole compile, so an answer for the same files is reused.
  const facts =
    knownFacts.get(key) ??
    recordedFacts(shippedFactsPath, key) ??
    recordedFacts(join(project.root, lockPath), key) ??
    withFeatures(version, key, await readExports(fileOf));
  knownFacts.set(key, facts);

  const ids = Object.keys(sdkExports) as SdkExportId[];
  const shadowed = ids.filter((id) => !fileOf(sdkExports[id]) && isDeclaredAbove(sdkExports[id], project));
  return shadowed.length > 0 ? { ...facts, shadowed } : facts;
}

/** Unlike Node, TypeScript goes on to the next `node_modules` when a package lacks a subpath, as in a workspace of npm. */
function isDeclaredAbove(wanted: SdkExport, project: Project): boolean {
  const record = (path: string): void => project.dependOn(relativePath(project.root, path));
  return ancestors(project.root).some((folder) =>
    findPackage(wanted.package, folder, record)?.declarations(wanted.entry),
  );
}

function locate(name: string, project: Project): InstalledPackage {
  const record = (path: string): void => project.dependOn(relativePath(project.root, path));
  const found = findPackage(name, project.root, record) ?? findPackage(name, packageRoot);
  if (!found) throw new Error(`${name} is missing from Inkwire's own install. Install Inkwire again.`);
  return found;
}

function recordedFacts(path: string, key: string): SdkFacts | undefined {
  try {
    const { sdk }: { sdk: SdkFacts } = JSON.parse(readFileSync(path, 'utf8'));
    return sdk.key === key ? withFeatures(sdk.version, key, sdk.exports) : undefined;
  } catch {
    // A missing or damaged record only means that the SDK is read afresh.
    return undefined;
  }
}

async function readExports(fileOf: (wanted: SdkExport) => string | undefined): Promise<SdkFacts['exports']> {
  const declares = (await import('./declarations.js')).declarationReader();
  return mapValues(sdkExports, (wanted) => {
    const file = fileOf(wanted);
    return file !== undefined && declares(file, wanted);
  });
}

function withFeatures(version: string, key: string, exports: SdkFacts['exports']): SdkFacts {
  return { version, key, features: mapValues(featureNeeds, (needs) => needs.every((id) => exports[id])), exports };
}

function mapValues<Table extends object, Value>(
  table: Table,
  change: (entry: Table[keyof Table]) => Value,
): Record<keyof Table, Value> {
  const entries = Object.entries(table).map(([key, entry]) => [key, change(entry)]);
  return Object.fromEntries(entries);
}
