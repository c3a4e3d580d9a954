import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import { countOf } from '../../core/paging.ts';
import { seesTask } from '../../core/visibility.ts';
import { hasStatus, IS_DEFERRED, inLanes, LISTED, OPEN } from '../tasks/index.ts';

export type Idle = Record<
  'unassigned' | 'blocked' | 'scheduled' | 'parked' | 'in_review' | 'claimed',
  number
>;

/** The columns of `Idle`: the open tasks that are not ready, by the reason. */
export function idleCounts(caller: Caller) {
  const stalled = (statuses: string, also = sql`true`) =>
    countOf(
      inLanes(
        caller,
        sql`t.closed_at is null and not t.claimable and ${LISTED} and t.status in (${sql.raw(statuses)}) and ${also}`,
      ),
    );
  const seen = sql`tasks t where ${seesTask(caller, 't')}`;
  return sql`
    ${countOf(sql`${seen} and not t.for_agents and t.assignee_id is null and t.parent_id is null
      and ${LISTED} and ${hasStatus(OPEN)}`)} as unassigned,
    ${stalled(`'not_started', 'in_progress'`, sql`not ${IS_DEFERRED}`)} as blocked,
    ${stalled(`'not_started', 'in_progress'`, IS_DEFERRED)} as scheduled,
    ${stalled(`'needs_input', 'plan_review'`)} as parked,
    ${stalled(`'in_review'`)} as in_review,
    ${countOf(sql`${seen} and t.holder_id = any(array(select id from actors where workspace_id = ${caller.workspaceId}))
      and t.lease_expires_at > now()`)} as claimed`;
}
