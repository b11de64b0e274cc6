// What the tests' support modules take from Vitest, whose own hooks and timers work only in its runner.
import { setTimeout as sleep } from 'node:timers/promises';

export { expect } from 'vitest';
export { afterScenario as afterAll } from './clean-up.mjs';

export const vi = {
  async waitFor(check, { timeout, interval }) {
    for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(interval)) {
      try {
        return await check();
      } catch {}
    }
    return check();
  },
};
