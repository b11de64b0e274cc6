import { join } from 'node:path';
import { packageRoot } from '@inkwire/compiler/project';
import { ServerProcess } from '../client/server-process.js';

/**
 * The process of one build. It stands by until `run`. Once retired, it ends when its calls and its tasks have.
 * `launcher/standby.ts` and then the runtime's `node/process/dev.ts` are the other end of its messages.
 */
export class DevServer extends ServerProcess {
  /** Over HTTP, where it listens. */
  url = '';
  /** Its `auth.audience`, if that is a URL. */
  audience: string | undefined;
  #holds = 0;
  #retired = false;

  constructor(script: string, http: boolean) {
    // Each build runs once, so its bytecode is not worth saving.
    const env = { ...process.env, INKWIRE_DEV: '1', NODE_DISABLE_COMPILE_CACHE: '1' };
    const args = [script, ...(http ? ['--http', '--port', '0'] : [])];
    super(join(packageRoot, 'dist/standby.cjs'), { args, ipc: true, env });
    void super.start();
  }

  /** Runs the script as it is now, and tells whether the server started. If not, it has printed why. */
  run(): Promise<boolean> {
    return new Promise((resolve) => {
      this.child.send('run', () => {});
      this.child.once('message', ({ url = '', audience }: { url?: string; audience?: string }) => {
        this.url = url;
        this.audience = audience;
        resolve(true);
      });
      void this.exited.then(() => resolve(false));
    });
  }

  /** It reads from the moment that it is made. */
  override async start(): Promise<void> {}

  get alive(): boolean {
    return this.child.stdout.readable && this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Keeps it running until the function that is returned has been called. */
  hold(): () => void {
    let held = true;
    this.#holds++;
    return () => {
      // A process that has gone is noticed through `exited`.
      if (held && --this.#holds === 0 && this.#retired) this.child.send('retire', () => {});
      held = false;
    };
  }

  retire(): void {
    this.#retired = true;
    this.hold()();
  }
}
