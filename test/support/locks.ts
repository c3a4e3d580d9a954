import pg from 'pg';
import { expect, onTestFinished } from 'vitest';
import { query } from './postgres.ts';

/** Runs a locking statement in a transaction of its own, and returns how to end that. */
export async function holdLock(server, text, values = []) {
  const client = new pg.Client({ connectionString: server.databaseUrl, options: '-c search_path=nightdesk' });
  await client.connect();
  await client.query('begin');
  await client.query(text, values);
  let ended;
  const release = () => (ended ??= client.end());
  onTestFinished(release);
  return release;
}

export const holdTasks = (server, { workspaceId }) =>
  holdLock(server, 'select from tasks where workspace_id = $1 for update', [workspaceId]);

/** How many statements wait for a lock. */
const blocked = async ({ databaseUrl }) =>
  (
    await query(
      databaseUrl,
      `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
    )
  ).length;

export const untilBlocked = (server, count = 1) => expect.poll(() => blocked(server)).toBe(count);
