// What a stretch of the feed has to tell one webhook. The caller is the webhook's person.
import { sql } from 'kysely';
import type { Fields, Via } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { seesEvent, seesTask } from '../../../core/visibility.ts';
import { isAgent, nameOf } from '../../people/index.ts';
import { IS_READY, withSubtasks } from '../../tasks/index.ts';
import type { Webhook } from './webhook.ts';

export interface Happening {
  type: string;
  at: Date;
  task_id: number | null;
  position?: number;
  actor?: string;
  by_agent?: boolean;
  via?: Via;
  decision_id?: number | null;
  run_id?: number | null;
  data?: Fields | null;
  outcome?: string | null;
}

/** The events `e` after the webhook's position, up to `end`. */
const stretch = (webhook: Webhook, end: number) =>
  sql`e.workspace_id = ${webhook.workspace_id} and e.position > ${webhook.position} and e.position <= ${end}`;

/** How event `e` ended task `t`. A proposal goes to the trash in the call that answers or withdraws it. */
const OUTCOME = sql`case e.type when 'task.completed' then 'done' when 'task.cancelled' then 'cancelled'
  when 'task.deleted' then case (
    select coalesce(d.data->>'choice', 'withdraw') from events d
    where d.task_id = t.id and d.call = e.call and d.data->>'kind' = 'proposal' limit 1)
    when 'reject' then 'rejected' when 'merge' then 'merged' when 'withdraw' then 'withdrawn' else 'deleted' end end`;

export async function changesFor(
  { db, caller }: Context,
  webhook: Webhook,
  end: number,
): Promise<Happening[]> {
  const changes = await db.rows(sql<Happening>`
    select e.position, e.type, e.at, e.via, e.data, e.task_id, e.decision_id, e.run_id,
      ${nameOf('e.actor_id')} as actor, ${isAgent('e.actor_id')} as by_agent,
      case when t.return_to = ${webhook.id} then ${OUTCOME} end as outcome
    from events e left join tasks t on t.id = e.task_id
    where ${stretch(webhook, end)} and not e.imported and ${seesEvent(caller, 'e', 't')} order by e.position`);
  return changes.flatMap(({ outcome, ...change }) => [
    ...(webhook.events.includes(change.type) ? [change] : []),
    ...(outcome ? [{ ...change, type: 'task.outcome', outcome }] : []),
  ]);
}

/**
 * A task becomes ready through a change to itself or to one that it waits for, and the latter logs nothing on it.
 * So this looks at all that the stretch can have reached, and compares with what the webhook was last told.
 */
export async function newlyReady(
  { db, caller }: Context,
  webhook: Webhook,
  end: number,
): Promise<Happening[]> {
  if (!webhook.events.includes('task.ready')) return [];
  const events = sql`events e where ${stretch(webhook, end)}`;
  const changed = sql`array(select task_id from ${events})`;
  const reached = sql`(${withSubtasks(sql`
    select task_id from ${events}
    union select task_id from dependencies where depends_on_id = any(${changed})
    union select id from tasks where project_id = any(array(select project_id from ${events} and type = 'project.updated'))`)}
    || array(select parent_id from tasks where id = any(${changed}) union select (before->>'parent_id')::bigint from ${events}))`;
  // A task that was claimed or closed since, and has come back, is ready anew.
  db.send(sql`
    delete from told_ready told where webhook_id = ${webhook.id} and task_id = any(${changed})
      and exists (select from events where task_id = told.task_id and id > told.event_id and before ? 'status')`);
  return db.rows(sql<Happening>`
    with looked as materialized (
      select t.id, coalesce(${IS_READY} and ${seesTask(caller, 't')}, false) as ready from tasks t where t.id = any(${reached})),
    forgotten as (
      delete from told_ready where webhook_id = ${webhook.id} and task_id = any(array(select id from looked where not ready)))
    insert into told_ready (task_id, workspace_id, webhook_id, event_id)
    select id, ${webhook.workspace_id}, ${webhook.id}, (select coalesce(max(id), 0) from events where task_id = looked.id)
    from looked where ready order by id on conflict do nothing
    returning 'task.ready' as type, now() as at, task_id`);
}
