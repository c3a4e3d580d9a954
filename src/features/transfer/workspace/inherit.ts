import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { handOver } from '../../controls/index.ts';
import { nameOf } from '../../people/index.ts';
import { added } from './place.ts';

/**
 * A former member can answer nothing and has no agents, so their tasks and open decisions go to the caller, as when
 * a person is removed. Each task's history says whose it was. Returns what to tell the caller.
 */
export async function inherit(ctx: Context): Promise<string[]> {
  const holders = await ctx.db.rows(sql<{ id: number; name: string; tasks: number[] }>`
    select p.id, ${nameOf('p.id')} as name, coalesce(json_agg(distinct held.task_id) filter (where held.task_id is not null), '[]') as tasks
    from (
      select id as task_id, unnest(array[owner_id, case when for_agents or closed_at is null and deleted_at is null then assignee_id end]) as actor_id
      from tasks where id in ${added('tasks')}
      union all select null, person_id from decisions where status = 'open' and id in ${added('decisions')}) held
    join actors a on a.id = held.actor_id join people p on p.id = coalesce(a.person_id, a.id)
    where p.removed_at is not null group by p.id order by p.id`);
  const told: string[] = [];
  for (const { id, name, tasks } of holders) {
    for (const task_id of tasks) ctx.record({ type: 'task.inherited', task_id, data: { name } });
    const passed = await handOver(ctx, id);
    told.push(
      `${name} has no account here, so their tasks (${passed.tasks}) and open decisions (${passed.decisions}) are now yours.`,
    );
  }
  return told;
}
