import { sql } from 'kysely';
import type { Context } from './context.ts';

type Name =
  | 'budget'
  | 'calendars'
  | 'calls'
  | 'day'
  | 'decisions'
  | 'first start'
  | 'goals'
  | 'graph'
  | 'import'
  | 'keys'
  | 'repositories'
  | 'roster'
  | 'slack link'
  | 'webhooks';

/**
 * Takes a named lock until the transaction ends, for rules that span rows.
 * Statements that follow see all that the previous holder committed.
 */
export function lock({ db }: Pick<Context, 'db'>, name: Name, id = 0): void {
  db.send(sql`select pg_advisory_xact_lock(hashtext(${`nightdesk ${name}`}), ${id})`);
}

/** Waits for that lock's holder, and keeps the next one out. Any number can share at once. */
export function share({ db }: Pick<Context, 'db'>, name: Name, id: number): void {
  db.send(sql`select pg_advisory_xact_lock_shared(hashtext(${`nightdesk ${name}`}), ${id})`);
}
