import type { App } from '../../core/app.js';
import { fromBase64, sha256, toHex } from '../../core/bytes.js';
import type { ActionContext, FileContent } from '../../core/context.js';
import { ToolError } from '../../core/errors.js';
import { type OnFirstUse, onFirstUse } from '../../core/on-first-use.js';
import { maskerOf } from '../../core/secrets/call-secrets.js';
import { faultOf, logFault, StateError } from '../../core/state/state-error.js';
import { databaseUrl } from '../../node/state/database-url.js';
import { type FileRecord, type FileStore, holderLength, idPattern } from './stores/store.js';

export interface FileLimits {
  ttlMs: number;
  /** Of one caller's files together. */
  bytes: number;
  count: number;
}

export type NewFile = Pick<FileRecord, 'name' | 'mimeType' | 'owner' | 'roles' | 'isSigned'> & {
  /** Whose quota it counts against. */
  quota: string;
  /** Its caller is on this machine. */
  isLocal: boolean;
};

/** What one holder has stored and is writing, shared by the writes that run at once in this process. */
interface Tally {
  usage: Promise<{ count: number; bytes: number }>;
  writers: number;
}

const encoder = new TextEncoder();

/** Each part is in `buffer`, and valid until the next is asked for. New buffers would pile up between collections. */
function* encoded(text: string, buffer: Uint8Array): Generator<Uint8Array> {
  for (let rest = text; rest !== ''; ) {
    const { read, written } = encoder.encodeInto(rest, buffer);
    yield buffer.subarray(0, written);
    rest = rest.slice(read);
  }
}

async function* bytesOf(content: FileContent, ctx: ActionContext): AsyncGenerator<Uint8Array> {
  const masker = maskerOf(ctx.app, ctx.call);
  const buffer = new Uint8Array(2 ** 16);
  const whole = typeof content === 'string' || content instanceof Uint8Array;
  const parts = whole ? [content] : content instanceof Blob ? content.stream() : content;
  for await (const part of parts as AsyncIterable<unknown>) {
    ctx.signal.throwIfAborted();
    if (typeof part === 'string') yield* encoded(masker.redact(part), buffer);
    else if (part instanceof Uint8Array) yield part;
    else throw new TypeError('A file is made of strings or bytes.');
  }
  ctx.signal.throwIfAborted();
}

/** The files of one server, within each caller's limits. */
export class FileLibrary {
  readonly #app: App;
  readonly #limits: FileLimits;
  readonly #disk: OnFirstUse<FileStore>;
  /** Set where replicas share a database. */
  readonly #shared: OnFirstUse<FileStore> | undefined;
  readonly #tallies = new Map<string, Tally>();

  constructor(app: App, limits: FileLimits) {
    this.#app = app;
    this.#limits = limits;
    this.#disk = onFirstUse(async () => (await import('./stores/disk.js')).diskStore(app));
    const openShared = async (): Promise<FileStore> => (await import('./stores/postgres.js')).postgresStore(app);
    this.#shared = databaseUrl(app) ? onFirstUse(openShared) : undefined;
  }

  /** A caller on this machine gets a path, so their files are on its disk. */
  store(isLocal: boolean): Promise<FileStore> {
    return ((!isLocal && this.#shared) || this.#disk).get();
  }

  /** A complete file that has not expired. */
  async find(id: string, isLocal: boolean): Promise<FileRecord | undefined> {
    const record = idPattern.test(id) ? await (await this.store(isLocal)).find(id) : undefined;
    return record && record.size !== null && record.expiresAt > this.#app.platform.clock.now() ? record : undefined;
  }

  async save(file: NewFile, content: FileContent, ctx: ActionContext): Promise<FileRecord> {
    try {
      return await this.#save(file, content, ctx);
    } catch (error) {
      const isDiskFull = error instanceof Error && faultOf(error) === 'full';
      const fault = isDiskFull ? new StateError('full', 'files', error) : error;
      if (!(fault instanceof StateError)) throw error;
      logFault(ctx.log, fault);
      throw new ToolError(`The file could not be saved. ${fault.message}`);
    }
  }

  async #save(
    { quota, isLocal, ...described }: NewFile,
    content: FileContent,
    ctx: ActionContext,
  ): Promise<FileRecord> {
    const { ttlMs, bytes, count } = this.#limits;
    const { clock } = this.#app.platform;
    const store = await this.store(isLocal);
    const holder = toHex(fromBase64(await sha256(quota))).slice(0, holderLength);
    const id = holder + toHex(crypto.getRandomValues(new Uint8Array(16)));
    const tally = this.#tallies.get(holder) ?? {
      usage: store.sweep(clock.now(), holder).then(() => store.usage(holder)),
      writers: 0,
    };
    this.#tallies.set(holder, tally);
    tally.writers++;
    try {
      const usage = await tally.usage;
      let size = 0;
      const refuseExcess = (now: typeof usage): void => {
        if (now.count <= count && now.bytes <= bytes) return;
        const advice = 'Ask for less, or wait until earlier files expire.';
        const limit = now.count > count ? `${count} files` : `${bytes} bytes of files`;
        throw new ToolError(`A caller may keep ${limit}, and this file would exceed that.`, {
          reason: 'limited',
          advice,
        });
      };
      async function* counted(): AsyncGenerator<Uint8Array> {
        for await (const part of bytesOf(content, ctx)) {
          size += part.length;
          usage.bytes += part.length;
          refuseExcess(usage);
          yield part;
        }
      }
      usage.count++;
      try {
        refuseExcess(usage);
        // If this process dies, the unfinished file is swept once its call must have ended.
        await store.create(
          { ...described, id, size: null, expiresAt: Math.ceil(clock.now() + ctx.remainingMs) },
          counted(),
        );
        // Other replicas may have written meanwhile.
        refuseExcess(await store.usage(holder));
        const record = { ...described, id, size, expiresAt: clock.now() + ttlMs };
        await store.update(record);
        return record;
      } catch (error) {
        usage.count--;
        usage.bytes -= size;
        await store.remove(id).catch((cause: unknown) => logFault(ctx.log, cause));
        throw error;
      }
    } finally {
      if (--tally.writers === 0) this.#tallies.delete(holder);
    }
  }

  async sweep(isLocal: boolean): Promise<void> {
    try {
      await (await this.store(isLocal)).sweep(this.#app.platform.clock.now());
    } catch (error) {
      logFault(this.#app.log, error);
    }
  }

  async close(): Promise<void> {
    await (await this.#shared?.ifOpen())?.close?.();
  }
}
