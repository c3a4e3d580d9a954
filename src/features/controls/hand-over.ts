// What becomes of a removed person's work. The caller is the heir.
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { lockDecisions, redirectDecision } from '../decisions/index.ts';
import { closeRun, lockRunsToEnd } from '../runs/index.ts';
import { lockTasks, move, type Task, wakeAgents, withSubtasks } from '../tasks/index.ts';

type Placed = Pick<Task, 'id' | 'owner_id' | 'assignee_id' | 'project_id'>;

/** The claims end with no strike against their tasks, which are not to blame. */
async function stopAgents(ctx: Context, personId: number, actorIds: number[]): Promise<void> {
  const runs = await lockRunsToEnd(ctx, sql`r.person_id = ${personId} and r.ended_at is null`);
  for (const task of await lockTasks(ctx, sql`t.holder_id = any(${actorIds}) order by t.id`))
    await move(ctx, task, 'interrupt');
  for (const run of runs) await closeRun(ctx, run, { stopped: 'abandoned' });
}

/**
 * The heir comes to own each task that is open or that someone else could reopen. Closed private ones stay unseen.
 * A task of one of the agents goes to any agent of its owner. One that was assigned to the person goes
 * to the heir, or back to its owner if it is another's private task.
 */
async function passTasks(ctx: Context, personId: number, actorIds: number[]): Promise<number> {
  const { workspaceId, personId: heir } = ctx.caller;
  const isOpen = sql`(t.closed_at is null and t.deleted_at is null)`;
  const alive = withSubtasks(sql`
    select t.id from tasks t where t.workspace_id = ${workspaceId} and t.owner_id = ${personId}
      and (${isOpen} or t.project_id is not null or t.assignee_id <> all(${actorIds}))`);
  const changed = await ctx.db.rows(sql<Placed & { before: Omit<Placed, 'id' | 'project_id'> }>`
    with old as materialized (
      select t.id, t.owner_id, t.assignee_id from tasks t
      where t.id = any(${alive} || array(select id from tasks where assignee_id = any(${actorIds}) and owner_id <> ${personId}))
        and (t.owner_id = ${personId} or t.assignee_id = any(${actorIds}) and (t.for_agents or ${isOpen}))
      order by t.id for no key update)
    update tasks t set version = version + 1, updated_at = now(),
      owner_id = case when t.owner_id = ${personId} then ${heir} else t.owner_id end,
      assignee_id = case
        when t.assignee_id = ${personId} and ${isOpen} then
          case when t.owner_id = ${personId} or t.project_id is not null then ${heir} else t.owner_id end
        when t.assignee_id = any(${actorIds}) and t.for_agents then null
        else t.assignee_id end
    from old where t.id = old.id
    returning t.id, t.owner_id, t.assignee_id, t.project_id,
      json_build_object('owner_id', old.owner_id, 'assignee_id', old.assignee_id) as before`);
  for (const { before, ...task } of changed) {
    const fields = (['owner', 'assignee'] as const).filter(
      (name) => task[`${name}_id`] !== before[`${name}_id`],
    );
    ctx.record({ type: 'task.updated', task_id: task.id, data: { fields }, before });
    wakeAgents(ctx, task);
  }
  return changed.length;
}

async function passDecisions(ctx: Context, personId: number): Promise<number> {
  const { caller } = ctx;
  const open = await lockDecisions(
    ctx,
    sql`d.workspace_id = ${caller.workspaceId} and d.status = 'open' and d.person_id = ${personId}`,
  );
  for (const decision of open) redirectDecision(ctx, decision);
  return open.length;
}

export async function handOver(ctx: Context, personId: number) {
  // A call that is adding a row in their name holds its actor, so this waits for it and then sees the row.
  const actors = await ctx.db.rows(sql<{ id: number }>`
    select id from actors where id = ${personId} or person_id = ${personId} order by id for update`);
  const actorIds = actors.map(({ id }) => id);
  await stopAgents(ctx, personId, actorIds);
  return { tasks: await passTasks(ctx, personId, actorIds), decisions: await passDecisions(ctx, personId) };
}
