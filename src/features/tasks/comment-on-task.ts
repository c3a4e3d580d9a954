import { flag } from '../../core/compact.ts';
import { note } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { checkWrite, claimIdArgument } from './claims.ts';
import { addComment } from './comments.ts';
import { statusView } from './summary.ts';
import { lockTask } from './task.ts';

export const commentOnTask = operation({
  name: 'comment_on_task',
  description: "Add a note to a task's thread. It notifies no one: to ask, use ask_decision.",
  returns: '{task, joined?}',
  callers: 'anyone',
  toolset: 'work',
  forTaskKeys: true,
  effect: 'adds',
  input: { task: ref('task'), body: note(), claim_id: claimIdArgument() },
  async run(ctx, input) {
    const task = await lockTask(ctx, input.task);
    await checkWrite(ctx, task, input.claim_id);
    const { joined } = await addComment(ctx, task, input.body);
    return { task: statusView(task), joined: flag(joined) };
  },
});
