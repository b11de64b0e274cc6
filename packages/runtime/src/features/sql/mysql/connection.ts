import { readFileSync } from 'node:fs';
import mysql from 'mysql2';
import { readingOptions } from './values.js';

const tlsParameter = /(?<=[?&])(ssl[-_]?mode|ssl[-_]?ca|sslaccept)=([^&]*)&?/gi;

/** The URLs whose servers have said that they have no TLS. */
const withoutTls = new Set<string>();

/** mysql2's options for a URL, in which `ssl-mode` and `ssl-ca` are as for the `mysql` command. */
export function optionsOf(url: string): mysql.ConnectionOptions {
  const found = [...url.matchAll(tlsParameter)];
  const given = new Map(found.map(([, name = '', value = '']) => [name.replace(/[-_]/, '').toLowerCase(), value]));
  const file = given.get('sslca');
  const ca = file && readFileSync(decodeURIComponent(file), 'utf8');
  // `sslaccept` is Prisma's spelling.
  const accept = given.get('sslaccept');
  const implied = accept ? (accept === 'strict' ? 'verify_identity' : 'required') : ca ? 'verify_ca' : 'preferred';
  // mysql2's own `ssl` parameter may ask for more, and a local socket needs none.
  const triesTls = !withoutTls.has(url) && !/[?&](ssl|socketPath)=/.test(url);
  const modes: Record<string, mysql.SslOptions | undefined> = {
    disabled: undefined,
    preferred: triesTls ? { rejectUnauthorized: false } : undefined,
    required: { rejectUnauthorized: false },
    verify_ca: { ca },
    verify_identity: { ca, verifyIdentity: true },
  };
  const mode = given.get('sslmode')?.toLowerCase() ?? implied;
  if (!Object.hasOwn(modes, mode)) throw new Error(`\`ssl-mode\` must be one of: ${Object.keys(modes).join(', ')}.`);
  return {
    uri: url.replace(tlsParameter, ''),
    ...(modes[mode] && { ssl: modes[mode] }),
    ...readingOptions,
    flags: ['-LOCAL_FILES', '-MULTI_STATEMENTS'],
    // The server's limit of 16,382 is shared by all of its clients.
    maxPreparedStatements: 100,
  };
}

/** mysql2 has no `PREFERRED`, so `open` runs again, without TLS, if the server has none and the URL allows that. */
export async function openPreferringTls<Opened>(
  url: string,
  open: (isPlain: boolean) => Promise<Opened>,
): Promise<Opened> {
  const isPlain = withoutTls.has(url);
  try {
    return await open(isPlain);
  } catch (error) {
    if (isPlain || (error as mysql.QueryError).code !== 'HANDSHAKE_NO_SSL_SUPPORT') {
      // The server may have begun to demand TLS.
      withoutTls.delete(url);
      throw error;
    }
    withoutTls.add(url);
    return openPreferringTls(url, open);
  }
}

/** Runs a statement that has no parameters. */
export function run(connection: mysql.Connection, text: string): Promise<mysql.ResultSetHeader> {
  return new Promise((resolve, reject) => {
    connection.query<mysql.ResultSetHeader>(text, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

/** Sets up a session that is new, or was reset. */
export async function configure(connection: mysql.Connection, { write }: { write: boolean }): Promise<void> {
  // By default `||` means OR, and `LIKE '%' || :name || '%'` would match every row.
  await run(connection, "SET NAMES utf8mb4, sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'PIPES_AS_CONCAT')");
  // A read-only transaction is not enough: `CREATE TABLE` ends it, and then runs.
  if (!write) await run(connection, 'SET SESSION TRANSACTION READ ONLY');
}

/** Ends a connection on the server, which would otherwise finish its query first. */
export function kill(url: string, threadId: number): void {
  const killer = mysql.createConnection(optionsOf(url)).on('error', () => {});
  killer.query(`KILL CONNECTION ${threadId}`, () => killer.end(() => {}));
}
