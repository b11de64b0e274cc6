import { HttpProxy } from '../dev/http-proxy.js';
import { checkInspectorRuns, openInspector } from '../dev/inspector.js';
import { StdioProxy } from '../dev/stdio-proxy.js';
import { Supervisor } from '../dev/supervisor.js';
import { stopSignal, watchProject } from '../files/watch.js';
import { defineCommand, parsePort, UsageError } from '../ui/command.js';

/** A client refuses to sign in at any URL but the audience, even at `127.0.0.1` for `localhost`. */
function announceAudience(supervisor: Supervisor, url: string): void {
  let announced = url;
  supervisor.on('current', ({ audience = url }) => {
    if (audience !== announced && audience !== url) {
      console.error(`To sign in, clients must use ${audience}, which is \`auth.audience\`.`);
    }
    announced = audience;
  });
}

export default defineCommand({
  flags: {
    http: { description: 'Serve http://127.0.0.1:<port>/mcp rather than stdio' },
    port: { value: 'n', description: 'The port for --http (default: $PORT or 3000)' },
    inspect: { description: 'Serve HTTP, and open the MCP Inspector on it (needs Node 22.23)' },
  },
  details: `Without a flag it speaks MCP on stdio, so a host can start it in place of the built server:
  inkwire -C /path/to/project dev

After a broken edit, the last good server keeps running. All messages go to stderr.`,
  async run({ root, json, flags }) {
    const http = flags.http === true || flags.inspect === true;

    if (flags.port && !http) throw new UsageError('`--port` needs `--http`.');
    const port = parsePort(flags.port ?? (flags.http ? process.env.PORT || '3000' : '0'));
    if (flags.inspect) checkInspectorRuns();

    const stop = stopSignal();
    const supervisor = new Supervisor(http);
    const httpProxy = http ? new HttpProxy(supervisor) : undefined;
    try {
      if (httpProxy) {
        const url = await httpProxy.listen(port);
        console.error(json ? JSON.stringify({ url }) : `Serving ${url}`);
        if (!json) announceAudience(supervisor, url);
        if (flags.inspect) openInspector(url, root, stop.signal);
      } else {
        if (process.stdin.isTTY) console.error('Serving stdio. To try the server by hand, add --http or --inspect.');
        void new StdioProxy(supervisor).serve().then(() => stop.abort());
      }
      const { reloader } = await import('../dev/reload.js');
      await watchProject(root, reloader(root, supervisor, json), stop.signal);
      return 0;
    } finally {
      stop.abort();
      httpProxy?.close();
      if (!http) process.stdin.destroy();
      await supervisor.close();
    }
  },
});
