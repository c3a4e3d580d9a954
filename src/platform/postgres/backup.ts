// A backup of all that is in Nightdesk's schema, in gzip: a line of JSON that says what follows, then each table as
// COPY writes it. It is not pg_dump's, which must match the server's version and may not be on this machine.

import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import { SetupError } from '../setup-error.ts';
import { SCHEMA } from './database.ts';
import { connect, MIGRATION_LOCK } from './migrate.ts';

export const FORMAT_VERSION = 1;
/** The line that ends a table. COPY doubles the backslashes in its rows. */
export const END = '\\.';

export interface Head {
  nightdesk_backup: number;
  made_at: string;
  migrations: string[];
  tables: { name: string; columns: string[] }[];
  sequences: { name: string; last: string }[];
}

export const SETTINGS = `set local search_path = ${SCHEMA}; set local datestyle = 'ISO'; set local intervalstyle = 'iso_8601';
  set local extra_float_digits = 3`;

export const listOf = ({ name, columns }: Head['tables'][number]) =>
  `${pg.escapeIdentifier(name)} (${columns.map(pg.escapeIdentifier).join(', ')})`;

async function headOf(client: pg.Client): Promise<Head> {
  const { rows } = await client.query(`
    select ${FORMAT_VERSION} as nightdesk_backup, now() as made_at, array(select name from migrations order by name) as migrations,
      (select json_agg(json_build_object('name', c.relname, 'columns', array(
          select attname from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
          order by attnum)) order by c.relname)
        from pg_class c where c.relnamespace = '${SCHEMA}'::regnamespace and c.relkind = 'r') as tables,
      (select json_agg(json_build_object('name', sequencename, 'last', coalesce(last_value, 1)::text))
        from pg_sequences where schemaname = '${SCHEMA}') as sequences`);
  return rows[0];
}

export async function countWorkspaces(client: pg.Client): Promise<number> {
  const { rows } = await client.query(`select to_regclass('${SCHEMA}.workspaces') is not null as made`);
  return rows[0].made
    ? (await client.query(`select count(*)::integer from ${SCHEMA}.workspaces`)).rows[0].count
    : 0;
}

/** Writes the database as it is at one moment, while servers go on using it. Returns how many workspaces it has. */
export async function backUp(url: string, open: () => Writable): Promise<number> {
  await using client = await connect(url);
  // No migration may run meanwhile. The lock comes before the moment.
  await client.query(`select pg_advisory_lock_shared(${MIGRATION_LOCK})`);
  await client.query(`begin isolation level repeatable read read only; ${SETTINGS}`);
  const workspaces = await countWorkspaces(client);
  if (workspaces === 0)
    throw new SetupError('This database has no workspace to back up. Check NIGHTDESK_HOME and DATABASE_URL.');
  const head = await headOf(client);
  async function* contents() {
    yield `${JSON.stringify(head)}\n`;
    for (const table of head.tables) {
      yield* client.query(copyTo(`copy ${listOf(table)} to stdout`));
      yield `${END}\n`;
    }
  }
  await pipeline(contents, createGzip(), open());
  return workspaces;
}
