import { sql } from 'kysely';
import type { NewCriterion } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { takeNumbers } from '../../core/refs.ts';
import { numbered } from './criteria.ts';
import { indexTasks } from './edit.ts';
import { isWorkable, redeliverReviews, type TaskRow, wakeAgents } from './task.ts';

/** What a new task has unless it says otherwise. Insert names exactly these columns. */
const BLANK = {
  description: null,
  notes_for_agent: null,
  references: [],
  labels: [],
  criteria: [],
  priority: 0,
  due_at: null,
  due_date: null,
  source: null,
  requested_by: null,
  return_to: null,
  project_id: null,
  parent_id: null,
  from_plan: false,
  plan_order: null,
  assignee_id: null,
  for_agents: false,
  guarded: false,
  agent_ok: false,
  needs_plan: false,
  status: 'not_started',
  blocked_reason: null,
  blocked_by_agent: false,
  proof: null,
  has_subtasks: false,
  has_dependents: false,
  waiting: false,
  closed_at: null,
  archived_at: null,
  day: null,
  day_order: null,
  start_minute: null,
  duration_minutes: null,
  all_day: false,
  bucket: null,
  repeat: null,
  series_id: null,
  occurs_on: null,
  not_before: null,
} satisfies Partial<TaskRow>;

export type TaskPlace = Pick<TaskRow, 'id' | 'number'>;

export type NewTask = TaskPlace &
  Pick<TaskRow, 'title' | 'owner_id'> &
  Partial<Pick<TaskRow, Exclude<keyof typeof BLANK, 'criteria'> | 'created_at' | 'updated_at'>> & {
    criteria?: NewCriterion[];
  };

const COLUMNS = sql.raw(
  ['id', 'number', 'title', 'owner_id', ...Object.keys(BLANK)].map((name) => `"${name}"`).join(', '),
);

/** Ids and numbers for tasks that are about to be inserted, so that they can name one another. */
export async function reserveTasks(ctx: Context, count: number): Promise<TaskPlace[]> {
  const [first, ids] = await Promise.all([
    takeNumbers(ctx, 'task', count),
    ctx.db.rows(sql<{ id: number }>`select nextval('tasks_id_seq') as id from generate_series(1, ${count})`),
  ]);
  return ids.map(({ id }, index) => ({ id, number: first + index }));
}

export const reserveTask = async (ctx: Context) => (await reserveTasks(ctx, 1))[0] as TaskPlace;

function withBlanks(task: NewTask) {
  const row: Record<string, unknown> = { ...BLANK };
  for (const [name, value] of Object.entries(task)) if (value !== undefined) row[name] = value;
  return Object.assign(row as Required<NewTask>, { criteria: numbered(task.criteria ?? []) });
}

/** Inserts tasks, parents no later than their subtasks. If they have links, the caller refreshes readiness. */
export function insertTasks(ctx: Context, tasks: NewTask[]): void {
  const { db, caller } = ctx;
  const rows = tasks.map(withBlanks);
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
