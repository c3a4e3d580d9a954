import { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { operation } from '../../core/operation.ts';
import { pipelined } from '../../core/pipelined.ts';
import { ref } from '../../core/refs.ts';
import { closeDecisionsOf, openDecisionsOf, redirectDecision } from '../decisions/index.ts';
import { applyDate, checkNotSeries } from '../planner/index.ts';
import { checkWrite, claimIdArgument } from './claims.ts';
import { saveEdit, withFields } from './edit.ts';
import { type EditInput, editArguments, planEdit } from './editing/edit.ts';
import { guardEdit } from './editing/guard.ts';
import { prepareParent, relink } from './editing/relink.ts';
import { lockGraph } from './graph.ts';
import { move } from './lifecycle.ts';
import { readSummary } from './summary.ts';
import { isClosed, lockTask, saveTask, type Task, taskRef } from './task.ts';

const STATUS_MOVES = {
  not_started: 'reopen',
  in_progress: 'start',
  done: 'finish',
  cancelled: 'cancel',
} as const;

const LINKS = ['parent', 'project', 'depends_on'] as const;

const touchesGraph = (input: EditInput) =>
  LINKS.some((name) => input[name] !== undefined || input.clear_fields?.includes(name));

/** What follows for the task's claim and decisions when it changes hands. */
async function changeHands(ctx: Context, task: Task, before: Task): Promise<void> {
  if (before.for_agents && !task.for_agents && !isClosed(task) && task.status !== 'proposed') {
    await closeDecisionsOf(ctx, task, `${ctx.caller.name} took the task over.`);
    await move(ctx, task, 'take_over');
  }
  const newLane =
    task.assignee_id === null ? task.owner_id !== before.owner_id : task.assignee_id !== task.holder_id;
  if (task.claim_id && (newLane || task.archived_at)) await move(ctx, task, 'interrupt');
  if (task.owner_id !== before.owner_id)
    for (const decision of await openDecisionsOf(ctx, task)) redirectDecision(ctx, decision);
}

export const updateTask = operation({
  name: 'update_task',
  description:
    "Change the fields you name; lists are replaced. On a person's task for agents, only the add_ fields.",
  returns: '{task, changed}',
  callers: 'anyone',
  toolset: 'every',
  forTaskKeys: true,
  effect: 'replaces',
  input: {
    task: ref('task'),
    ...editArguments,
    status: z
      .enum(['not_started', 'in_progress', 'done', 'cancelled'])
      .optional()
      .describe('Ends any claim and open decision'),
    if_version: z.int().optional(),
    claim_id: claimIdArgument(),
  },
  peopleOnly: ['agent_ok', 'needs_plan', 'owner', 'status'],
  async run(ctx, input) {
    if (touchesGraph(input)) lockGraph(ctx);
    const task = await withFields(ctx, await lockTask(ctx, input.task));
    const governor = await checkWrite(ctx, task, input.claim_id);
    if (input.if_version !== undefined && input.if_version !== task.version) {
      throw new Refusal(
        'conflict',
        `${taskRef(task)} was edited since version ${input.if_version}. Read it again, and repeat your change on version ${task.version}.`,
        { version: task.version },
      );
    }
    const edit = await planEdit(ctx, task, input);
    if (edit.fields.size > 0) checkNotSeries(ctx, task);
    if (task.repeat && edit.parent)
      throw new Refusal('validation', `${taskRef(task)} repeats, so it cannot be a subtask.`);
    if (ctx.caller.kind === 'agent') await guardEdit(ctx, task, governor, edit);
    if (edit.parent) await prepareParent(ctx, task, edit.parent);

    const before = { ...task };
    const changed = [...edit.fields.keys()];
    if (changed.length > 0) {
      const replaced = edit.dependencies && { depends_on: edit.dependencies.before };
      saveEdit(ctx, task, Object.assign({}, ...edit.fields.values()), [...changed], replaced);
      await relink(ctx, task, before, edit);
      await changeHands(ctx, task, before);
    }
    if (input.status && input.status !== task.status) {
      await closeDecisionsOf(
        ctx,
        task,
        `${ctx.caller.name} set the task to ${input.status.replace('_', ' ')}.`,
      );
      await move(ctx, task, STATUS_MOVES[input.status]);
      changed.push('status');
    }
    // A person's change settles whether the task is given to agents, and so lifts the guard of a declined one.
    if (
      (ctx.caller.kind === 'person' || task.for_agents) &&
      changed.length > 0 &&
      task.guarded !== task.for_agents
    ) {
      saveTask(ctx, task, { guarded: task.for_agents });
    }
    if (changed.length > 0) await applyDate(ctx, task);
    return { task: pipelined(readSummary(ctx, task.id)), changed };
  },
});
