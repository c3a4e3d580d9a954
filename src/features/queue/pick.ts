import { type RawBuilder, sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import {
  hasLabels,
  IS_READY,
  inLanes,
  inQueueOrder,
  lockedTasks,
  type Task,
  withClock,
} from '../tasks/index.ts';

const SHORT_WALK = sql.lit(100);

/**
 * Task `t` has these labels. `pick` walks the queue until a task matches, which is the whole queue if none does. So
 * unless the walk is short, it first looks for a match in the index `claimable_labels`, and among the lapsed claims.
 * Postgres works that part out once, before the walk, and `materialized` keeps it from walking the queue for it too.
 * `hasLabels` does not use the index's function, or Postgres would fetch and sort all tasks that have a common label.
 */
export const readyWithLabels = (caller: Caller, labels: string[]) => sql`${hasLabels(labels)} and (
  (select count(*) < ${SHORT_WALK} or bool_or(matches) from (
    select ${hasLabels(labels)} as matches from ${inLanes(caller, IS_READY)} limit ${SHORT_WALK}) head)
  or exists (
    with labelled as materialized (
      select id from tasks where claimable and claim_id is null and labels <> '{}' and lower_cased(labels) @> lower_cased(${labels})
      union all select id from tasks t where holder_id is not null and lease_expires_at <= clock_timestamp() and ${hasLabels(labels)})
    select from labelled, lateral (select from ${inLanes(caller, sql`t.id = labelled.id and ${IS_READY}`)} offset 0) ready))`;

/**
 * Locks the first ready task that meets `where`, by the index `claimable_tasks`. The row lock makes one
 * holder: whoever gets it sees the task as it is now, and a task claimed meanwhile no longer matches.
 */
export async function pick(
  ctx: Context,
  where: RawBuilder<unknown>,
  skipLocked: boolean,
): Promise<Task | undefined> {
  const first = inQueueOrder(ctx.caller, { where: sql`${IS_READY} and ${where}`, limit: sql`1` }, (rest) =>
    lockedTasks(rest, skipLocked, sql`, t.queue_rank`),
  );
  return (await withClock(ctx, first))[0];
}
