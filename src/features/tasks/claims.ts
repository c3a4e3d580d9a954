import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import { tally } from '../runs/index.ts';
import { isStep, lockTaskById, saveTask, type Task, type TaskChanges, taskRef } from './task.ts';

export const claimIdArgument = () => line(100).optional();

export const isHeld = (task: Task) => task.lease_expires_at !== null && task.lease_expires_at > task.now;

export const leaseEnd = (task: Task, minutes: number) => new Date(task.now.getTime() + minutes * 60_000);

/** The task whose claim covers this one: itself, or for a step the nearest task above that is not a step. */
export async function governing(ctx: Context, task: Task): Promise<Task> {
  return task.parent_id !== null && isStep(task)
    ? governing(ctx, await lockTaskById(ctx, task.parent_id))
    : task;
}

/** Refuses a task key's write to any task but its own. */
export function confine({ caller: { claim } }: Context, task: Task): void {
  if (!claim || claim.taskId === task.id) return;
  throw new Refusal(
    'forbidden',
    `This key is for ${taskRef({ number: claim.task })} alone, and cannot change ${taskRef(task)}. Propose other work with add_task.`,
  );
}

/** Refuses an agent's write to a task that another agent holds, or under a claim that has ended. */
export function fence(ctx: Context, task: Task, given: string | undefined): void {
  const { caller } = ctx;
  if (caller.kind !== 'agent') return;
  confine(ctx, task);
  // A task key's claim may have ended since the key was looked up.
  const claimId = caller.claim?.id ?? given;
  const held = isHeld(task);
  if (held && task.holder_id !== caller.actorId) {
    throw new Refusal(
      'conflict',
      `Another agent holds ${taskRef(task)}. Leave it, and call next_task for other work.`,
    );
  }
  if (claimId !== undefined && !(held && claimId.toLowerCase() === task.claim_id)) {
    const advice = held
      ? 'Another worker holds it now, so stop work on it'
      : 'Call claim_task to take it again';
    throw new Refusal('conflict', `That claim on ${taskRef(task)} has ended. ${advice}.`, {
      status: task.status,
    });
  }
}

/** Each write of the holder extends the lease by its own length, and ties the claim to the key that made the write. */
export function renew(ctx: Context, task: Task, minutes = task.lease_minutes): void {
  if (minutes === null || !isHeld(task) || task.holder_id !== ctx.caller.actorId) return;
  saveTask(ctx, task, {
    lease_minutes: minutes,
    lease_expires_at: leaseEnd(task, minutes),
    claim_key_id: ctx.caller.key?.id,
  });
}

/** Checks a write that claims nothing, such as a comment or an edit, and returns the governing task. */
export async function checkWrite(ctx: Context, task: Task, claimId?: string): Promise<Task> {
  if (ctx.caller.kind !== 'agent') return task;
  const governor = await governing(ctx, task);
  fence(ctx, governor, claimId);
  renew(ctx, governor);
  return governor;
}

/** Files the task's claim under the past, charges its time to its night, and returns the columns to clear. */
export function endClaim(ctx: Context, task: Task, outcome: string): TaskChanges {
  const { holder_id, claim_run_id, claim_night, claimed_at, lease_expires_at } = task;
  if (holder_id === null || !claimed_at || !lease_expires_at) return {};
  const endedAt = isHeld(task) ? task.now : lease_expires_at;
  ctx.db.send(sql`
    insert into past_claims (workspace_id, task_id, agent_id, run_id, night, started_at, ended_at, outcome)
    values (${ctx.caller.workspaceId}, ${task.id}, ${holder_id}, ${claim_run_id}, ${claim_night},
      ${claimed_at}, ${endedAt}, ${outcome})`);
  if (claim_night) {
    const seconds = Math.max(0, endedAt.getTime() - claimed_at.getTime()) / 1000;
    tally(ctx, { night: claim_night, agent_id: holder_id, run_id: claim_run_id, seconds });
  }
  return {
    claim_id: null,
    holder_id: null,
    claim_run_id: null,
    claim_key_id: null,
    claim_night: null,
    claimed_at: null,
    lease_minutes: null,
    lease_expires_at: null,
  };
}
