import { sql } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import { operation } from '../../core/operation.ts';
import { restoreDecisionsOf } from '../decisions/index.ts';
import { lockTarget, targetArgument } from '../planner/index.ts';
import { guardTrash } from './editing/guard.ts';
import { lockGraph } from './graph.ts';
import { refreshAround, withSubtasks } from './readiness.ts';
import { readSummary } from './summary.ts';
import { lockTaskById, lockTasks, saveTask, taskRef } from './task.ts';

export const restoreTask = operation({
  name: 'restore_task',
  description: 'Bring a task back from the trash, with the subtasks and open decisions that went with it.',
  returns: '{task}',
  callers: 'anyone',
  toolset: 'day',
  effect: 'sets',
  input: { task: targetArgument() },
  async run(ctx, input) {
    lockGraph(ctx);
    const root = await lockTarget(ctx, input.task, { trash: true });
    const { id, parent_id, deleted_at } = root;
    await guardTrash(ctx, root);
    const parent = parent_id === null ? undefined : await lockTaskById(ctx, parent_id);
    if (parent?.deleted_at) {
      throw new Refusal(
        'precondition_failed',
        `Its parent ${taskRef(parent)} is in the trash too. Restore that first.`,
      );
    }
    if (!deleted_at) return { task: await readSummary(ctx, id) };
    const subtree = withSubtasks(sql`select ${id}::bigint`);
    const together = sql`t.deleted_at = (select deleted_at from tasks where id = ${id})`;
    for (const task of await lockTasks(ctx, sql`t.id = any(${subtree}) and ${together} order by t.id`)) {
      saveTask(ctx, task, { deleted_at: null });
      ctx.record({ type: 'task.restored', task_id: task.id });
      await restoreDecisionsOf(ctx, task, deleted_at);
      await refreshAround(ctx, task);
    }
    return { task: await readSummary(ctx, id) };
  },
});
