// What a person can do from more than one place in Slack. Each gives what they should hear.
import type { Caller } from '../../../core/caller.ts';
import { LIMITS } from '../../../core/fields.ts';
import { clip } from '../../../core/text.ts';
import { CAP_NAMES } from '../../../core/words.ts';
import { pauseAgents, resumeAgents } from '../../../features/controls/operations.ts';
import { decide } from '../../../features/decisions/operations.ts';
import { keepHome } from '../../../features/notifications/index.ts';
import { listProjects } from '../../../features/planner/operations.ts';
import { addTask, updateTask } from '../../../features/tasks/operations.ts';
import { type Message, notice } from '../views/blocks.ts';
import { button, raiseButton } from '../views/buttons.ts';
import { MOST_OPTIONS, taskModal } from '../views/forms.ts';
import type { Visit } from './visit.ts';

/** Says only what the rewritten message will not: that the budget holds the task back. */
export async function answer(visit: Visit, caller: Caller, input: object) {
  const { task, held_back, replayed } = await visit.call(caller, decide, input);
  if (!held_back || replayed) return { replayed };
  const { cap, yours } = held_back;
  const words = `Answered. But the night's cap on ${CAP_NAMES[cap]} is reached, so no run will resume ${task?.ref} before noon.`;
  return { warning: notice(words, ...(yours ? [raiseButton(caller.workspaceId, cap)] : [])) };
}

/** The first line is the title. Where there is more than a title holds, the description has it all. */
export function taskFrom(text: string) {
  const title = clip(text.trim().split('\n', 1)[0] ?? '', LIMITS.title);
  const whole = title.length < LIMITS.title && text.trim().startsWith(title);
  return { title, description: (whole ? text.trim().slice(title.length) : text).trim() };
}

export async function add(visit: Visit, caller: Caller, input: object, where = ''): Promise<Message> {
  const added = await visit.call(caller, addTask, input);
  if ('note' in added) return notice(added.note);
  const { ref, title, assignee } = added.task;
  return assignee
    ? notice(`Queued ${ref} for agents${where}: ${title}`)
    : notice(
        `Added ${ref}${where}: ${title}`,
        button('Give it to agents', 'queue', `${caller.workspaceId} ${ref}`, true),
      );
}

export async function queue(visit: Visit, caller: Caller, ref: string, where = ''): Promise<Message> {
  const { task } = await visit.call(caller, updateTask, { task: ref, assignee: 'agent' });
  return notice(`Queued ${task.ref} for agents${where}: ${task.title}`);
}

export async function blankTask(visit: Visit, caller: Caller) {
  return taskModal(
    caller.workspaceId,
    (await visit.call(caller, listProjects, { limit: MOST_OPTIONS })).items,
  );
}

export async function pause(visit: Visit, caller: Caller, reason?: string): Promise<string> {
  const { replayed } = await visit.call(caller, pauseAgents, { reason });
  return replayed ? 'That was done before.' : 'All agents are paused.';
}

export async function resume(visit: Visit, caller: Caller): Promise<string> {
  const { resumed, replayed } = await visit.call(caller, resumeAgents);
  if (replayed) return 'That was done before.';
  return resumed ? 'Agents may work again.' : 'Agents were not paused.';
}

export const redrawHome = ({ app }: Visit, caller: Caller) =>
  app.pipeline.transact(caller, async (ctx) => keepHome(ctx));
