// Who may see what. Every query that reads tasks, or what hangs on them, takes its condition from here.
import { type RawBuilder, sql } from 'kysely';
import type { Caller } from './caller.ts';

type Condition = RawBuilder<boolean>;

/**
 * A project's tasks are the whole workspace's. A task with no project is its owner's and its
 * assignee's, with their agents; its steps go with it, at any depth. A key bound to a project sees that project only.
 */
export function seesTask(caller: Caller, alias: string): Condition {
  const t = sql.raw(alias);
  const inWorkspace = sql<boolean>`${t}.workspace_id = ${caller.workspaceId}`;
  if (caller.kind === 'system') return inWorkspace;
  if (caller.projectId) return sql`(${inWorkspace} and ${t}.project_id = ${caller.projectId})`;
  return sql`(${inWorkspace} and (
    ${t}.owner_id = ${caller.personId} or ${t}.project_id is not null
    or coalesce(${t}.assignee_id, assignee_above(${t}.parent_id)) in (${caller.actorId}, ${caller.personId})))`;
}

/** What has no task (a run, a lone question, a change of settings) is its person's, with their agents. */
export function seesPersonal(caller: Caller, alias: string): Condition {
  const row = sql.raw(alias);
  const inWorkspace = sql<boolean>`${row}.workspace_id = ${caller.workspaceId}`;
  if (caller.kind === 'system') return inWorkspace;
  return sql`(${inWorkspace} and ${row}.person_id = ${caller.personId} and ${seesProject(caller, `${alias}.project_id`)})`;
}

/** A decision or event goes with its task, joined as `task`, and is personal if it has none. */
export function seesAttached(caller: Caller, alias: string, task: string): Condition {
  const row = sql.raw(alias);
  return sql`(${row}.workspace_id = ${caller.workspaceId} and
    case when ${row}.task_id is null then ${seesPersonal(caller, alias)} else ${seesTask(caller, task)} end)`;
}

/** For rows that are the whole workspace's, less what a key's project hides. */
export function seesProject(caller: Caller, column: string): Condition {
  return caller.projectId ? sql`${sql.raw(column)} = ${caller.projectId}` : sql`true`;
}

/** A standing answer goes with its project, and is its person's if it has none. */
export function seesStandingAnswer(caller: Caller, alias: string): Condition {
  const row = sql.raw(alias);
  return sql`(${row}.workspace_id = ${caller.workspaceId} and ${seesProject(caller, `${alias}.project_id`)}
    and (${row}.project_id is not null or ${row}.person_id = ${caller.personId}))`;
}

/** An event goes with its task or its person, but what befalls the whole workspace is seen by all in it. */
export function seesEvent(caller: Caller, alias: string, task: string): Condition {
  const row = sql.raw(alias);
  return sql`(${row}.workspace_id = ${caller.workspaceId} and (${row}.type like 'workspace.%' or ${seesAttached(caller, alias, task)}))`;
}
