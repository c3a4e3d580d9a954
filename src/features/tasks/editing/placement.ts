// Which project and parent a task has. A subtask is always in its parent's project.
import type { Context } from '../../../core/context.ts';
import { readMoment } from '../../../core/dates-in-words.ts';
import { Refusal } from '../../../core/errors.ts';
import { findProject } from '../projects/project.ts';
import { type Task, taskRef } from '../task.ts';

/** The project of a task with this parent, when the caller asks for `project` (`null` is none). */
export async function projectUnder(
  ctx: Context,
  parent: Task | null,
  project: string | null | undefined,
  otherwise: string | null,
) {
  const asked = project ? (await findProject(ctx, project)).id : project;
  if (parent && asked !== undefined && asked !== parent.project_id) {
    throw new Refusal(
      'validation',
      `A subtask is in its parent's project. Leave project out, or move ${taskRef(parent)} instead.`,
    );
  }
  if (asked === null && ctx.caller.projectId) {
    throw new Refusal('forbidden', 'This key is bound to a project, so it cannot move a task out of it.');
  }
  if (parent) return parent.project_id;
  return asked === undefined ? otherwise : asked;
}

export function dueColumns({ caller }: Context, due: string | null) {
  const moment = due === null ? undefined : readMoment('due', due, caller.timezone);
  return { due_at: moment?.at ?? null, due_date: moment?.date ?? null };
}
