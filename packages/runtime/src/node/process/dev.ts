// What a built server does differently as a child of `inkwire dev`, which replaces it after each edit. It tells
// `dev` when it answers, and on any message from `dev` it finishes the tasks that are under way, and ends.
import type { RunningApp } from '../../core/app/open-app.js';
import type { App, Feature } from '../../core/app.js';

/** Over HTTP, `dev` is told the port. It is behind the one that clients use, so it is not logged. */
export function isUnderDev({ settings }: App): boolean {
  return Boolean(settings.INKWIRE_DEV && process.send);
}

export function reportReady(addresses: { url?: string; audience?: string } = {}): void {
  process.send?.(addresses);
}

function stop(): void {
  if (!process.emit('SIGTERM', 'SIGTERM')) process.exit();
}

export const underDev: Feature = (app) => {
  delete process.env.INKWIRE_DEV;
  process.on('disconnect', stop).on('message', () => (app as RunningApp).drain().then(stop));
  // A client learns of capabilities only once, and any list may gain its first entry later.
  const changing = { listChanged: true };
  const capabilities = { tools: changing, prompts: changing, resources: changing };
  return {
    options: () => ({ capabilities }),
    // Again, over what the other features have declared since.
    install: ({ server }) => server.registerCapabilities(capabilities),
    start: () => (process.argv.includes('--http') ? undefined : reportReady()),
  };
};
