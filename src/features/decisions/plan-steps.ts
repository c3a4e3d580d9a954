import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { foldCase } from '../../core/text.ts';
import {
  insertTasks,
  isClosed,
  isStep,
  lockTasks,
  makeRoomBelow,
  move,
  refreshOnly,
  reserveTasks,
  type Task,
} from '../tasks/index.ts';
import { closeDecisionsOf } from './decision.ts';

/**
 * Makes a task's steps those of its newly approved plan, in its order. A step that is already there stays, tick and all.
 * An open step of an earlier plan that this one drops is cancelled, or it would bar completion for ever.
 */
export async function adoptSteps(ctx: Context, task: Task, titles: string[]): Promise<void> {
  const present = await ctx.db
    .selectFrom('tasks')
    .select(['id', 'title', 'from_plan'])
    .where('parent_id', '=', task.id)
    .where('deleted_at', 'is', null)
    .where('status', '<>', 'cancelled')
    .orderBy('id')
    .execute();
  const kept = titles.map((title) => {
    const index = present.findIndex((step) => foldCase(step.title) === foldCase(title));
    return index === -1 ? null : (present.splice(index, 1)[0]?.id ?? null);
  });
  const fresh = titles.flatMap((title, index) =>
    kept[index] === null ? { title, plan_order: index + 1 } : [],
  );
  ctx.db.send(
    sql`update tasks set plan_order = array_position(${kept}::bigint[], id) where parent_id = ${task.id}`,
  );

  const dropped = present.filter((step) => step.from_plan).map(({ id }) => id);
  for (const step of dropped.length > 0
    ? await lockTasks(ctx, sql`t.id = any(${dropped}) order by t.id`)
    : []) {
    if (isClosed(step) || !isStep(step)) continue;
    await closeDecisionsOf(ctx, step, 'The new plan drops this step.');
    await move(ctx, step, 'cancel');
  }

  if (fresh.length === 0) return;
  await makeRoomBelow(ctx, task, { count: fresh.length });
  const places = await reserveTasks(ctx, fresh.length);
  const { id: parent_id, project_id, owner_id } = task;
  insertTasks(
    ctx,
    places.map((place, index) => ({
      ...place,
      ...(fresh[index] as (typeof fresh)[number]),
      parent_id,
      project_id,
      owner_id,
      from_plan: true,
    })),
  );
  await refreshOnly(
    ctx,
    places.map(({ id }) => id),
  );
}
