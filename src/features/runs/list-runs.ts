import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import { countOf, page, pageArguments } from '../../core/paging.ts';
import { seesPersonal } from '../../core/visibility.ts';
import { RUN_VIEW, type RunRow, runView } from './view.ts';

export const listRuns = operation({
  name: 'list_runs',
  description: "List your agents' runs, newest first, each with its report once it has ended.",
  returns: 'a list of runs',
  callers: 'people',
  effect: 'reads',
  input: pageArguments,
  run(ctx, input) {
    const runs = sql`runs r where ${seesPersonal(ctx.caller, 'r')}`;
    return page(ctx, {
      of: ['runs', input],
      count: countOf(runs),
      rows: ([before = Number.MAX_SAFE_INTEGER], limit) =>
        ctx.db.rows(
          sql<RunRow>`select ${RUN_VIEW} from ${runs} and r.id < ${before} order by r.id desc limit ${limit}`,
        ),
      position: ({ id }) => [id],
      item: runView,
    });
  },
});
