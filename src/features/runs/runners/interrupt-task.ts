import { line, note } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { ref } from '../../../core/refs.ts';
import { fence, lockTask, move, statusView } from '../../tasks/index.ts';

export const interruptTask = operation({
  name: 'interrupt_task',
  description:
    'For a runner: give back a task that is not to blame. It gets no strike, and the same run may take it again.',
  returns: '{task}',
  callers: 'agents',
  effect: 'adds',
  input: { task: ref('task'), claim_id: line(100), note: note() },
  async run(ctx, input) {
    const task = await lockTask(ctx, input.task);
    fence(ctx, task, input.claim_id);
    await move(ctx, task, 'interrupt', { resume_note: input.note, strikes: task.strikes });
    return { task: statusView(task) };
  },
});
