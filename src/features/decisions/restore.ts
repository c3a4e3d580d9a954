import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { PARKED, type Task } from '../tasks/index.ts';
import { lockDecisions, openDecision, reopenDecision } from './decision.ts';

/**
 * Opens again the decisions that were withdrawn as a locked task went to the trash.
 * A proposal that was rejected or merged keeps that answer, and is put to its owner anew.
 */
export async function restoreDecisionsOf(ctx: Context, task: Task, deletedAt: Date): Promise<void> {
  if (!task.has_decisions) return;
  const waits = task.status === 'proposed' || PARKED.includes(task.status);
  const ended = await lockDecisions(
    ctx,
    sql`d.task_id = ${task.id} and (not d.blocking and d.status = 'withdrawn' and d.closed_at >= ${deletedAt}
      or ${waits} and d.id = (
        select id from decisions where task_id = ${task.id} and blocking order by closed_at desc limit 1))`,
  );
  for (const decision of ended) {
    if (decision.status === 'withdrawn') reopenDecision(ctx, decision);
    else await openDecision(ctx, { ...decision, task, askedBy: decision.asked_by });
  }
}
