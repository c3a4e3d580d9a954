import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { plannerOf, type Task, taskRef } from '../../tasks/index.ts';

/** Refuses a series, and a task that would be on someone else's day. */
export function checkOwnDay({ caller }: Context, task: Task): void {
  const ref = taskRef(task);
  if (task.repeat !== null)
    throw new Refusal(
      'validation',
      `${ref} repeats. Name one date of it as get_day does: ${ref}@YYYY-MM-DD.`,
    );
  if (plannerOf(task) !== caller.personId)
    throw new Refusal(
      'forbidden',
      `${ref} is someone else's task. It must be assigned to this person first.`,
    );
}
