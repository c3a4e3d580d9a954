import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { operation } from '../../../core/operation.ts';
import { closeDecisionsOf } from '../../decisions/index.ts';
import {
  governing,
  isClosed,
  isHeld,
  move,
  PARKED,
  readSummary,
  type Task,
  taskRef,
} from '../../tasks/index.ts';
import { lockTarget, targetArgument } from '../schedule/target.ts';
import { checkOwnDay } from './own-day.ts';

/** A tick is too slight a thing to end a claim, settle a decision or pass a gate. */
function checkNoGate(ctx: Context, task: Task, governor: Task): void {
  const refuse = (why: string) => new Refusal('precondition_failed', `${taskRef(task)} ${why}.`);
  if (ctx.caller.kind === 'agent') {
    if (task.guarded || governor.guarded || task.needs_plan) {
      throw new Refusal(
        'forbidden',
        `${taskRef(task)} is not the person's own to tick: it is behind a gate. Whoever works it uses complete_task or propose_completion.`,
      );
    }
    if (task.status === 'cancelled') throw refuse('was cancelled. Only a person can reopen it');
  }
  if (task.status === 'proposed') throw refuse('is a proposal that a person has yet to accept');
  if (PARKED.includes(task.status)) throw refuse('waits for a decision. Answer that in the inbox');
  if (isHeld(task)) throw refuse('is being worked on by an agent. Take it over first');
}

export const setTaskDone = operation({
  name: 'set_task_done',
  description:
    "Tick or untick one of the person's own tasks, a subtask, or one date of a repeating task. Not for agents' work.",
  returns: '{task}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'replaces',
  input: { task: targetArgument(), done: z.boolean() },
  async run(ctx, { task: target, done }) {
    const task = await lockTarget(ctx, target);
    // A step is whoever's its parent is.
    const governor = await governing(ctx, task);
    checkOwnDay(ctx, governor);
    checkNoGate(ctx, task, governor);
    if (done && task.status !== 'done') {
      await closeDecisionsOf(ctx, task, 'The task is done.');
      await move(ctx, task, 'finish');
    }
    if (!done && isClosed(task)) await move(ctx, task, 'reopen');
    return { task: { ...(await readSummary(ctx, task.id)), done } };
  },
});
