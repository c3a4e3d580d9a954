// What must always hold, as queries. Each selects the workspace and number of the rows that break it.
import { type RawBuilder, sql } from 'kysely';
import type { Session } from '../../../platform/postgres/session.ts';
import { MUST_WAIT } from '../../tasks/index.ts';

const tasksWhere = (broken: RawBuilder<unknown>) =>
  sql`select t.workspace_id, 'T-' || t.number as ref from tasks t where ${broken}`;
const decisionsWhere = (broken: RawBuilder<unknown>) =>
  sql`select d.workspace_id, 'D-' || d.number as ref from decisions d left join tasks t on t.id = d.task_id where ${broken}`;

const INVARIANTS: Record<string, RawBuilder<unknown>> = {
  "A task's status agrees with its open decision": tasksWhere(sql`
    (select replace(kind, 'permission', 'question') from decisions where task_id = t.id and status = 'open' and blocking) is distinct from
    case when t.deleted_at is null then case t.status
      when 'needs_input' then 'question' when 'plan_review' then 'plan'
      when 'in_review' then 'completion' when 'proposed' then 'proposal' end end`),
  'Stored readiness agrees with its definition': tasksWhere(sql`t.waiting <> ${MUST_WAIT}`),
  'Only a task in progress for agents is held': tasksWhere(sql`t.claim_id is not null
    and (t.status <> 'in_progress' or not t.for_agents or t.deleted_at is not null or t.archived_at is not null)`),
  'A claim is whole': tasksWhere(
    sql`num_nulls(t.claim_id, t.holder_id, t.claimed_at, t.lease_minutes, t.lease_expires_at) not in (0, 5)`,
  ),
  'No ended run holds a task': tasksWhere(
    sql`(select ended_at from runs where id = t.claim_run_id) is not null`,
  ),
  'No task had two holders at once': tasksWhere(sql`exists (
    select from (
      select started_at, lag(ended_at) over (order by started_at, ended_at) as free_at from (
        select started_at, ended_at from past_claims where task_id = t.id
        union all select t.claimed_at, 'infinity') claims) turns
    where started_at < free_at)`),
  'A task has a closing time exactly when it is closed': tasksWhere(
    sql`(t.closed_at is not null) <> (t.status in ('done', 'cancelled'))`,
  ),
  'A task for agents is guarded': tasksWhere(sql`t.for_agents and not t.guarded`),
  "A subtask is in its parent's project": tasksWhere(sql`
    t.parent_id is not null and t.project_id is distinct from (select project_id from tasks where id = t.parent_id)`),
  "A task's hints miss nothing": tasksWhere(sql`
    not t.has_dependents and exists (select from dependencies where depends_on_id = t.id)
    or not t.has_subtasks and exists (select from tasks c where c.parent_id = t.id)
    or not t.has_decisions and exists (select from decisions where task_id = t.id)`),
  'No decision is open on a closed or deleted task': decisionsWhere(
    sql`d.status = 'open' and (t.closed_at is not null or t.deleted_at is not null)`,
  ),
  'Only people answer': decisionsWhere(
    sql`d.status = 'answered' and (select kind from actors where id = d.closed_by) <> 'person'`,
  ),
  'Each open decision has a delivery': decisionsWhere(sql`d.status = 'open'
    and not exists (select from outbox where job = 'deliver-decision' and subject_id = d.id)
    and not exists (select from deliveries where decision_id = d.id and (state in ('sent', 'held') or problem is not null))
    and not exists (select from deliveries where person_id = d.person_id and state <> 'ended' and d.id = any(listed))`),
  'No ended decision keeps its buttons': decisionsWhere(sql`d.status <> 'open'
    and exists (select from deliveries where decision_id = d.id and state in ('sending', 'sent') and problem is null)
    and not exists (select from outbox where job = 'deliver-decision' and subject_id = d.id)`),
};

export interface Breach {
  invariant: string;
  workspace_id: number;
  ref: string;
}

/** Checks one workspace or all, and returns the first few breaches of each invariant. Safe beside a busy server. */
export async function checkInvariants(db: Session, workspaceId?: number): Promise<Breach[]> {
  const within = workspaceId ? sql`where workspace_id = ${workspaceId}` : sql``;
  const checks = Object.entries(INVARIANTS).map(([invariant, broken]) =>
    db.rows(
      sql<Breach>`select ${invariant}::text as invariant, * from (${broken}) broken ${within} limit 10`,
    ),
  );
  return (await Promise.all(checks)).flat();
}
