import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@inkwire/compiler/project';
import picomatch from 'picomatch';
import { parseDocument } from 'yaml';
import { ancestors, readText, relativePath, writeAtomically } from '../files/files.js';
import { readManifest } from '../project/packages.js';
import { plugAndPlayFailure } from '../project/plug-and-play.js';
import { withValue } from './edit-json.js';

interface Workspace {
  /** The file that lists the members. */
  file: string;
  patterns: string[];
  /** The file's text with one more member. */
  withMember(path: string): string;
}

function pnpmWorkspace(folder: string): Workspace | undefined {
  const file = join(folder, 'pnpm-workspace.yaml');
  const document = parseDocument(readText(file) ?? '');
  const patterns = document.toJS()?.packages;
  if (!Array.isArray(patterns)) return undefined;
  return {
    file,
    patterns,
    withMember(path) {
      document.addIn(['packages'], path);
      return document.toString({ lineWidth: 0 });
    },
  };
}

/** npm, Yarn and Bun. */
function manifestWorkspace(folder: string): Workspace | undefined {
  const workspaces = readManifest(folder)?.workspaces as string[] | { packages?: string[] } | undefined;
  const patterns = Array.isArray(workspaces) ? workspaces : workspaces?.packages;
  if (!patterns) return undefined;
  const file = join(folder, 'package.json');
  const keys = ['workspaces', ...(Array.isArray(workspaces) ? [] : ['packages']), patterns.length];
  return {
    file,
    patterns,
    withMember: (path) => withValue(readText(file) ?? '', keys, path),
  };
}

/** Makes `root` a member of the workspace around it, unless that excludes it. Returns the workspace's folder. */
export function joinWorkspace(root: string): { folder: string; edited?: string } | undefined {
  for (const folder of ancestors(root).slice(1)) {
    const workspace = pnpmWorkspace(folder) ?? manifestWorkspace(folder);
    if (!workspace) continue;
    const path = relativePath(folder, root);
    const matches = (pattern: string): boolean => picomatch.isMatch(path, pattern.replace(/^!|\/$/g, ''));
    const matching = workspace.patterns.filter(matches);
    // A project that is tried out in a checkout of Inkwire is no part of Inkwire.
    if (realpathSync(folder) === packageRoot || matching.some((pattern) => pattern.startsWith('!'))) return undefined;
    if (existsSync(join(folder, '.pnp.cjs'))) throw plugAndPlayFailure();
    if (matching.length > 0) return { folder };
    writeAtomically(realpathSync(workspace.file), workspace.withMember(path));
    return { folder, edited: workspace.file };
  }
  return undefined;
}
