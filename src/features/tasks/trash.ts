import type { Context } from '../../core/context.ts';
import { move } from './lifecycle.ts';
import { refreshAround } from './readiness.ts';
import { saveTask, type Task } from './task.ts';

export const TRASH_DAYS = 30;

/** Puts one locked task in the trash, where it keeps its status. The caller has closed its decisions. */
export async function trashTask(ctx: Context, task: Task, at = task.now): Promise<void> {
  if (task.claim_id) await move(ctx, task, 'interrupt');
  saveTask(ctx, task, { deleted_at: at });
  ctx.record({ type: 'task.deleted', task_id: task.id });
  await refreshAround(ctx, task);
}
