import type { Fields } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { columns, type TaskRow } from './fields.ts';
import { indexForSearch } from './search/entries.ts';
import { saveTask, type Task, type TaskChanges, taskRef } from './task.ts';

const SEARCHED = columns('searched', true);
const EDITED = columns('loaded', 'edit');

/** A locked task with the fields that an edit compares. */
export type WholeTask = Task & Pick<TaskRow, (typeof EDITED)[number]>;

export async function withFields({ db }: Context, task: Task): Promise<WholeTask> {
  return Object.assign(
    task,
    await db.selectFrom('tasks').select(EDITED).where('id', '=', task.id).executeTakeFirstOrThrow(),
  );
}

const textsOf = (value: TaskRow[(typeof SEARCHED)[number]]) =>
  [value ?? ''].flat().map((item) => (typeof item === 'string' ? item : item.text));

export function indexTasks(
  ctx: Context,
  tasks: Pick<TaskRow, (typeof SEARCHED)[number] | 'id' | 'number'>[],
) {
  indexForSearch(
    ctx,
    tasks.map((task) => ({
      kind: 'task',
      subject_id: task.id,
      task_id: task.id,
      title: `${taskRef(task)} ${task.title}`,
      body: SEARCHED.flatMap((column) => (column === 'title' ? [] : textsOf(task[column]))).join('\n'),
    })),
  );
}

/** Saves an edit and logs it. `fields` names what changed as callers know it; `replaced` adds old values that are not columns. */
export function saveEdit(
  ctx: Context,
  task: WholeTask,
  changes: TaskChanges,
  fields: string[],
  replaced?: Fields,
): void {
  const before = Object.fromEntries(
    Object.keys(changes).map((column) => [column, task[column as keyof WholeTask]]),
  );
  saveTask(ctx, task, { ...changes, version: task.version + 1 });
  ctx.record({
    type: 'task.updated',
    task_id: task.id,
    run_id: task.claim_run_id,
    data: { fields },
    before: { ...before, ...replaced },
  });
  if (SEARCHED.some((column) => column in changes)) indexTasks(ctx, [task]);
}
