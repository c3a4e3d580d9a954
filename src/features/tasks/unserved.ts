// Why a ready task would wait for ever: no key and no runner could take it.
import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import { hasEveryLabel } from './filters.ts';
import { IS_READY } from './lanes.ts';
import { belongsInJson, workedIn } from './repositories.ts';

export interface Unserved {
  cause: 'no_key' | 'other_project' | 'runners';
  worked_in: string | null;
}

/**
 * The agents' keys that may claim, with a row for each runner that has used one. A key that no runner has used
 * is taken to be an MCP client's, which can claim anything that it sees.
 */
const workingKeys = (caller: Caller) => sql`
  select a.id, a.person_id, a.shared, k.project_id, r.labels, r.repositories
  from actors a join keys k on k.person_id = a.person_id and k.actor_id = a.id
    left join runners r on r.key_id = k.id
  where a.workspace_id = ${caller.workspaceId} and k.scope = 'write' and 'work' = any(k.tools)
    and k.revoked_at is null and k.writes_disabled_at is null and coalesce(k.expires_at > now(), true)`;

const IN_LANE = sql`(t.lane in (k.id, k.person_id) or (k.shared and t.assignee_id is null and t.project_id is not null))`;
const IN_PROJECT = sql`(k.project_id is null or k.project_id is not distinct from t.project_id)`;
const IS_TAKEN = sql`(k.repositories is null or (${belongsInJson(sql`k.repositories`)} and ${hasEveryLabel(sql`k.labels`)}))`;

/** An `Unserved` for task `t`, or null if it could be taken. The keys are read once for all of a statement's rows. */
export const unservedColumn = (caller: Caller) => sql`
  case when ${IS_READY} then (
    with k as materialized (${workingKeys(caller)})
    select json_build_object('worked_in', ${workedIn('name')}, 'cause', case
      when not exists (select from k where ${IN_LANE}) then 'no_key'
      when not exists (select from k where ${IN_LANE} and ${IN_PROJECT}) then 'other_project'
      else 'runners' end)
    where not exists (select from k where ${IN_LANE} and ${IN_PROJECT} and ${IS_TAKEN})) end`;

export function unservedWords(
  { cause, worked_in }: Unserved,
  task: { assignee: string | null; project: string | null },
): string {
  if (cause === 'no_key')
    return `${task.assignee ? `The agent ${task.assignee} has no` : 'No agent has a'} key that may work it. Run \`nightdesk init\` in a repository, or connect an agent.`;
  const mend = task.project ? 'Start a runner for it' : 'Give it a project';
  if (cause === 'other_project') return `The agents' keys are all for other projects. ${mend}.`;
  return worked_in
    ? `It belongs in ${worked_in}, and no runner there takes it. Start one there.`
    : `The runners take only other projects' tasks, or other labels. ${mend}.`;
}
