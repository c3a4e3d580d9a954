import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMigrations } from 'bullmq';
import pg from 'pg';
import { packageRoot } from '../package.ts';
import { SetupError } from '../setup-error.ts';
import { OLDEST_POSTGRES } from './binaries.ts';
import { SCHEMA } from './database.ts';

export const JOBS_SCHEMA = 'nightdesk_jobs';

const FOLDER = join(packageRoot, 'db/migrations');

async function checkServer(client: pg.Client): Promise<void> {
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

async function applyPending(client: pg.Client): Promise<string[]> {
  await client.query(`
    begin;
    select pg_advisory_xact_lock(hashtext('nightdesk migrations'));
    create schema if not exists ${SCHEMA};
    set local search_path = ${SCHEMA};
    create table if not exists migrations (name text primary key, applied_at timestamptz not null default now())`);
  const known = readdirSync(FOLDER).sort();
  const applied: string[] = (await client.query('select name from migrations')).rows.map((row) => row.name);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new SetupError(`A newer Nightdesk has used this database (it has ${unknown}). Upgrade this one.`);
  }
  const pending = known.filter((name) => !applied.includes(name));
  for (const name of pending) {
    await client.query(readFileSync(join(FOLDER, name), 'utf8'));
    await client.query('insert into migrations (name) values ($1)', [name]);
  }
  await client.query('commit');
  return pending;
}

/** Brings the database up to date, all or nothing, and returns what it applied. Safe to run twice at once. */
export async function migrate(url: string): Promise<string[]> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(`Cannot reach Postgres (${error.message || error.code}). Check DATABASE_URL.`);
  });
  try {
    await checkServer(client);
    const applied = await applyPending(client);
    await runMigrations(client, JOBS_SCHEMA);
    return applied;
  } finally {
    await client.end();
  }
}
