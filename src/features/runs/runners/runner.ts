import { sql } from 'kysely';
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { seesPersonal } from '../../../core/visibility.ts';
import { nameOf } from '../../people/index.ts';

export const STATES = ['waiting', 'working', 'paused', 'failing', 'stopped'] as const;

interface RunnerRow {
  id: string;
  name: string;
  agent: string;
  project: string | null;
  wakes: string;
  /** `silent` has stopped checking in, and did not say so. */
  state: (typeof STATES)[number] | 'silent';
  due_at: Date | null;
  last_seen_at: Date;
  missed_at: Date | null;
}

/** A runner checks in twice a minute. */
const IS_SILENT = sql`r.last_seen_at < now() - interval '2 minutes'`;

export const IS_ALIVE = sql`r.state <> 'stopped' and not ${IS_SILENT}`;

/** A watching runner is due all the time. A runner that is only being restarted has five minutes to be back. */
const MISSED_AT = sql`(
  select due from coalesce(r.due_at, case when r.wakes = 'watch' then r.last_seen_at end) due
  where greatest(due, r.last_seen_at) < now() - interval '5 minutes')`;

/** The caller's runners. One that was started for a single run counts only while it lives. */
export async function readRunners({ db, caller }: Context) {
  const rows = await db.rows(sql<RunnerRow>`
    select r.id, r.name, ${nameOf('r.agent_id')} as agent, r.wakes, r.due_at, r.last_seen_at, ${MISSED_AT} as missed_at,
      (select title from projects where id = r.project_id) as project,
      case when r.state <> 'stopped' and ${IS_SILENT} then 'silent' else r.state end as state
    from runners r
    where ${seesPersonal(caller, 'r')} and not (r.wakes = 'once' and (r.state = 'stopped' or ${IS_SILENT}))
    order by r.name, r.id`);
  return rows.map(({ due_at, last_seen_at, missed_at, ...runner }) => {
    const alive = runner.state !== 'stopped' && runner.state !== 'silent';
    return compact({
      ...runner,
      alive: flag(alive),
      next_wake_at: runner.state === 'waiting' ? due_at?.toISOString() : null,
      last_seen_at: last_seen_at.toISOString(),
      missed_at: missed_at?.toISOString(),
    });
  });
}

/** The runners that should have woken, and have not been heard from. */
export async function missedNights(ctx: Context) {
  return (await readRunners(ctx)).flatMap(({ id, name, wakes, missed_at }) =>
    missed_at ? [{ id, name, wakes, missed_at }] : [],
  );
}
