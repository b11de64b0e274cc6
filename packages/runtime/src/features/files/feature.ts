import { hasRole } from '../../core/access.js';
import type { App, Feature } from '../../core/app.js';
import type { Call, FileDelivery } from '../../core/call.js';
import type { ActionContext, StoredFile } from '../../core/context.js';
import { type DocumentNode, textIn } from '../../core/document.js';
import { browserSignInOf, downloadPath, downloadRoutes } from './download.js';
import { FileLibrary, type FileLimits } from './library.js';
import { mimeTypeOf, safeName } from './names.js';
import type { FileRecord } from './stores/store.js';

export interface FileSettings extends Partial<FileLimits> {
  /** With `signed`, the link alone opens a file. */
  links?: 'signed' | 'credentials';
}

const defaults: FileLimits = { ttlMs: 24 * 3_600_000, bytes: 2 ** 30, count: 1000 };
const sweepEveryMs = 60_000;

export function libraryOf(app: App, limits: FileLimits = defaults): FileLibrary {
  return app.shared(FileLibrary, () => new FileLibrary(app, limits));
}

/** How the call's files reach its client. Stored work has no request, so its journal keeps this. */
export function deliveryOf(app: App, { request, journal }: Call): FileDelivery {
  if (!request) return journal.delivery ?? { isLocal: false };
  const { transport, address } = request.connection;
  const sent = request.mcp.http?.req;
  if (transport === 'stdio') return { isLocal: true };
  const url = sent && new URL(sent.url);
  if (url && sent.headers.get('x-forwarded-proto') === 'https') url.protocol = 'https:';
  // A proxy may have put the replica's own address in the request.
  const origin = browserSignInOf(app)?.origin ?? url?.origin;
  return { isLocal: false, base: app.settings.MCP_PUBLIC_URL?.replace(/\/$/, '') || origin, address };
}

export async function describeFile(app: App, record: FileRecord, { isLocal, base }: FileDelivery): Promise<StoredFile> {
  const { id, name, mimeType, size, expiresAt } = record;
  return {
    uri: `files:///${id}/${encodeURIComponent(name)}`,
    name,
    mimeType,
    size: size ?? 0,
    expires: new Date(expiresAt).toISOString(),
    ...(isLocal && { path: (await libraryOf(app).store(true)).pathOf?.(record) }),
    ...(base && { url: base + downloadPath(record) }),
  };
}

/** Where to get the whole file. */
export function whereIs({ name, path, url }: StoredFile): string | undefined {
  if (path) return `${name} is saved at ${path}`;
  return url && `Download ${name} from ${url}`;
}

/** Several hosts show their model no link, so its place is also said in text, unless the body says it. */
function nodesOf(file: StoredFile, said: string): DocumentNode[] {
  const { uri, name, mimeType, size, path, url } = file;
  const text = whereIs(file);
  const link: DocumentNode = { content: { type: 'resource_link', uri, name, mimeType, size, description: text } };
  return text && !said.includes(path ?? url ?? '') ? [{ content: { type: 'text', text } }, link] : [link];
}

/** Gives `ctx.file` its place to store files, and links each from its call's result. */
export function files({ links, ...limits }: FileSettings = {}): Feature {
  return (app) => {
    const library = libraryOf(app, { ...defaults, ...limits });
    let timer: NodeJS.Timeout | undefined;

    const file = async (
      ctx: ActionContext,
      ...[wanted, content, options]: Parameters<ActionContext['file']>
    ): Promise<StoredFile> => {
      const { call, caller } = ctx;
      const delivery = deliveryOf(app, call);
      const name = safeName(ctx.mask(wanted));
      const mimeType = options?.mimeType ?? ((content instanceof Blob && content.type) || mimeTypeOf(name));
      if (!/^[\w.+-]+\/[ -~]+$/.test(mimeType)) throw new TypeError(`${mimeType} is not a media type.`);
      // Someone with no credentials has nothing but the link to show.
      const isSigned = links === 'signed' || !caller;
      const quota = caller ? `caller ${caller.id}` : `address ${delivery.address ?? ''}`;
      // Over stdio a caller passes without the tool's roles, so the file must not ask for them.
      const roles = hasRole(caller, call.runnable.roles) ? call.runnable.roles : undefined;
      const described = {
        name,
        mimeType,
        owner: caller?.id ?? null,
        roles,
        isSigned,
        quota,
        isLocal: delivery.isLocal,
      };
      const stored = await describeFile(app, await library.save(described, content, ctx), delivery);
      call.journal.files = [...(call.journal.files ?? []), stored];
      return stored;
    };

    return {
      file,
      routes: downloadRoutes(app, library),
      admission(call, next) {
        if ('task' in call.runnable || 'handoff' in call.runnable) call.journal.delivery = deliveryOf(app, call);
        return next(call);
      },
      async attempt(call, next) {
        const outcome = await next(call);
        const made = call.journal.files;
        if (!made || outcome.type !== 'document') return outcome;
        const { document } = outcome;
        const added = made.flatMap((each) => nodesOf(each, document.isJson ? '' : textIn(document)));
        return { ...outcome, document: { ...document, nodes: [...document.nodes, ...added] } };
      },
      start(transport) {
        const sweep = (): Promise<void> => library.sweep(transport === 'stdio');
        timer = setInterval(sweep, Math.min(limits.ttlMs ?? sweepEveryMs, sweepEveryMs)).unref();
        // A host may start the server for less than a minute at a time.
        if (transport === 'stdio') setTimeout(sweep, 1000).unref();
      },
      async close() {
        clearInterval(timer);
        await library.close();
      },
    };
  };
}
