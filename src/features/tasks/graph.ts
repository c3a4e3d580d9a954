// Edits to dependencies and parent links. Callers hold the workspace's graph lock.
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/fields.ts';
import { lock } from '../../core/locks.ts';
import { seesTask } from '../../core/visibility.ts';
import { findCycle, type Links } from './cycles.ts';
import { lockTaskById, lockTasks, noSuchTask, saveTask, type Task, taskRef } from './task.ts';

/** Two edits that are each harmless can make a cycle together, so they go one at a time. */
export const lockGraph = (ctx: Context) => lock(ctx, 'graph', ctx.caller.workspaceId);

/** Locks the tasks that another is about to depend on, so that none can finish unnoticed meanwhile. */
export async function lockDependencies(ctx: Context, numbers: number[]): Promise<Task[]> {
  const tasks = await lockTasks(
    ctx,
    sql`t.number = any(${numbers}) and ${seesTask(ctx.caller, 't')} and t.deleted_at is null order by t.id`,
  );
  const missing = numbers.find((number) => !tasks.some((task) => task.number === number));
  if (missing !== undefined) throw noSuchTask(missing);
  return tasks;
}

export function addDependencies(
  { db, caller }: Context,
  edges: [taskId: number, dependsOnId: number][],
): void {
  if (edges.length === 0) return;
  const targets = edges.map(([, id]) => id);
  db.send(sql`
    insert into dependencies (workspace_id, task_id, depends_on_id)
    select ${caller.workspaceId}, * from unnest(${edges.map(([id]) => id)}::bigint[], ${targets}::bigint[])
    on conflict do nothing`);
  db.send(sql`update tasks set has_dependents = true where id = any(${targets}) and not has_dependents`);
}

/** Readies a locked task to take `count` more subtasks, with `height` levels below them. */
export async function makeRoomBelow(
  ctx: Context,
  parent: Task,
  { count = 1, height = 0 } = {},
): Promise<void> {
  if (parent.status === 'proposed') {
    throw new Refusal(
      'precondition_failed',
      `${taskRef(parent)} is only a proposal. Add subtasks once it is accepted.`,
    );
  }
  // Locks each ancestor on the way, which readiness relies on.
  let depth = 1;
  for (let above = parent; above.parent_id !== null; depth++)
    above = await lockTaskById(ctx, above.parent_id);
  if (depth + height > LIMITS.depth) {
    throw new Refusal(
      'validation',
      `Subtasks go ${LIMITS.depth} deep at most. Choose a parent nearer the top.`,
    );
  }
  const { present } = await ctx.db.row(sql<{ present: number }>`
    select count(*) as present from tasks where parent_id = ${parent.id} and deleted_at is null`);
  if (present + count > LIMITS.list) {
    throw new Refusal(
      'validation',
      `A task has ${LIMITS.list} subtasks at most, and ${taskRef(parent)} has ${present}. Group some under a subtask.`,
    );
  }
  if (!parent.has_subtasks) saveTask(ctx, parent, { has_subtasks: true });
}

export function cycleRefusal(refs: string[]): Refusal {
  const shown = refs.length > 30 ? [...refs.slice(0, 15), '…', ...refs.slice(-15)] : refs;
  return new Refusal(
    'validation',
    `That would make a cycle, in which nothing can start: ${shown.join(' → ')}. Drop one of those dependencies or parent links.`,
    { cycle: shown },
  );
}

/** Refuses the transaction if the links it has written put this task on a cycle. */
export async function refuseCycles(ctx: Context, id: number): Promise<void> {
  const reached = await ctx.db.rows(sql<Links & { number: number; visible: boolean }>`
    with recursive reach (id, finish) as (
      select ${id}::bigint, true
      union select next.* from reach, lateral (
        select reach.id, false
        union all select c.id, true from tasks c where reach.finish and c.parent_id = reach.id
        union all select d.depends_on_id, true from dependencies d where d.task_id = reach.id
        union all select t.parent_id, false from tasks t where t.id = reach.id and t.parent_id is not null) next)
    select t.id, t.number, t.parent_id, ${seesTask(ctx.caller, 't')} as visible,
      to_json(array(select depends_on_id from dependencies where task_id = t.id)) as depends_on
    from tasks t where t.id = any(array(select id from reach)) order by t.id <> ${id}`);
  const cycle = findCycle(reached);
  if (!cycle) return;
  const refs = new Map(reached.filter((task) => task.visible).map((task) => [task.id, taskRef(task)]));
  throw cycleRefusal(cycle.map((member) => refs.get(member) ?? 'a task you cannot see'));
}
