import type { Fields } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { indexForSearch } from '../search/index.ts';
import { saveTask, type Task, type TaskChanges, type TaskRow, taskRef } from './task.ts';

const SEARCHED = ['title', 'description', 'notes_for_agent', 'labels', 'references'] as const;
const PLACED = ['day_order', 'start_minute', 'duration_minutes', 'all_day', 'series_id'] as const;
const EDITED = [
  ...SEARCHED,
  ...PLACED,
  'priority',
  'due_at',
  'due_date',
  'source',
  'created_by',
  'version',
  'highest_removed_criterion',
] as const;

/** A locked task with the fields that an edit compares. */
export type WholeTask = Task & Pick<TaskRow, (typeof EDITED)[number]>;

export async function withFields({ db }: Context, task: Task): Promise<WholeTask> {
  return Object.assign(
    task,
    await db.selectFrom('tasks').select(EDITED).where('id', '=', task.id).executeTakeFirstOrThrow(),
  );
}

export function indexTasks(
  ctx: Context,
  tasks: Pick<TaskRow, (typeof SEARCHED)[number] | 'id' | 'number' | 'criteria'>[],
) {
  indexForSearch(
    ctx,
    tasks.map((task) => ({
      kind: 'task',
      subject_id: task.id,
      task_id: task.id,
      title: `${taskRef(task)} ${task.title}`,
      body: [
        task.description,
        task.notes_for_agent,
        ...task.labels,
        ...task.references,
        ...task.criteria.map(({ text }) => text),
      ].join('\n'),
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
  if ([...SEARCHED, 'criteria'].some((column) => column in changes)) indexTasks(ctx, [task]);
}
