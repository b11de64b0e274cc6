// New, empty databases: a SQLite file, and servers on loopback from the system's packages.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { freePort } from './clients.mjs';
import { scratchFolder } from './install.mjs';

async function started(folder, child, signal, connect) {
  const exited = once(child, 'exit');
  const kill = () => child.kill(signal);
  process.on('exit', kill);
  for (let tries = 0; ; tries++) {
    const client = await connect().catch((error) => (tries < 300 ? sleep(100) : Promise.reject(error)));
    if (!client) continue;
    return {
      pid: child.pid,
      run: (text) => client.query(text),
      async stop() {
        await client.end();
        kill();
        await exited;
        rmSync(folder, { recursive: true, force: true });
      },
    };
  }
}

export function startSqlite() {
  const url = join(mkdtempSync(join(scratchFolder(), 'sqlite-')), 'shop.db');
  const database = new Database(url);
  return { url, run: (text) => database.exec(text), stop: () => database.close() };
}

export async function startPostgres() {
  // Debian keeps the server's programs off the PATH, and PostgreSQL refuses to run as root.
  const debian = '/usr/lib/postgresql';
  const bin = existsSync(debian) ? join(debian, readdirSync(debian).sort((a, b) => b - a)[0], 'bin') : '';
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const folder = mkdtempSync(join(tmpdir(), 'inkwire-bench-postgres-'));
  const options = { cwd: folder, stdio: 'ignore', ...(process.getuid() === 0 && { uid: id('-u'), gid: id('-g') }) };
  if (options.uid) chownSync(folder, options.uid, options.gid);
  execFileSync(join(bin, 'initdb'), ['-D', 'data', '-U', 'bench', '-A', 'trust', '-E', 'UTF8', '--no-sync'], options);
  const port = await freePort();
  const child = spawn(join(bin, 'postgres'), ['-D', 'data', '-p', port, '-k', folder, '-h', '127.0.0.1'], options);
  const url = `postgres://bench:bench@127.0.0.1:${port}/postgres`;
  const connect = async () => {
    const client = new pg.Client(url);
    await client.connect();
    return client;
  };
  return { url, ...(await started(folder, child, 'SIGQUIT', connect)) };
}

export async function startMariadb() {
  const folder = mkdtempSync(join(tmpdir(), 'inkwire-bench-mariadb-'));
  const options = { stdio: 'ignore', env: { PATH: `${process.env.PATH}:/usr/sbin` } };
  const common = ['--no-defaults', `--datadir=${folder}`, `--user=${userInfo().username}`];
  execFileSync(
    'mariadb-install-db',
    [...common, '--auth-root-authentication-method=normal', '--skip-test-db'],
    options,
  );
  const port = await freePort();
  const address = [`--port=${port}`, '--bind-address=127.0.0.1', `--socket=${join(folder, 'socket')}`];
  const connect = () => mysql.createConnection({ host: '127.0.0.1', port, user: 'root', multipleStatements: true });
  const server = await started(folder, spawn('mariadbd', [...common, ...address], options), 'SIGKILL', connect);
  await server.run("CREATE DATABASE shop; GRANT ALL ON shop.* TO bench@localhost IDENTIFIED BY 'bench'; USE shop");
  return { url: `mysql://bench:bench@127.0.0.1:${port}/shop`, ...server };
}
