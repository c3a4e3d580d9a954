import { Refusal } from '../../core/errors.ts';
import { note } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { stopsAll } from '../runs/index.ts';
import { claimIdArgument, fence, lockTask, taskRef } from '../tasks/index.ts';
import { giveBack } from './give-back.ts';
import { capAfter, claimOf, outcome } from './wrap-up.ts';

export const releaseTask = operation({
  name: 'release_task',
  description:
    'Give back an unfinished task, with a note for whoever resumes it. blocked_reason takes it out of the queue.',
  returns: '{task, next}',
  callers: 'agents',
  toolset: 'work',
  forTaskKeys: true,
  effect: 'adds',
  input: {
    task: ref('task'),
    note: note().optional(),
    blocked_reason: note().optional(),
    claim_id: claimIdArgument(),
  },
  async run(ctx, input) {
    const task = await lockTask(ctx, input.task);
    fence(ctx, task, input.claim_id);
    // A lease that has lapsed, with no new holder yet, may still leave its note.
    if (task.holder_id !== ctx.caller.actorId) {
      throw new Refusal(
        'conflict',
        `You do not hold ${taskRef(task)}. To leave a note, use comment_on_task.`,
        { status: task.status },
      );
    }
    const cap = await capAfter(ctx, claimOf(task));
    const changes = {
      ...(input.note && { resume_note: input.note }),
      // A block that is already there is a person's, or was named before, and stays.
      ...(input.blocked_reason &&
        task.blocked_reason === null && { blocked_reason: input.blocked_reason, blocked_by_agent: true }),
    };
    // max_tasks never cuts a claim short, so it excuses nothing.
    await giveBack(ctx, task, 'release', changes, stopsAll(cap));
    return outcome(ctx, task, cap);
  },
});
