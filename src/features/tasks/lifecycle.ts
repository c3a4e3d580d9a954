// The only place where a task's status changes.
import { sql } from 'kysely';
import type { Fields, TaskStatus } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import type { Happenings } from '../../core/event-types.ts';
import { endClaim } from './claims.ts';
import { undoneAs } from './fields.ts';
import { refreshAround, refreshSubtrees, STOPPED_ABOVE, withSubtasks } from './readiness.ts';
import { isClosed, lockTasks, saveTask, type Task, type TaskChanges, taskRef } from './task.ts';

const WORKABLE: TaskStatus[] = ['not_started', 'in_progress'];
export const PARKED: TaskStatus[] = ['needs_input', 'plan_review', 'in_review'];
export const OPEN = [...WORKABLE, ...PARKED];
export const STATUSES = [
  'proposed',
  'not_started',
  'in_progress',
  'needs_input',
  'plan_review',
  'in_review',
  'done',
  'cancelled',
] as const;

interface Move {
  from: readonly TaskStatus[];
  /** `back` is the status that the task had before it was parked. */
  to: TaskStatus | 'back';
  event: Happenings['task'];
  /** The claim that it starts or ends has brought the task no further. */
  fruitless?: true;
}

const MOVES = {
  accept_proposal: { from: ['proposed'], to: 'not_started', event: 'accepted' },
  claim: { from: WORKABLE, to: 'in_progress', event: 'claimed', fruitless: true },
  release: { from: ['in_progress'], to: 'in_progress', event: 'released', fruitless: true },
  lapse: { from: ['in_progress'], to: 'in_progress', event: 'lapsed', fruitless: true },
  interrupt: { from: ['in_progress'], to: 'in_progress', event: 'released' },
  ask: { from: WORKABLE, to: 'needs_input', event: 'parked' },
  propose_plan: { from: WORKABLE, to: 'plan_review', event: 'parked' },
  propose_completion: { from: WORKABLE, to: 'in_review', event: 'parked' },
  resume: { from: PARKED, to: 'back', event: 'resumed' },
  approve: { from: ['plan_review'], to: 'in_progress', event: 'resumed' },
  revise: { from: ['plan_review'], to: 'not_started', event: 'resumed' },
  accept: { from: ['in_review'], to: 'done', event: 'completed' },
  send_back: { from: ['in_review'], to: 'in_progress', event: 'resumed' },
  complete: { from: WORKABLE, to: 'done', event: 'completed' },
  decline: { from: [...WORKABLE, 'needs_input'], to: 'not_started', event: 'declined' },
  // A person's change always goes through.
  finish: { from: STATUSES, to: 'done', event: 'completed' },
  cancel: { from: STATUSES, to: 'cancelled', event: 'cancelled' },
  reopen: { from: STATUSES, to: 'not_started', event: 'reopened' },
  start: { from: STATUSES, to: 'in_progress', event: 'started' },
  take_over: { from: STATUSES, to: 'not_started', event: 'taken_over' },
} satisfies Record<string, Move>;

export type MoveName = keyof typeof MOVES;

const STANDING: Record<TaskStatus, string> = {
  proposed: 'is a proposal that a person has yet to accept',
  not_started: 'has not been started',
  in_progress: 'is in progress',
  needs_input:
    'is parked until its question is answered. Move on, or use withdraw_decision if you have the answer',
  plan_review: 'is parked until its plan is reviewed. Move on, or use withdraw_decision to change the plan',
  in_review: 'is waiting for review. Move on, or use withdraw_decision to work on it again',
  done: 'is done. Only a person can reopen it',
  cancelled: 'was cancelled. Only a person can reopen it',
};

export function checkMove(task: Task, name: MoveName): void {
  const { from }: Move = MOVES[name];
  if (!from.includes(task.status)) {
    throw new Refusal('conflict', `${taskRef(task)} ${STANDING[task.status]}.`, { status: task.status });
  }
}

/** Statuses that look the same to the tasks which wait for this one share a value. */
const toThoseWaiting = (task: Task) =>
  isClosed(task) || (['in_review', 'proposed'].includes(task.status) && task.status);

/** Writes a status with all that goes with it, and returns the values that it replaced. */
async function writeStatus(
  ctx: Context,
  task: Task,
  status: TaskStatus,
  outcome: string,
  changes: TaskChanges,
) {
  const looks = toThoseWaiting(task);
  const wasCancelled = task.status === 'cancelled';
  const written = {
    status,
    prior_status: PARKED.includes(status) ? task.status : null,
    closed_at: isClosed({ status }) ? task.now : null,
    handed_back_id: null,
    // Proof that was not accepted stays only on its decision.
    ...(task.status === 'in_review' && status !== 'done' && { proof: null }),
    ...changes,
  };
  const before: Fields = { status: task.status, strikes: task.strikes };
  for (const [column, value] of Object.entries(written)) {
    const old = task[column as keyof Task];
    if (value !== old && undoneAs(column)) before[column] = old;
  }
  saveTask(ctx, task, { ...(task.claim_id && endClaim(ctx, task, outcome)), ...written });
  if (toThoseWaiting(task) !== looks) await refreshAround(ctx, task);
  if (task.has_subtasks && wasCancelled !== (status === 'cancelled')) await refreshBelow(ctx, task);
  return before;
}

/** For when a task is cancelled, archived or moved, or that is reversed: recomputes readiness from it down, and ends the claims that may not go on. */
export async function refreshBelow(ctx: Context, { id }: Task): Promise<void> {
  const root = sql`select ${id}::bigint`;
  await refreshSubtrees(ctx, root);
  const held = sql`t.id = any(${withSubtasks(root)}) and t.claim_id is not null and exists ${STOPPED_ABOVE} order by t.id`;
  for (const task of await lockTasks(ctx, held)) if (task.id !== id) await move(ctx, task, 'interrupt');
}

/** Moves a locked task, with `changes` in the same write. Every move but `claim` ends the task's claim. */
export async function move(
  ctx: Context,
  task: Task,
  name: MoveName,
  changes: TaskChanges = {},
  data?: Fields,
) {
  checkMove(task, name);
  const { to, event, fruitless }: Move = MOVES[name];
  const status = to === 'back' ? (task.prior_status ?? 'not_started') : to;
  const run_id = changes.claim_run_id ?? task.claim_run_id;
  const before = await writeStatus(ctx, task, status, name, {
    ...(!fruitless && { strikes: 0 }),
    ...changes,
  });
  ctx.record({ type: `task.${event}`, task_id: task.id, run_id, data: { status, ...data }, before });
}

/** Reverses a move, given what it replaced. No claim comes back. The caller logs it and sees to the decisions. */
export async function moveBack(ctx: Context, task: Task, before: TaskChanges): Promise<void> {
  await writeStatus(ctx, task, before.status ?? task.status, 'undo', before);
}
