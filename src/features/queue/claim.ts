import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { clip } from '../../core/text.ts';
import { obeyPolicyOf } from '../controls/index.ts';
import { currentRun, type Run, tally } from '../runs/index.ts';
import {
  checkMove,
  confine,
  fence,
  isAssignedTo,
  isHeld,
  leaseEnd,
  move,
  type Task,
  taskRef,
} from '../tasks/index.ts';
import { type BudgetCheck, budgetRefusal, checkBudget } from './budget-check.ts';
import { giveBack } from './give-back.ts';

const LEASE_MINUTES = 120;

export const leaseArgument = () => z.int().min(1).max(1440).optional();

/** Starts a claim on a locked, ready task that the budget has admitted. */
export async function startClaim(
  ctx: Context,
  task: Task,
  run: Run | undefined,
  { night, counted }: BudgetCheck,
  minutes = LEASE_MINUTES,
) {
  const claim = { holder_id: ctx.caller.actorId, claim_run_id: run?.id ?? null };
  await move(ctx, task, 'claim', {
    ...claim,
    claim_id: randomUUID(),
    claim_key_id: ctx.caller.key?.id,
    claim_night: night,
    claimed_at: task.now,
    lease_minutes: minutes,
    lease_expires_at: leaseEnd(task, minutes),
  });
  if (night && !counted)
    tally(ctx, { night, agent_id: claim.holder_id, run_id: claim.claim_run_id, tasks: 1 });
}

export function checkAssigned(ctx: Context, task: Task): void {
  confine(ctx, task);
  if (isAssignedTo(ctx.caller, task)) return;
  throw new Refusal(
    'forbidden',
    `${taskRef(task)} is not assigned to you. Only a person can give it to you; call next_task for your work.`,
  );
}

/** Refuses a task that is archived, blocked, waiting for others or kept for later. */
export function checkUnhindered(task: Task): void {
  const refuse = (why: string) =>
    new Refusal('precondition_failed', `${taskRef(task)} ${why}. Call next_task for work that is ready.`);
  if (task.archived_at) throw refuse('is archived');
  if (task.blocked_reason !== null) throw refuse(`is blocked: ${clip(task.blocked_reason, 300)}`);
  if (task.waiting) throw refuse('waits for other tasks, which get_task names');
  if (task.repeat !== null) throw refuse('repeats, and each of its dates joins the queue by itself');
  if (task.bucket !== null) throw refuse('is on a bucket list');
  if (task.not_before !== null) throw refuse(`is for ${task.day}`);
}

/** Makes sure that the calling agent holds the task, claiming it if it is ready and nobody does. */
export async function hold(
  ctx: Context,
  task: Task,
  options: { claim_id?: string; lease_minutes?: number },
): Promise<void> {
  checkAssigned(ctx, task);
  fence(ctx, task, options.claim_id);
  if (isHeld(task)) return;
  obeyPolicyOf(ctx, 'claim_task');
  if (task.claim_id) await giveBack(ctx, task, 'lapse');
  checkMove(task, 'claim');
  checkUnhindered(task);
  const run = await currentRun(ctx, 'work');
  const budgetCheck = await checkBudget(ctx, task, run);
  if (budgetCheck.cap) throw budgetRefusal(budgetCheck.cap);
  await startClaim(ctx, task, run, budgetCheck, options.lease_minutes);
}
