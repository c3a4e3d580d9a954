import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { operation } from '../../core/operation.ts';
import { countOf, page, pageArguments } from '../../core/paging.ts';
import { ref } from '../../core/refs.ts';
import { seesTask } from '../../core/visibility.ts';
import { allOf, tasksWith } from '../tasks/index.ts';
import { visibleDecisions } from './decision.ts';
import { DECISION_VIEW, type DecisionRow, decisionView } from './view.ts';

/** A decision that holds up more tasks than this ranks as if it held up this many. */
const MOST_HELD_UP = 1000;

type RankedRow = DecisionRow & { holds_up: number; priority: number };

/** How many tasks wait on decision `d`: its own, and all that follow that one. */
const holdsUp = ({ caller }: Context) => sql`case
  when not d.blocking or d.kind = 'proposal' and not t.has_dependents then 0
  when not t.has_dependents and t.parent_id is null then 1
  else (
    with recursive held (id, inherits) as (
      select t.id, false
      union select next.* from held, lateral (
        select dep.task_id, true from dependencies dep where dep.depends_on_id = held.id
        union all select c.id, true from tasks c where held.inherits and c.parent_id = held.id and c.for_agents
        union all select c.parent_id, false from tasks c where c.id = held.id and c.for_agents and c.parent_id is not null
      ) next (id, inherits), ${tasksWith('id', 'next.id', 'n')} where n.closed_at is null and n.deleted_at is null)
    select count(distinct h.id) from (select id from held limit ${sql.lit(MOST_HELD_UP)}) few,
    ${tasksWith('id', 'few.id', 'h')} where ${seesTask(caller, 'h')}) end`;

/** Open decisions in the inbox's order: by what each holds up, then priority, then age. */
export function inboxRows(ctx: Context, where: RawBuilder<unknown>, limit: number, after: number[] = []) {
  const [holds = MOST_HELD_UP + 1, priority = 0, id = 0] = after;
  return ctx.db.rows(sql<RankedRow>`
    with ranked as materialized (
      select d.id, ${holdsUp(ctx)} as holds_up, coalesce(t.priority, 0) as priority
      from ${visibleDecisions(ctx)} and d.status = 'open' and ${where})
    select ${DECISION_VIEW}, r.holds_up, r.priority from (
      select * from ranked where (holds_up, priority, -id) < (${holds}::bigint, ${priority}::bigint, -${id}::bigint)
      order by holds_up desc, priority desc, id limit ${limit}) r
    join decisions d on d.id = r.id left join tasks t on t.id = d.task_id
    order by r.holds_up desc, r.priority desc, r.id`);
}

export const listDecisions = operation({
  name: 'list_decisions',
  description:
    'Your inbox: the open decisions, those that hold up the most first. With a status, past ones, newest first.',
  returns: 'a list of decisions; open ones have `holds_up`',
  callers: 'people',
  effect: 'reads',
  input: {
    status: z.enum(['open', 'answered', 'withdrawn', 'expired', 'all']).default('open'),
    kind: z.enum(['question', 'plan', 'completion', 'permission', 'proposal']).optional(),
    task: ref('task').optional(),
    everyone: z.boolean().optional().describe('Also those that wait for other people'),
    ...pageArguments,
  },
  run(ctx, input) {
    const { db, caller } = ctx;
    const where = allOf([
      input.status === 'open'
        ? sql`d.status = 'open'`
        : input.status !== 'all' && sql`d.status = ${input.status}`,
      input.kind && sql`d.kind = ${input.kind}`,
      input.task !== undefined &&
        sql`d.task_id = (select id from tasks where workspace_id = ${caller.workspaceId} and number = ${input.task})`,
      !input.everyone && input.task === undefined && sql`d.person_id = ${caller.personId}`,
    ]);
    const decisions = sql`${visibleDecisions(ctx)} and ${where}`;
    const listing = { of: ['decisions', input] as [string, typeof input], count: countOf(decisions) };
    if (input.status === 'open') {
      return page(ctx, {
        ...listing,
        rows: (after, limit) => inboxRows(ctx, where, limit, after),
        position: (row) => [row.holds_up, row.priority, row.id],
        item: (row) => ({ ...decisionView(row), holds_up: row.holds_up as number | undefined }),
      });
    }
    return page(ctx, {
      ...listing,
      rows: ([before = 2 ** 31], limit) =>
        db.rows(sql<DecisionRow>`
          select ${DECISION_VIEW} from ${decisions} and d.number < ${before}::bigint order by d.number desc limit ${limit}`),
      position: ({ number }) => [number],
      item: (row) => ({ ...decisionView(row), holds_up: undefined }),
    });
  },
});
