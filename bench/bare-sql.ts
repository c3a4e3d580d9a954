// The limits: one prepared statement to claim and one to complete, with no HTTP, key, gate, brief or history.

import pg from 'pg';
import type { Cycle } from './throughput.ts';

const MINIMAL_TABLE = `
  create table jobs (id bigint primary key, title text, status text default 'ready', holder integer, lease timestamptz, summary text);
  insert into jobs select n, 'Task ' || n from generate_series(1, 100000) n;
  create index on jobs (id) where status = 'ready';
  analyze jobs`;

const STATEMENTS = {
  sameTasks: [
    `update tasks set status = 'in_progress', holder_id = $1, claim_id = gen_random_uuid(), claimed_at = now(),
      lease_minutes = 120, lease_expires_at = now() + interval '2 hours'
    where id = (select id from tasks where claimable and lane = $1 and lease_expires_at is null
      order by queue_rank, id limit 1 for update skip locked)
    returning id, title`,
    `update tasks set status = 'done', closed_at = now(), proof = json_build_object('summary', $3::text),
      holder_id = null, claim_id = null, claimed_at = null, lease_minutes = null, lease_expires_at = null
    where id = $1 and holder_id = $2`,
  ],
  minimal: [
    `update jobs set status = 'held', holder = $1, lease = now() + interval '2 hours'
    where id = (select id from jobs where status = 'ready' order by id limit 1 for update skip locked)
    returning id, title`,
    `update jobs set status = 'done', summary = $3, lease = null where id = $1 and holder = $2`,
  ],
} as const;

/** Cycles for `clients` clients, on a copy of the server's database. */
export async function bareSql(url: string, clients: number) {
  const pool = new pg.Pool({
    connectionString: url,
    max: clients,
    idleTimeoutMillis: 0,
    options: '-c search_path=nightdesk',
  });
  // The database is dropped under it when a run fails.
  pool.on('error', () => {});
  await pool.query(MINIMAL_TABLE);
  const [{ id: holder }] = (await pool.query('select id from people')).rows;
  const cyclesOf = (name: keyof typeof STATEMENTS): Cycle[] => {
    const [claim, complete] = STATEMENTS[name];
    return Array(clients).fill(async () => {
      const { rows } = await pool.query({ name: `${name} claim`, text: claim, values: [holder] });
      await pool.query({ name: `${name} complete`, text: complete, values: [rows[0].id, holder, 'Done'] });
    });
  };
  return { sameTasks: cyclesOf('sameTasks'), minimal: cyclesOf('minimal'), close: () => pool.end() };
}
