import { sql } from 'kysely';
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { noSuch, titleTaken } from '../../../core/refusals.ts';
import { foldCase } from '../../../core/text.ts';
import { seesProject } from '../../../core/visibility.ts';

export interface Project {
  id: string;
  title: string;
  description: string | null;
  build_on_review: boolean;
  status: string;
}

export const PROJECT_COLUMNS = ['id', 'title', 'description', 'build_on_review', 'status'] as const;

export const projectView = ({ id, title, description, build_on_review, status }: Project) =>
  compact({ id, title, status, description, build_on_review: flag(build_on_review) });

export function visibleProjects({ db, caller }: Context) {
  return db
    .selectFrom('projects')
    .where('workspace_id', '=', caller.workspaceId)
    .where(seesProject(caller, 'id'));
}

/** The project with that title or id, if the caller can see one. */
export function lookUpProject(ctx: Context, name: string): Promise<Project | undefined> {
  const key = foldCase(name);
  return visibleProjects(ctx)
    .select(PROJECT_COLUMNS)
    .where(sql<boolean>`(title_key = ${key} or id::text = ${key})`)
    .executeTakeFirst();
}

/** The project with that title or id. An unknown one is refused, never replaced by a guess. */
export async function findProject(ctx: Context, name: string): Promise<Project> {
  const project = await lookUpProject(ctx, name);
  if (project) return project;
  const titles = (await visibleProjects(ctx).select('title').execute()).map(({ title }) => title);
  throw noSuch('project', name, titles);
}

export async function createProject(ctx: Context, fields: { title: string }): Promise<Project> {
  const project = await ctx.db
    .insertInto('projects')
    .values({
      ...fields,
      workspace_id: ctx.caller.workspaceId,
      title_key: foldCase(fields.title),
      created_by: ctx.caller.actorId,
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning(PROJECT_COLUMNS)
    .executeTakeFirst();
  if (!project) throw titleTaken('project', fields.title);
  ctx.record({ type: 'project.created', project_id: project.id, data: { title: project.title } });
  return project;
}
