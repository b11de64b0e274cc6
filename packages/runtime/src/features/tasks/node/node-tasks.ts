import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { App, Feature } from '../../../core/app.js';
import type { HandedIn, TasksSdk } from '../../../core/sdk.js';
import { stateFolder, unnamed } from '../../../node/platform/state-folder.js';
import { databaseUrl } from '../../../node/state/database-url.js';
import { type TaskStorage, taskFeature } from '../feature.js';
import { runWorker } from './worker.js';

const stateKey = {
  name: 'MCP_STATE_KEY',
  when: 'with MCP_DATABASE_URL',
  description: "Encrypts callers' headers in tasks. Give every process the same one.",
};

/** Tasks in the state folder or in PostgreSQL, and the `worker` command. */
export function tasks(extension: HandedIn<TasksSdk>): Feature {
  return (app) => {
    const { openAsWorker, ...hooks } = taskFeature(app, extension, storageOf(app));
    return {
      ...hooks,
      variables: app.definition.callerHeaders?.length ? [stateKey] : [],
      commands: { worker: (args) => runWorker(app, args, openAsWorker) },
    };
  };
}

function storageOf(app: App): TaskStorage {
  const path = (): string => join(stateFolder(app), 'tasks.db');
  return {
    checkSettings: () => checkSettings(app),
    mayHaveTasks: () => databaseUrl(app) !== undefined || existsSync(path()),
    async open() {
      if (databaseUrl(app)) return { store: await (await import('./postgres-store.js')).openPostgresStore(app) };
      // Whoever names a folder or a database says which processes belong together.
      const install = app.settings.MCP_STATE_DIR ? undefined : (await import('./install.js')).installOf(app);
      return { install, store: await (await import('./file-store.js')).openFileStore(path(), app.platform.clock) };
    },
  };
}

function checkSettings(app: App): void {
  if (!databaseUrl(app)) return;
  if (app.definition.info.name === unnamed) {
    throw new Error('Give this server a `name` in server.md: it keeps its tasks apart from others in the database.');
  }
  if (app.definition.callerHeaders?.length && !app.settings.MCP_STATE_KEY) {
    throw new Error("Set MCP_STATE_KEY, the same for all replicas and workers: it encrypts callers' headers in tasks.");
  }
}
