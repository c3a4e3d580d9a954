import { type RawBuilder, sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { IS_READY, inQueueOrder, lockedTasks, type Task, withClock } from '../tasks/index.ts';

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
