import { resolve } from 'node:path';
import { optionalChild, type Sourced } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { textAt } from '../host/host.js';
import type { JsonSchema } from '../model/schema.js';
import { type FilesModel, handlersOf, type ServerModel } from '../model/server.js';
import { sqlActionsOf } from '../model/sql.js';
import type { Project } from '../read/project.js';
import { checkDuration, durationShape } from './duration.js';
import { checkLimits, countShape, sizeShape } from './limits.js';
import { mappingShape } from './shared/shape-parts.js';

export interface FilesSettings {
  links?: FilesModel['links'];
  ttl?: unknown;
  bytes?: number | string;
  count?: number;
}

export const filesShape: JsonSchema = mappingShape('The files that `export` and `ctx.file` make.', {
  links: {
    enum: ['credentials', 'signed'],
    description: "Whether a download needs the caller's credentials (the default), or only its link.",
  },
  ttl: { ...durationShape, description: 'How long a file is kept. Default: `24h`.' },
  bytes: sizeShape("One caller's files together. Default: `1GB`."),
  count: countShape('Files that one caller may keep. Default: 1000.'),
});

export function checkFiles(written: Sourced<FilesSettings>, report: Report): FilesModel {
  const { links, ttl: _, ...sizes } = written.value;
  const ttl = optionalChild(written, 'ttl');
  return {
    links,
    ttlMs: ttl && checkDuration(ttl, report),
    ...checkLimits({ value: sizes, place: written.place }, report),
  };
}

/** `ctx.file`, or `file` taken from a function's second parameter. */
const usesFile = /\b(?:ctx|context)\.file\b|,\s*\{[^{}]*\bfile\b[^{}]*\}(?::[^()]*)?\s*\)\s*(?:=>|\{|:)/;

/** Whether a server whose `server.md` has no `files` needs them all the same. Where this misses a use, the call says so. */
export function makesFiles(model: ServerModel, project: Project): boolean {
  const mentionsFile = (path: string): boolean =>
    project.exists(path) && usesFile.test(textAt(project.host, resolve(project.root, path)) ?? '');
  return sqlActionsOf(model).some((action) => action.export) || handlersOf(model).some(mentionsFile);
}
