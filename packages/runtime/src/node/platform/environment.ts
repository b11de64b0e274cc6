import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withheldNames } from '../../core/app/open-app.js';
import type { ServerDefinition } from '../../core/app.js';
import type { Platform } from '../../core/platform.js';
import { parseEnvFile } from './env-file.js';
import { nodePlatform } from './node-platform.js';

/** What was taken out of `process.env`, for a second app in the same process. */
const taken: Record<string, string> = {};

/** Finds the project's folder and reads its `.env`, over which a variable that is already set wins. Changes nothing. */
export function readPlatform(definition: ServerDefinition, here: string): Platform {
  const root = projectFolder(definition, dirname(fileURLToPath(here)));
  const variables = { ...process.env };
  for (const [name, value] of Object.entries({ ...readEnvFile(join(root, '.env')), ...taken })) {
    variables[name] ||= value;
  }
  return nodePlatform({ root, variables }, definition.createHttpClient);
}

/** For a process that is the server's own: `process.env` gets the variables of `.env`, and loses the withheld ones. */
export function loadPlatform(definition: ServerDefinition, here: string): Platform {
  const platform = readPlatform(definition, here);
  for (const [name, value] of Object.entries(platform.variables)) process.env[name] ||= value;
  for (const name of withheldNames(definition)) {
    const value = platform.variables[name];
    if (value) taken[name] = value;
    delete process.env[name];
  }
  return platform;
}

/** A copied `dist/` stands alone: its new parent, and the `.env` there, may be a stranger's. */
function projectFolder({ info }: ServerDefinition, folder: string): string {
  if (process.env.MCP_PROJECT_DIR) return resolve(process.env.MCP_PROJECT_DIR);
  if (!['dist', 'generated'].includes(basename(folder))) return folder;
  const parent = dirname(folder);
  const lock = join(parent, 'generated', 'lock.json');
  // A search, not a parse: it is quicker, and a merge conflict elsewhere in the file does no harm.
  const ours = existsSync(lock) && readFileSync(lock, 'utf8').includes(`"server": ${JSON.stringify(info.name)}`);
  return ours ? parent : folder;
}

function readEnvFile(path: string): NodeJS.Dict<string> {
  if (!existsSync(path)) return {};
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes('\0')) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return parseEnvFile(text);
}
