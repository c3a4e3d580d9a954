import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import { closeDecisionsOf } from '../decisions/index.ts';
import { lockTarget, targetArgument } from '../planner/index.ts';
import { guardTrash } from './editing/guard.ts';
import { lockGraph } from './graph.ts';
import { withSubtasks } from './readiness.ts';
import { readSummary } from './summary.ts';
import { lockTasks } from './task.ts';
import { TRASH_DAYS, trashTask } from './trash.ts';

export const deleteTask = operation({
  name: 'delete_task',
  description: `Put a task and its subtasks in the trash, which keeps them for ${TRASH_DAYS} days.`,
  returns: '{task}',
  callers: 'anyone',
  toolset: 'day',
  effect: 'replaces',
  input: { task: targetArgument() },
  async run(ctx, input) {
    lockGraph(ctx);
    const root = await lockTarget(ctx, input.task, { trash: true });
    const { id, now } = root;
    await guardTrash(ctx, root);
    const subtree = withSubtasks(sql`select ${id}::bigint`);
    for (const task of await lockTasks(
      ctx,
      sql`t.id = any(${subtree}) and t.deleted_at is null order by t.id`,
    )) {
      await closeDecisionsOf(ctx, task, `${ctx.caller.name} deleted the task.`);
      // One time for them all, by which restore_task knows what went together.
      await trashTask(ctx, task, now);
    }
    return { task: await readSummary(ctx, id) };
  },
});
