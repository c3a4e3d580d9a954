import { sql } from 'kysely';
import { compact } from '../../core/compact.ts';
import { inZone } from '../../core/local-time.ts';
import { operation } from '../../core/operation.ts';
import { countOf, MOST_COUNTED } from '../../core/paging.ts';
import { seesTask } from '../../core/visibility.ts';
import { readPause } from '../controls/index.ts';
import { visibleDecisions } from '../decisions/index.ts';
import { currentRun, nightOf, readBudget } from '../runs/index.ts';
import {
  IS_HANDED_BACK,
  IS_OVERDUE,
  IS_READY,
  inLanes,
  LISTED,
  queueRows,
  type SummaryRow,
  summaryColumns,
  summaryView,
} from '../tasks/index.ts';
import { type Idle, idleCounts } from './counts.ts';

const TOP = 5;

export const getDigest = operation({
  name: 'get_digest',
  description: 'Where things stand: counts, handed-back, ready and overdue tasks, and the budget left.',
  returns: '{date, timezone, pause?, counts, handed_back, ready, overdue, budget}',
  callers: 'anyone',
  toolset: 'work',
  effect: 'reads',
  input: {},
  async run(ctx) {
    const { db, caller } = ctx;
    const overdue = sql`tasks t where ${seesTask(caller, 't')} and ${IS_OVERDUE} and ${LISTED} and t.status <> 'proposed'`;
    const waiting = sql`${visibleDecisions(ctx)} and d.status = 'open' and d.person_id = ${caller.personId}`;
    const [{ now, ...counts }, handedBack, ready, late, run] = await Promise.all([
      db.row(sql<Idle & { now: Date; ready: number; overdue: number; open_decisions: number }>`
        select now(), ${countOf(inLanes(caller, IS_READY))} as ready, ${idleCounts(caller)},
          ${countOf(overdue)} as overdue, ${countOf(waiting)} as open_decisions`),
      queueRows(ctx, IS_HANDED_BACK, 2 * TOP),
      queueRows(ctx, IS_READY, TOP),
      db.rows(
        sql<SummaryRow>`select ${summaryColumns(caller)} from ${overdue} order by t.due_at limit ${TOP}`,
      ),
      currentRun(ctx, 'look'),
    ]);
    const view = (tasks: SummaryRow[]) => tasks.map((task) => summaryView(caller, task));
    const past = Object.keys(counts).filter((name) => counts[name as keyof typeof counts] > MOST_COUNTED);
    return compact({
      date: inZone(now, caller.timezone).toPlainDate().toString(),
      timezone: caller.timezone,
      pause: caller.pause.on ? await readPause(ctx) : null,
      counts: { ...counts, ...Object.fromEntries(past.map((name) => [name, MOST_COUNTED])) },
      counts_that_are_minimums: past,
      handed_back: view(handedBack),
      ready: view(ready),
      overdue: view(late),
      budget: await readBudget(ctx, caller, nightOf(caller, now), run),
    });
  },
});
