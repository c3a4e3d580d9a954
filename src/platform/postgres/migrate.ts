import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMigrations } from 'bullmq';
import type pg from 'pg';
import { packageRoot } from '../package.ts';
import { SetupError } from '../setup-error.ts';
import { OLDEST_POSTGRES } from './binaries.ts';
import { SCHEMA } from './database.ts';
import { STATEMENT_MS, WatchedClient } from './watched-client.ts';

export const JOBS_SCHEMA = 'nightdesk_jobs';

export const MIGRATION_LOCK = `hashtext('nightdesk migrations')`;

const FOLDER = join(packageRoot, 'db/migrations');

async function checkServer(client: pg.Client): Promise<void> {
  await client.query(`set statement_timeout = ${STATEMENT_MS.maintenance}`);
  const { rows } = await client.query(
    `select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding`,
  );
  const { major, encoding } = rows[0];
  if (major < OLDEST_POSTGRES) {
    throw new SetupError(
      `Nightdesk needs Postgres ${OLDEST_POSTGRES} or newer, and DATABASE_URL is version ${major}.`,
    );
  }
  if (encoding !== 'UTF8') {
    throw new SetupError(`The database's encoding is ${encoding}. Create it with ENCODING 'UTF8'.`);
  }
}

/** Applies what is pending, or only up to a given point, in the transaction that is open. */
export async function applyMigrations(client: pg.Client, only?: string[]): Promise<string[]> {
  await client.query(`
    select pg_advisory_xact_lock(${MIGRATION_LOCK});
    create schema if not exists ${SCHEMA};
    set local search_path = ${SCHEMA};
    create table if not exists migrations (name text primary key, applied_at timestamptz not null default now())`);
  const known = readdirSync(FOLDER).sort();
  const applied: string[] = (await client.query('select name from migrations')).rows.map((row) => row.name);
  const unknown = (only ?? applied).find((name) => !known.includes(name));
  if (unknown) {
    throw new SetupError(`A newer Nightdesk has used this database (it has ${unknown}). Upgrade this one.`);
  }
  const pending = known.filter((name) => !applied.includes(name) && (only?.includes(name) ?? true));
  for (const name of pending) {
    await client.query(readFileSync(join(FOLDER, name), 'utf8'));
    await client.query('insert into migrations (name) values ($1)', [name]);
  }
  return pending;
}

/** A connection of its own, to a Postgres that Nightdesk can use. Take it with `await using`, which closes it. */
export async function connect(url: string): Promise<pg.Client & AsyncDisposable> {
  const client = new WatchedClient({ connectionString: url, statementMs: STATEMENT_MS.maintenance });
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(`Cannot reach Postgres (${error.message || error.code}). Check DATABASE_URL.`);
  });
  await checkServer(client).catch((error) => client.end().then(() => Promise.reject(error)));
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.end() });
}

/** Brings the database up to date, all or nothing, and returns what it applied. Safe to run twice at once. */
export async function migrate(url: string): Promise<string[]> {
  await using client = await connect(url);
  await client.query('begin');
  const applied = await applyMigrations(client);
  await client.query('commit');
  await runMigrations(client, JOBS_SCHEMA);
  return applied;
}
