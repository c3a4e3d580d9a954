import { sql } from 'kysely';
import { z } from 'zod';
import type { DecisionKind } from '../../../db/shapes.ts';
import { DECISION_KINDS } from '../../core/decision-kinds.ts';
import { operation } from '../../core/operation.ts';
import { countOf, page, pageArguments } from '../../core/paging.ts';
import { ref } from '../../core/refs.ts';
import { allOf } from '../tasks/index.ts';
import { visibleDecisions } from './decision.ts';
import { inboxRows } from './inbox.ts';
import { DECISION_VIEW, type DecisionRow, decisionView } from './view.ts';

export const listDecisions = operation({
  name: 'list_decisions',
  description:
    'Your inbox: the open decisions, those that hold up the most first. With a status, past ones, newest first.',
  returns: 'a list of decisions; open ones have `choices` and `holds_up`',
  callers: 'people',
  effect: 'reads',
  input: {
    status: z.enum(['open', 'answered', 'withdrawn', 'expired', 'all']).default('open'),
    kind: z.enum(Object.keys(DECISION_KINDS) as DecisionKind[]).optional(),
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
        item: (row) => ({ ...decisionView(row, caller), holds_up: row.holds_up as number | undefined }),
      });
    }
    return page(ctx, {
      ...listing,
      rows: ([before = 2 ** 31], limit) =>
        db.rows(sql<DecisionRow>`
          select ${DECISION_VIEW} from ${decisions} and d.number < ${before}::bigint order by d.number desc limit ${limit}`),
      position: ({ number }) => [number],
      item: (row) => ({ ...decisionView(row, caller), holds_up: undefined }),
    });
  },
});
