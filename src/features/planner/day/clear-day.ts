// Moves a day's unfinished tasks together, but for those that nobody would expect to move.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import {
  isHeld,
  lockTasks,
  ON_SHOW,
  PARKED,
  taskRef,
  type WholeTask,
  withFields,
} from '../../tasks/index.ts';
import { crossesQueue, moveTask } from '../schedule/move.ts';
import { NOWHERE } from '../schedule/place.ts';
import { planned } from './list.ts';

const MOST_MOVED = 500;

export async function lockUnfinished(ctx: Context, date: string): Promise<WholeTask[]> {
  const where = sql`${planned(ctx)} and t.day = ${date} and ${ON_SHOW} and t.closed_at is null`;
  const tasks = await lockTasks(
    ctx,
    sql`${where} order by t.day_order, t.id limit ${sql.lit(MOST_MOVED + 1)}`,
  );
  if (tasks.length > MOST_MOVED)
    throw new Refusal(
      'validation',
      `${date} has over ${MOST_MOVED} unfinished tasks, which is too many to move at once.`,
    );
  return Promise.all(tasks.map((task) => withFields(ctx, task)));
}

/** A time on one day says nothing of another, so a task keeps only its length. */
export const placeOn = (day: string | null, { duration_minutes }: WholeTask) => ({
  ...NOWHERE,
  day,
  duration_minutes,
});

function whyItStays({ caller }: Context, task: WholeTask, to: string | null): string | undefined {
  if (isHeld(task)) return 'An agent is working on it.';
  if (PARKED.includes(task.status)) return 'It waits for a decision.';
  if (task.series_id !== null) return 'It belongs to its date of a repeating task.';
  if (crossesQueue(caller, task, placeOn(to, task))) return 'That would change when agents work on it.';
  return undefined;
}

/** To another day, or with `null` to the inbox. */
export async function moveAll(ctx: Context, tasks: WholeTask[], to: string | null) {
  const moved = [];
  const left = [];
  for (const task of tasks) {
    const why = whyItStays(ctx, task, to);
    if (why) left.push({ ref: taskRef(task), why });
    else {
      await moveTask(ctx, ctx.caller, task, placeOn(to, task), { carried: to !== null });
      moved.push(taskRef(task));
    }
  }
  return { moved, left };
}
