import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { closeDecisionsOf } from '../decisions/index.ts';
import {
  lockGraph,
  lockTask,
  lockTasks,
  readSummary,
  TRASH_DAYS,
  trashTask,
  withSubtasks,
} from '../tasks/index.ts';

export const deleteTask = operation({
  name: 'delete_task',
  description: `Put a task and its subtasks in the trash, which keeps them for ${TRASH_DAYS} days.`,
  returns: '{task}',
  callers: 'people',
  effect: 'replaces',
  input: { task: ref('task') },
  async run(ctx, input) {
    lockGraph(ctx);
    const { id, now } = await lockTask(ctx, input.task, { trash: true });
    const family = withSubtasks(sql`select ${id}::bigint`);
    for (const task of await lockTasks(
      ctx,
      sql`t.id = any(${family}) and t.deleted_at is null order by t.id`,
    )) {
      await closeDecisionsOf(ctx, task, `${ctx.caller.name} deleted the task.`);
      // One time for them all, by which restore_task knows what went together.
      await trashTask(ctx, task, now);
    }
    return { task: await readSummary(ctx, id) };
  },
});
