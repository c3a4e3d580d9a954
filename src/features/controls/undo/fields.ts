// Puts back one field of a task.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { Obstacle } from '../../../core/reversals.ts';
import {
  lockTasks,
  move,
  prepareParent,
  refreshAround,
  refreshBelow,
  relink,
  saveTask,
  type Task,
  type TaskChanges,
} from '../../tasks/index.ts';

/** Links that were sound then may make a cycle now, which shows only once they are written. */
async function tryLinks({ db }: Context, write: () => Promise<void>): Promise<void> {
  db.send(sql`savepoint links`);
  try {
    await write();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    db.send(sql`rollback to savepoint links`);
    throw new Obstacle(error.message);
  } finally {
    db.send(sql`release savepoint links`);
  }
}

async function restoreDependencies(ctx: Context, task: Task, ids: number[]): Promise<void> {
  const wanted = (await lockTasks(ctx, sql`t.id = any(${ids}) order by t.id`)).map(({ id }) => id);
  const rows = await ctx.db
    .selectFrom('dependencies')
    .select('depends_on_id')
    .where('task_id', '=', task.id)
    .execute();
  const before = rows.map(({ depends_on_id }) => depends_on_id);
  const dependencies = {
    before,
    added: wanted.filter((id) => !before.includes(id)),
    removed: before.filter((id) => !wanted.includes(id)),
  };
  await tryLinks(ctx, () => relink(ctx, task, task, { fields: new Map(), dependencies }));
}

async function restorePlace(ctx: Context, task: Task, old: TaskChanges): Promise<void> {
  const { parent_id = task.parent_id, project_id = task.project_id } = old;
  const [parent] = parent_id === null ? [] : await lockTasks(ctx, sql`t.id = ${parent_id}`);
  if (parent_id !== null && (!parent || parent.deleted_at))
    throw new Obstacle('Its old parent has been deleted.');
  const place = { parent_id, project_id: parent ? parent.project_id : project_id };
  const projects = await ctx.db.rows(sql`select from projects where id = ${place.project_id}`);
  if (place.project_id && projects.length === 0) throw new Obstacle('Its old project is gone.');
  const before = { ...task };
  await tryLinks(ctx, async () => {
    if (parent && parent_id !== task.parent_id) await prepareParent(ctx, task, parent);
    saveTask(ctx, task, place);
    await relink(ctx, task, before, {
      fields: new Map([
        ['parent', place],
        ['project', place],
      ]),
    });
  });
}

/** The columns that give a task back to its old assignee, if `old` names one. */
export async function oldAssignment({ db }: Context, task: Task, old: TaskChanges): Promise<TaskChanges> {
  if (!('assignee_id' in old || 'for_agents' in old)) return {};
  const { assignee_id = task.assignee_id, for_agents = task.for_agents } = old;
  const removed = await db.rows(sql`
    select from actors a join people p on p.id = coalesce(a.person_id, a.id)
    where a.id = ${assignee_id} and p.removed_at is not null`);
  if (removed.length > 0) throw new Obstacle('Its old assignee has left the workspace.');
  return { assignee_id, for_agents, guarded: for_agents || (task.guarded && !task.for_agents) };
}

export async function restoreField(ctx: Context, task: Task, old: TaskChanges & { depends_on?: number[] }) {
  if (old.depends_on) return restoreDependencies(ctx, task, old.depends_on);
  if ('parent_id' in old || 'project_id' in old) return restorePlace(ctx, task, old);
  const assignment = await oldAssignment(ctx, task, old);
  if (old.archived_at && task.claim_id) await move(ctx, task, 'interrupt');
  saveTask(ctx, task, { ...old, ...assignment });
  if ('archived_at' in old) await refreshBelow(ctx, task);
  if ('archived_at' in old || 'for_agents' in assignment) await refreshAround(ctx, task);
}
