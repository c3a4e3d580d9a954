import { sql } from 'kysely';
import { compact, flag } from '../../core/compact.ts';
import { operation } from '../../core/operation.ts';
import { countOf, page, pageArguments } from '../../core/paging.ts';
import { assignable, nameOf } from './access/actors.ts';

interface Agent {
  id: number;
  name: string;
  shared: boolean;
  person: string;
  last_seen_at: Date | null;
}

export const listAgents = operation({
  name: 'list_agents',
  description: 'List the agents that you can assign: your own and the shared ones, oldest first.',
  returns: 'a list of `{name, shared?, person, last_seen_at?}`',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  input: pageArguments,
  run(ctx, input) {
    const agents = sql`${assignable(ctx)} and a.kind = 'agent'`;
    return page(ctx, {
      of: ['agents', input],
      count: countOf(agents),
      rows: ([after = 0], limit) =>
        ctx.db.rows(sql<Agent>`
          select a.id, a.name, a.shared, ${nameOf('p.id')} as person,
            (select max(last_used_at) from keys k where k.person_id = p.id and k.actor_id = a.id) as last_seen_at
          from ${agents} and a.id > ${after}::bigint order by a.id limit ${limit}`),
      position: ({ id }) => [id],
      item: ({ name, shared, person, last_seen_at }) =>
        compact({ name, shared: flag(shared), person, last_seen_at: last_seen_at?.toISOString() }),
    });
  },
});
