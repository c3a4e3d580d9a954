// Takes away what an agent added, unless something else has come to rest on it.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Obstacle } from '../../../core/reversals.ts';
import { type Task, trashTask } from '../../tasks/index.ts';
import type { Change } from './changes.ts';

export async function removeTask(ctx: Context, task: Task): Promise<void> {
  const { subtasks, dependents } = await ctx.db.row(sql<{ subtasks: boolean; dependents: boolean }>`
    select exists (select from tasks where parent_id = ${task.id} and deleted_at is null) as subtasks,
      exists (select from dependencies d where d.depends_on_id = ${task.id}
        and (select deleted_at from tasks where id = d.task_id) is null) as dependents`);
  if (subtasks) throw new Obstacle('It has subtasks that stay.');
  if (dependents) throw new Obstacle('A task that stays depends on it.');
  await trashTask(ctx, task);
}

/** The agent's own tasks in the trash leave the project, and stay in the trash. */
export async function removeProject(ctx: Context, { id, project_id, actor_id, data }: Change): Promise<void> {
  const { db, caller } = ctx;
  // Whoever is adding to the project holds its row, so the next statement sees what they added.
  db.send(sql`select from projects where id = ${project_id} for update`);
  const { used, edited } = await db.row(sql<{ used: boolean; edited: boolean }>`
    select exists (select from tasks where project_id = ${project_id} and (deleted_at is null or created_by <> ${actor_id}))
        or exists (select from keys where project_id = ${project_id})
        or exists (select from standing_answers where project_id = ${project_id}) as used,
      exists (select from events where id > ${id} and type = 'project.updated' and project_id = ${project_id}
        and actor_id <> ${actor_id} and workspace_id = ${caller.workspaceId}) as edited`);
  if (edited) throw new Obstacle('A person has edited the project since.');
  if (used) throw new Obstacle('The project is in use.');
  db.send(sql`update tasks set project_id = null where project_id = ${project_id}`);
  db.send(sql`delete from projects where id = ${project_id}`);
  ctx.record({ type: 'project.undone', project_id, data: { title: data?.title } });
}
