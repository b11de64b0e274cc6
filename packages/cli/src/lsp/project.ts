import { setImmediate } from 'node:timers/promises';
import { createCache, type Diagnostic, overlayHost } from '@inkwire/compiler';
import { analyze, type Workspace } from '@inkwire/compiler/editor';
import { checkHosts } from '@inkwire/compiler/hosts';
import { serialQueue } from '@inkwire/compiler/project';
import { InputWatcher } from '../files/watch.js';
import { savedFiles } from './saved-files.js';

/** A save or a checkout is many events in a row. */
const settleMs = 30;

export interface Editor {
  isTrusted: boolean;
  /** The texts of the open files, by absolute path. */
  texts(): Record<string, string>;
  publish(project: Project, diagnostics: Diagnostic[]): void;
  logError(error: unknown): void;
}

/** One project that has a document open. It does one thing at a time, since all share the compiler's cache. */
export class Project {
  readonly root: string;
  readonly #editor: Editor;
  readonly #cache = createCache();
  readonly #watcher: InputWatcher;
  #saved = savedFiles();
  #savedAt = Date.now();
  readonly #enqueue = serialQueue();
  #isCheckWaiting = false;
  #isClosed = false;
  #settling: NodeJS.Timeout | undefined;

  constructor(root: string, editor: Editor) {
    this.root = root;
    this.#editor = editor;
    this.#watcher = new InputWatcher(root, () => {
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.reread(), settleMs);
    });
  }

  /** Runs `work` on the texts as they are now. */
  ask<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    const workspace = this.#workspace();
    return this.#enqueue(() => work(workspace));
  }

  /** For a change on the disk. */
  reread(): void {
    [this.#saved, this.#savedAt] = [savedFiles(), Date.now()];
    this.check();
  }

  /** Publishes the diagnostics of the latest texts. Edits that come faster than checks share one. */
  check(): void {
    if (this.#isCheckWaiting) return;
    this.#isCheckWaiting = true;
    this.#enqueue(async () => {
      await setImmediate();
      this.#isCheckWaiting = false;
      if (this.#isClosed) return;
      const readAt = this.#savedAt;
      const { ok, diagnostics, model, inputs } = await analyze(this.#workspace());
      if (this.#isClosed) return;
      // After a further edit, the ranges would be those of another text.
      if (!this.#isCheckWaiting) this.#editor.publish(this, ok ? [...diagnostics, ...checkHosts(model)] : diagnostics);
      await setImmediate();
      if (!this.#isClosed) this.#watcher.add(inputs, readAt);
    }).catch(this.#editor.logError);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#settling);
    this.#watcher.close();
    this.#editor.publish(this, []);
  }

  #workspace(): Workspace {
    const host = overlayHost(this.#editor.texts(), this.#saved);
    return { root: this.root, host, cache: this.#cache, isTrusted: this.#editor.isTrusted };
  }
}
