import { suggest } from '@inkwire/compiler/diagnostics';
import { parseCaller } from '@inkwire/runtime/internal/core';
import { asFlag } from '../client/with-client.js';
import { reloader } from '../dev/reload.js';
import { Supervisor } from '../dev/supervisor.js';
import { stopSignal, watchProject } from '../files/watch.js';
import { previewMain } from '../preview/entry.js';
import { PreviewServer } from '../preview/server.js';
import { PreviewSession } from '../preview/session.js';
import { defineCommand, Failure, parsePort, UsageError } from '../ui/command.js';

function readCaller(json: string): object {
  try {
    return parseCaller(json);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export default defineCommand({
  args: ['[tool]'],
  flags: { port: { value: 'n', description: 'The port on 127.0.0.1 (default: any free one)' }, as: asFlag },
  details: `The page shows each view as a host does, fed by an example or by a real call, and reloads on save.
While an example with \`given\` or \`seed\` is shown, no action that changes anything is run.`,
  async run({ root, json, flags, args: [tool] }) {
    const port = parsePort(flags.port ?? '0');
    const caller = flags.as === undefined ? undefined : readCaller(flags.as);
    const stop = stopSignal();
    const supervisor = new Supervisor(false);
    const session = new PreviewSession(supervisor, caller);
    const server = new PreviewServer(session);
    let isAnnounced = false;
    try {
      const origin = await server.listen(port);
      const reload = reloader(root, supervisor, json, {
        main: previewMain,
        onBuilt: (built) => session.update(built),
      });
      const rebuild: typeof reload = async (settle) => {
        const paths = await reload(settle);
        if (isAnnounced) return paths;
        const { views, faults } = session.state;
        const names = views.map(({ name }) => name);
        if (!faults && names.length === 0) {
          throw new Failure('No tool has a view. Add one, such as `view: { table: output.rows }`.');
        }
        if (!faults && tool !== undefined && !names.includes(tool)) {
          throw new UsageError(`There is no tool \`${tool}\` with a view. ${suggest(tool, names)}`);
        }
        const url = `${origin}/${tool === undefined ? '' : `#${encodeURIComponent(tool)}`}`;
        console.log(json ? JSON.stringify({ url }) : `Previewing at ${url}`);
        isAnnounced = true;
        return paths;
      };
      await watchProject(root, rebuild, stop.signal);
      return 0;
    } finally {
      server.close();
      await supervisor.close();
    }
  },
});
