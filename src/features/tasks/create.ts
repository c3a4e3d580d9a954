import { sql } from 'kysely';
import type { NewCriterion } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { takeNumbers } from '../../core/refs.ts';
import { numbered } from './criteria.ts';
import { indexTasks } from './edit.ts';
import { DEFAULTS, GIVEN_COLUMNS, type GivenColumn, type OptionalColumn, type TaskRow } from './fields.ts';
import { isWorkable, redeliverReviews, wakeAgents } from './task.ts';

export type TaskPlace = Pick<TaskRow, 'id' | 'number'>;

export type NewTask = Pick<TaskRow, GivenColumn> &
  Partial<Pick<TaskRow, Exclude<OptionalColumn, 'criteria'> | 'created_at' | 'updated_at'>> & {
    criteria?: NewCriterion[];
  };

const COLUMNS = sql.raw([...GIVEN_COLUMNS, ...Object.keys(DEFAULTS)].map((name) => `"${name}"`).join(', '));

/** Ids and numbers for tasks that are about to be inserted, so that they can name one another. */
export async function reserveTasks(ctx: Context, count: number): Promise<TaskPlace[]> {
  const [first, ids] = await Promise.all([
    takeNumbers(ctx, 'task', count),
    ctx.db.rows(sql<{ id: number }>`select nextval('tasks_id_seq') as id from generate_series(1, ${count})`),
  ]);
  return ids.map(({ id }, index) => ({ id, number: first + index }));
}

export const reserveTask = async (ctx: Context) => (await reserveTasks(ctx, 1))[0] as TaskPlace;

function withDefaults(task: NewTask) {
  const row: Record<string, unknown> = { ...DEFAULTS };
  for (const [name, value] of Object.entries(task)) if (value !== undefined) row[name] = value;
  return Object.assign(row as Required<NewTask>, { criteria: numbered(task.criteria ?? []) });
}

/** Inserts tasks, parents no later than their subtasks. If they have links, the caller refreshes readiness. */
export function insertTasks(ctx: Context, tasks: NewTask[]): void {
  const { db, caller } = ctx;
  const rows = tasks.map(withDefaults);
  db.send(sql`
    insert into tasks (workspace_id, created_by, created_at, updated_at, ${COLUMNS}) overriding system value
    select ${caller.workspaceId}, ${caller.actorId}, coalesce(created_at, now()), coalesce(updated_at, now()), ${COLUMNS}
    from json_populate_recordset(null::tasks, ${JSON.stringify(rows)})`);
  indexTasks(ctx, rows);
  redeliverReviews(
    ctx,
    rows.map(({ parent_id }) => parent_id),
  );
  for (const task of rows) {
    ctx.record({ type: 'task.created', task_id: task.id });
    if (task.for_agents && isWorkable(task)) wakeAgents(ctx, task);
  }
}
