import { hasRole } from '../../core/access.js';
import type { App, BrowserSignIn, HttpRoute } from '../../core/app.js';
import type { Caller } from '../../core/context.js';
import type { FileLibrary } from './library.js';
import { isText } from './names.js';
import type { FileRecord } from './stores/store.js';

type Person = Pick<Caller, 'id' | 'roles'>;

/** The file of a call that had no caller is for whoever knows its random id. */
export function belongsTo({ owner, roles }: FileRecord, person: Person | undefined): boolean {
  return owner === null || (owner === person?.id && hasRole(person, roles));
}

export function downloadPath({ id, name, isSigned }: FileRecord): string {
  return `/files/${isSigned ? 'signed/' : ''}${id}/${encodeURIComponent(name)}`;
}

function headersOf({ name, mimeType, size }: FileRecord): Record<string, string> {
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  );
  return {
    'content-type': isText(mimeType) && !mimeType.includes(';') ? `${mimeType}; charset=utf-8` : mimeType,
    'content-length': String(size),
    'content-disposition': `attachment; filename="${name.replace(/[^ -~]|%/g, '_')}"; filename*=UTF-8''${encoded}`,
    // A caller's text may be in the file, and must not run as a page of this server.
    'content-security-policy': 'sandbox',
    'x-content-type-options': 'nosniff',
    'cache-control': 'private, no-store',
  };
}

function toStream(content: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  const parts = content[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await parts.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await parts.return?.()),
  });
}

export function browserSignInOf({ hooks }: App): BrowserSignIn | undefined {
  return hooks.map((each) => each.browserSignIn?.()).find(Boolean);
}

/** A file opens with its owner's token, with a signed link alone, or in a browser in which its owner signs in. */
export function downloadRoutes(app: App, library: FileLibrary): HttpRoute[] {
  async function download(
    method: string,
    id: string,
    mayOpen: (record: FileRecord) => boolean,
  ): Promise<Response | undefined> {
    const record = await library.find(id, false);
    // To others, a file does not exist.
    if (!record || !mayOpen(record)) return undefined;
    const body = method === 'GET' ? toStream((await library.store(false)).read(record)) : null;
    return new Response(body, { headers: headersOf(record) });
  }
  const missing = (): Response => new Response('There is no such file. It may have expired.\n', { status: 404 });

  const routeOf = (method: string, isSigned: boolean): HttpRoute => ({
    method,
    path: `/files/${isSigned ? 'signed/' : ''}:id/:name`,
    public: isSigned,
    signInUrl({ id = '', name = '' }) {
      const signIn = browserSignInOf(app);
      return signIn && `${signIn.origin}/files/mine/${encodeURIComponent(id)}/${encodeURIComponent(name)}`;
    },
    handle: async (_request, { caller, params: { id = '' } }) =>
      (await download(method, id, (record) => (isSigned ? record.isSigned : belongsTo(record, caller)))) ?? missing(),
  });
  const inBrowser: HttpRoute = {
    method: 'GET',
    path: '/files/mine/:id/:name',
    public: true,
    handle: async (request, { params: { id = '' } }) =>
      browserSignInOf(app)?.serve(request, 'file', (visitor) =>
        download(request.method, id, (record) => belongsTo(record, visitor)),
      ) ?? missing(),
  };
  return [...['GET', 'HEAD'].flatMap((method) => [routeOf(method, false), routeOf(method, true)]), inBrowser];
}
