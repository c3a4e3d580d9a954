import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { checkWrite } from '../claims.ts';
import { addDependencies, cycleRefusal, makeRoomBelow, refuseCycles } from '../graph.ts';
import { refreshBelow } from '../lifecycle.ts';
import { refreshOnly, tasksWith, withSubtasks } from '../readiness.ts';
import { IS_STEP, type Task, taskRef } from '../task.ts';
import type { Edit } from './edit.ts';

/** Checks that a task, with all below it, fits under its new parent. Comes before the link is written. */
export async function prepareParent(ctx: Context, task: Task, parent: Task): Promise<void> {
  const below = await ctx.db.rows(sql<{ id: number; depth: number }>`
    with recursive below (id, depth) as (
      select ${task.id}::bigint, 0 union all select c.id, depth + 1 from below, ${tasksWith('parent_id', 'below.id', 'c')})
    select * from below order by depth desc`);
  if (below.some(({ id }) => id === parent.id)) {
    throw cycleRefusal(parent.id === task.id ? [task, task].map(taskRef) : [task, parent, task].map(taskRef));
  }
  await checkWrite(ctx, parent);
  await makeRoomBelow(ctx, parent, { height: below[0]?.depth });
}

/** Carries a saved edit through the graph: dependencies, the tasks below, and stored readiness. */
export async function relink(
  ctx: Context,
  task: Task,
  before: Task,
  { fields, dependencies }: Edit,
): Promise<void> {
  const { db } = ctx;
  const root = sql`select ${task.id}::bigint`;
  if (dependencies) {
    db.send(
      sql`delete from dependencies where task_id = ${task.id} and depends_on_id = any(${dependencies.removed})`,
    );
    addDependencies(
      ctx,
      dependencies.added.map((id) => [task.id, id]),
    );
  }
  if (dependencies || fields.has('parent')) await refuseCycles(ctx, task.id);
  if (task.has_subtasks && fields.has('project')) {
    db.send(sql`update tasks set project_id = ${task.project_id} where id = any(${withSubtasks(root)})`);
  }
  if (task.has_subtasks && fields.has('owner')) {
    db.send(sql`
      update tasks t set owner_id = ${task.owner_id}
      where id = any(${withSubtasks(root)}) and owner_id = ${before.owner_id} and ${IS_STEP('t')}`);
  }

  const reachesBelow = ['parent', 'project', 'archived'].some((field) => fields.has(field));
  if (dependencies || reachesBelow) await refreshBelow(ctx, task);
  const parents = [before.parent_id, task.parent_id].filter((id) => id !== null);
  const queuedBelow = ['parent', 'assignee', 'archived'].some((field) => fields.has(field));
  if (queuedBelow && parents.length > 0) await refreshOnly(ctx, parents);
}
