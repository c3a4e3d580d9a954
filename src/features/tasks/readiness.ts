// What holds a task up in the graph. `waiting` stores the answer, so that the queue is one index.
import { type RawBuilder, sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { type Task, wakeAgents } from './task.ts';

/**
 * Joins the tasks whose `column` is `value`, as `alias`. `offset 0` keeps Postgres from merging the subquery
 * into a join. It would then scan all of `tasks` when the other side is a recursive query of unknown size.
 */
export const tasksWith = (column: 'id' | 'parent_id', value: string, alias: string) =>
  sql.raw(`lateral (select * from tasks where ${column} = ${value} offset 0) ${alias}`);

/** The ids of all that task `t` follows: its own and its ancestors' dependencies, and its queued subtasks. */
export const PREDECESSORS = sql`(
  with recursive line as (
    select t.id, t.parent_id
    union all select above.id, above.parent_id from line, ${tasksWith('id', 'line.parent_id', 'above')})
  select unnest(array(select depends_on_id from dependencies where task_id = line.id)) as id from line
  union select c.id from tasks c
    where c.parent_id = t.id and c.for_agents and c.status <> 'proposed' and c.archived_at is null)`;

/** Whether predecessor `b` still holds up task `t`. */
export const HOLDS_UP = sql.raw(`(b.closed_at is null and b.deleted_at is null and not (
  b.status = 'in_review' and exists (select from projects p where p.id = t.project_id and p.build_on_review offset 0)))`);

/** The ids of the cancelled and archived tasks above task `t`. Nothing below one of those is worked on. */
export const STOPPED_ABOVE = sql`(
  with recursive line as (
    select t.parent_id, null::bigint as stopped
    union all select above.parent_id, case when above.status = 'cancelled' or above.archived_at is not null then above.id end
    from line, ${tasksWith('id', 'line.parent_id', 'above')})
  select stopped as id from line where stopped is not null)`;

/** The definition of `waiting` for task `t`. */
export const MUST_WAIT = sql<boolean>`(
  exists (select from ${PREDECESSORS} earlier, ${tasksWith('id', 'earlier.id', 'b')} where ${HOLDS_UP})
  or t.parent_id is not null and exists ${STOPPED_ABOVE})`;

/** The ids of the tasks that `roots` selects, and of all below them. */
export const withSubtasks = (roots: RawBuilder<unknown>) => sql`array(
  with recursive subtree (id) as (
    ${roots} union select c.id from subtree, ${tasksWith('parent_id', 'subtree.id', 'c')})
  select id from subtree)`;

const lockInOrder = (ids: RawBuilder<unknown>) =>
  sql`select count(*) from (select from tasks where id = any(${ids}) order by id for no key update) locked`;

async function recompute(ctx: Context, ids: RawBuilder<unknown>): Promise<void> {
  // Locked by a statement of its own, so that the next one sees all that was committed during the wait.
  ctx.db.send(lockInOrder(ids));
  const changed = await ctx.db.rows(sql<Pick<Task, 'assignee_id' | 'owner_id' | 'project_id'>>`
    with changed as (
      update tasks t set waiting = not waiting where t.id = any(${ids}) and t.waiting <> ${MUST_WAIT}
      returning assignee_id, owner_id, project_id, claimable)
    select distinct assignee_id, owner_id, project_id from changed where claimable`);
  for (const task of changed) wakeAgents(ctx, task);
}

/** Recomputes `waiting` for these tasks alone. */
export const refreshOnly = (ctx: Context, ids: number[]) => recompute(ctx, sql`${ids}::bigint[]`);

/** Recomputes `waiting` for the tasks that `roots` selects and all below them, which inherit dependencies. */
export function refreshSubtrees(ctx: Context, roots: RawBuilder<unknown>): Promise<void> {
  // Whoever adds a subtask holds all its ancestors, so once the roots are ours no subtask is missed.
  ctx.db.send(lockInOrder(sql`array(${roots})`));
  return recompute(ctx, withSubtasks(roots));
}

/** Recomputes all that may have been waiting for this task. */
export async function refreshAround(ctx: Context, task: Task): Promise<void> {
  if (task.has_dependents)
    await refreshSubtrees(ctx, sql`select task_id from dependencies where depends_on_id = ${task.id}`);
  if (task.parent_id !== null) await refreshOnly(ctx, [task.parent_id]);
}
