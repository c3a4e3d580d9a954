// Keeps a task in one repository. The first runner to claim a task binds it, and its project, to its own.
import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import type { ServedRepository } from '../../../db/shapes.ts';
import { compact } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { line, list } from '../../core/fields.ts';
import { lock } from '../../core/locks.ts';
import type { Condition } from './filters.ts';
import { findProject } from './projects/project.ts';

const MOST_REPOSITORIES = 100;

export const repositoryFields = {
  name: line().describe('Its machine and folder'),
  ids: list(line(100), 10).min(1).describe('Two repositories are the same if they share one of these'),
};

export const repositoriesArgument = () =>
  list(z.object({ ...repositoryFields, project: line().optional() }), MOST_REPOSITORIES)
    .optional()
    .describe("For a runner: where it works. One that names a project takes only that project's tasks");

type Given = NonNullable<z.output<ReturnType<typeof repositoriesArgument>>>;

export const readRepositories = (ctx: Context, given: Given): Promise<ServedRepository[]> =>
  Promise.all(
    given.map(async ({ project, ...repository }) => ({
      ...repository,
      project_id: project === undefined ? null : (await findProject(ctx, project)).id,
    })),
  );

/** A column of the row that binds task `t`: its project's, or its own if it has no project. */
export const workedIn = (column: 'name' | 'ids') =>
  sql.raw(`(case when t.project_id is null then (select ${column} from worked_in where task_id = t.id)
    else (select ${column} from worked_in where project_id = t.project_id) end)`);

const asJson = (repositories: ServedRepository[]) => sql`${JSON.stringify(repositories)}::jsonb`;

/** A FROM clause: those of the repositories in a JSON list, as `here`, whose project allows task `t`. */
const forItsProject = (repositories: RawBuilder<unknown>) => sql`
  jsonb_to_recordset(${repositories}) here (name text, ids text[], project_id uuid)
  where (here.project_id is null or here.project_id = t.project_id)`;

const IS_ITS_REPOSITORY = sql`coalesce(${workedIn('ids')} && here.ids, true)`;

/** Task `t` may be worked in one of the repositories of a JSON list. */
export const belongsInJson = (repositories: RawBuilder<unknown>): Condition =>
  sql`exists (select from ${forItsProject(repositories)} and ${IS_ITS_REPOSITORY})`;

export const belongsIn = (repositories: ServedRepository[]) => belongsInJson(asJson(repositories));

/** A runner with these repositories would take task `t`, were it not bound to another. */
export const belongsElsewhere = (repositories: ServedRepository[]): Condition =>
  sql`exists (select from ${forItsProject(asJson(repositories))}) and not ${belongsIn(repositories)}`;

/** Taken before a binding is read, so that two runners cannot both be the first in one project. */
export const lockBindings = (ctx: Context) => lock(ctx, 'repositories', ctx.caller.workspaceId);

/** Binds a project or a task to a repository, in place of any other. */
export function bind(
  { db, caller }: Context,
  column: 'project_id' | 'task_id',
  id: string | number,
  { name, ids }: Pick<ServedRepository, 'name' | 'ids'>,
): void {
  db.send(sql`
    insert into worked_in (workspace_id, ${sql.raw(column)}, name, ids)
    values (${caller.workspaceId}, ${id}, ${name}, ${ids})
    on conflict (${sql.raw(column)}) do update set name = excluded.name, ids = excluded.ids`);
}

/**
 * Binds a task that has just been claimed to the first repository that it belongs in. Returns that one's name, and
 * that of another checkout in which the task was last worked. A checkout's first id is its own, which no clone shares.
 */
export async function bindTask(
  ctx: Context,
  task: { id: number; project_id: string | null },
  repositories: ServedRepository[],
): Promise<{ repository: string; moved_from?: string }> {
  const repository = await ctx.db.row(sql<ServedRepository & { moved_from: string | null }>`
    select here.*, (select name from worked_in where task_id = t.id and ids[1] <> here.ids[1]) as moved_from
    from tasks t, ${forItsProject(asJson(repositories))} and ${IS_ITS_REPOSITORY} and t.id = ${task.id}
    order by here.project_id nulls last limit 1`);
  bind(ctx, 'task_id', task.id, repository);
  if (task.project_id) bind(ctx, 'project_id', task.project_id, repository);
  return compact({ repository: repository.name, moved_from: repository.moved_from });
}
