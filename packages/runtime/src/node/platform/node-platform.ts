import { inspect } from 'node:util';
import type { HttpClientFactory } from '../../core/http-client.js';
import { type Platform, webPlatform } from '../../core/platform.js';
import { setWatchdog } from '../../core/schema/watchdog.js';
import { vmWatchdog } from './watchdog.js';

/** Past this backlog lines are dropped, so that a host that never reads stderr cannot fill the memory. */
const mostUnreadBytes = 8 * 2 ** 20;

/** Node, and the runtimes that offer its API. */
export function nodePlatform(
  { root, variables }: Pick<Platform, 'root' | 'variables'>,
  createHttpClient?: HttpClientFactory,
): Platform {
  setWatchdog(vmWatchdog);
  let guarding: Promise<void> | undefined;
  return {
    ...webPlatform(variables),
    root,
    ...createHttpClient?.(variables),
    writeLog(line) {
      if (process.stderr.writableLength <= mostUnreadBytes) process.stderr.write(`${line}\n`);
    },
    inspect: (value) => inspect(value, { depth: 3, maxStringLength: null, breakLength: Number.POSITIVE_INFINITY }),
    stores: { tickets: async (app) => (await import('./tickets.js')).fileTickets(app) },
    beforeProjectCode() {
      // The two are one stream while stdout carries the protocol.
      if (!Object.is(process.stdout, process.stderr)) return undefined;
      guarding ??= import('../process/descriptors.js').then(({ reserveDescriptors }) => reserveDescriptors());
      return guarding;
    },
  };
}
