import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import pg from 'pg';
import { createLog } from '../src/platform/log.ts';
import { packageRoot } from '../src/platform/package.ts';
import { Database } from '../src/platform/postgres/database.ts';
import { migrate } from '../src/platform/postgres/migrate.ts';
import { present } from './present.ts';
import { seed } from './seed.ts';

export type Cluster = { url: string };
export type Seeded = Awaited<ReturnType<typeof seededDatabase>>;
export type Server = Awaited<ReturnType<typeof startServer>>;
export type Env = Record<string, string>;

export async function execute(url: string, statement: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement, values).finally(() => client.end());
}

export async function newDatabase(cluster: Cluster, name: string, template = 'template0') {
  await execute(cluster.url, `create database ${name} template ${template} strategy file_copy`);
  return cluster.url.replace('/postgres?', `/${name}?`);
}

/** A new database of `size` tasks, with its owner's key. */
export async function seededDatabase(cluster: Cluster, name: string, size: number) {
  const databaseUrl = await newDatabase(cluster, name);
  await migrate(databaseUrl);
  const database = new Database(databaseUrl, 1, createLog('warn'));
  const key = await seed(database, size).finally(() => database.close());
  // What the sweeper and autovacuum would do in the minute after, so that they do not do it under the clock.
  await execute(databaseUrl, 'set search_path = nightdesk; select place_events(1)');
  await execute(databaseUrl, 'vacuum analyze');
  return { name, size, databaseUrl, key };
}

/** `nightdesk start` on such a database, in a process of its own, workers and all. `entry` is the file that Node runs. */
export async function startServer(entry: string, database: Seeded, home: string, env: Env = {}) {
  const child = spawn(process.execPath, [...process.execArgv, join(packageRoot, entry), 'start'], {
    env: {
      PATH: process.env.PATH,
      NIGHTDESK_HOME: join(home, database.name),
      DATABASE_URL: database.databaseUrl,
      PORT: '0',
      LOG_LEVEL: 'warn',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [banner] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  if (child.exitCode !== null) throw new Error('The server did not start.');
  return {
    ...database,
    pid: present(child.pid, 'server process'),
    url: present(/running at (\S+)/.exec(banner)?.[1], 'address'),
    signInLink: present(/http\S+sign-in\S+/.exec(banner)?.[0], 'sign-in link'),
    stop: () => child.exitCode === null && child.kill() && once(child, 'exit'),
  };
}
