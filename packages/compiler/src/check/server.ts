import { unnamed as defaultName } from '@inkwire/runtime/internal/node';
import { child, keyPlace, optionalChild, type Sourced } from '../base/source.js';
import { isRecord } from '../base/values.js';
import type { ContentModel } from '../model/content.js';
import type { JsonSchema } from '../model/schema.js';
import type { ServerModel } from '../model/server.js';
import { type MountSettings, mountShape } from '../mount/shapes.js';
import { openapiShape } from '../openapi/shapes.js';
import type { Document } from '../read/document.js';
import { readDocument } from '../read/front-matter.js';
import type { Project } from '../read/project.js';
import { textAsWritten } from '../read/spans.js';
import { placeOfPath } from '../read/walk.js';
import { headerName } from './actions/http-values.js';
import { authShape, checkAuth } from './auth/auth.js';
import { checkConnections, connectionsShape, markHttpOnly } from './auth/connections.js';
import { checkDatabases, databasesShape } from './databases.js';
import { checkEnv, envShape } from './env.js';
import { checkFiles, type FilesSettings, filesShape } from './files.js';
import { checkLimits, limitsShape } from './limits.js';
import { checkMounts, type MountsSetting } from './mounts.js';
import { checkOwnerCode, type OwnerCodeSettings, ownerCodeShapes } from './owner-code.js';
import { warnOfIdleTag } from './plain-text.js';
import { fittingEntries } from './shape.js';
import type { CheckContext } from './shared/context.js';
import { flagShape, mappingShape, textShape } from './shared/shape-parts.js';

// Not a re-export, which would make the public API's declarations import the SDK's.
export const unnamed: string = defaultName;

type ServerSettings = OwnerCodeSettings & {
  name: string;
  version: string | number;
  title: string;
  description: string;
  callerHeaders: string[];
  ignoreArguments: string[];
  limits: Record<string, number | string>;
  catalog: 'search';
  structured: boolean;
  openapi: unknown;
  auth: unknown;
  connections: unknown;
  databases: unknown;
  mount: Record<string, MountSettings>;
  files: FilesSettings;
};

export const serverShape: JsonSchema = mappingShape("The server's settings. The body is its instructions.", {
  name: textShape('Names the server to hosts, and its folder of stored state.'),
  version: { type: ['string', 'number'], minLength: 1, description: 'The version that hosts are told.' },
  title: textShape('A name for people.'),
  description: { type: 'string', description: 'What the server is for.' },
  env: envShape,
  openapi: openapiShape,
  mount: mountShape,
  catalog: {
    enum: ['search'],
    description: "Lists three tools (search, describe, call) in place of an API's operations and mounted tools.",
  },
  databases: databasesShape,
  files: filesShape,
  auth: authShape,
  connections: connectionsShape,
  callerHeaders: {
    type: 'array',
    description:
      "The caller's HTTP headers that `http` actions see as `{{headers.name}}`, and handlers as `ctx.headers`.",
    items: textShape('The name of a header, such as `X-Tenant`.', headerName.source),
  },
  ignoreArguments: {
    type: 'array',
    description: 'Arguments that a client adds to every call. A tool that does not declare them drops them.',
    items: textShape('The name of an argument, such as `toolCallId`.'),
  },
  structured: flagShape("The default of each tool's `structured`."),
  ...ownerCodeShapes,
  limits: limitsShape,
});

/** `server.md`, checked. */
export interface CheckedServer {
  settings: Omit<ServerModel, 'tools' | keyof ContentModel>;
  /** What every other document is checked in. */
  context: CheckContext;
  /** The text of `server.md`, if there is one. */
  source: string | undefined;
  /** `openapi` is absent where it was refused. */
  api?: { openapi: Sourced | undefined };
  mount?: MountsSetting;
  catalog: boolean;
}

// The folder's name is no default: the same project must give the same output wherever it is checked out.
const defaults = { name: unnamed, version: '0.0.0' };
const manifests = ['package.json', '.claude-plugin/plugin.json'];
const spellings = ['server.md', 'server.MD', 'Server.md', 'SERVER.md', 'SERVER.MD'];

export function checkServer(base: Omit<CheckContext, 'env' | 'callerHeaders' | 'databases'>): CheckedServer {
  const { project, report } = base;
  const path = spellings.find((spelling) => project.exists(spelling));
  const file = path === undefined ? undefined : project.text(path);
  const read = file && readDocument(file, report);
  const document = read ?? blankDocument();

  const { frontMatter } = document;
  const fitting = fittingEntries<ServerSettings>(frontMatter, serverShape, report);
  const { title, description, catalog, middleware } = fitting.value;
  const env = checkEnv(child(frontMatter, 'env'), report);
  const callerHeaders = [...new Set(fitting.value.callerHeaders?.map((name) => name.toLowerCase()))];
  const known = { ...base, env, callerHeaders, structured: fitting.value.structured, middleware, databases: new Map() };
  const databases = checkDatabases(frontMatter.value.databases, optionalChild(fitting, 'databases'), known);
  const { connections: services } = frontMatter.value;
  const named = { ...known, databases, connections: isRecord(services) ? Object.keys(services) : undefined };
  const mount = optionalChild(fitting, 'mount');
  const context = { ...named, mounts: checkMounts(frontMatter.value.mount, mount, named) };
  warnOfIdleTag(document.body, 'server', context);
  const version = optionalChild(fitting, 'version');
  const files = optionalChild(fitting, 'files');
  const limits = optionalChild(fitting, 'limits');
  const writtenAuth = optionalChild(fitting, 'auth');
  const auth = writtenAuth && checkAuth(writtenAuth, context);
  const writtenConnections = optionalChild(fitting, 'connections');
  const connections = writtenConnections && checkConnections(writtenConnections, frontMatter.value.auth, context);
  const hasApi = 'openapi' in frontMatter.value;
  if (catalog && !hasApi && context.mounts.size === 0) {
    const remedy = 'Add `openapi: { file: ./openapi.yaml }`, or remove `catalog`.';
    report(
      'missing-key',
      keyPlace(fitting.place, 'catalog'),
      '`catalog` needs an API file or a `mount` to search.',
      remedy,
    );
  }
  const settings = {
    name: fitting.value.name ?? defaultOf('name', project),
    version: version ? textAsWritten(version) : defaultOf('version', project),
    title,
    description: description?.trim(),
    instructions: document.body.value.trim() || undefined,
    env: markHttpOnly(env, auth, connections),
    files: files && checkFiles(files, report),
    limits: limits ? checkLimits(limits, report) : {},
    ...checkOwnerCode(fitting, context, typeof auth === 'object' && auth.login !== undefined),
    auth,
    connections,
    mounts: mount && [...context.mounts.values()].filter((each) => each !== undefined),
    callerHeaders,
    ignoreArguments: fitting.value.ignoreArguments,
  };
  const api = hasApi ? { openapi: optionalChild(fitting, 'openapi') } : undefined;
  const server = { settings, context, source: file?.text, api, mount, catalog: catalog !== undefined };
  return path === undefined || read ? server : assumingAllDeclared(server);
}

/** While `server.md` cannot be read, the other documents are checked as if it declared every word in it. */
function assumingAllDeclared(server: CheckedServer): CheckedServer {
  const words = [...new Set(server.source?.match(/[\w-]+/g))];
  const env = Object.fromEntries(words.map((word) => [word, {}]));
  const context = {
    ...server.context,
    env,
    connections: words,
    mounts: new Map(words.map((word) => [word, undefined])),
    callerHeaders: words.map((word) => word.toLowerCase()),
  };
  return { ...server, context, api: { openapi: undefined } };
}

function blankDocument(): Document {
  const place = placeOfPath('server.md');
  return { file: place.file, frontMatter: { value: {}, place }, body: { value: '', place } };
}

function defaultOf(key: keyof typeof defaults, project: Project): string {
  for (const path of manifests) {
    const manifest = project.exists(path) ? project.data(path)?.value : undefined;
    const value = isRecord(manifest) ? manifest[key] : undefined;
    if (typeof value === 'string' && value !== '') return value.replace(/^@[^/]+\//, '');
  }
  return defaults[key];
}
