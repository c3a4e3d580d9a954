import { sql } from 'kysely';
import type { Report } from '../../../db/shapes.ts';
import { operation } from '../../core/operation.ts';
import { capsOf, databaseNow, readBudget, spentView } from './budget.ts';
import { nightOf } from './night.ts';

const NIGHTS = 30;

export const getSpending = operation({
  name: 'get_spending',
  description: `What your agents have spent tonight against the caps, and on each of the last ${NIGHTS} nights.`,
  returns: '{tonight: {night, caps, spent, remaining, cap?}, nights}',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  input: {},
  async run(ctx) {
    const { db, caller } = ctx;
    const night = nightOf(caller, await databaseNow(ctx));
    const [budget, nights] = await Promise.all([
      readBudget(ctx, caller, night),
      db.rows(sql<Report['spent'] & { night: string }>`
        select ${night}::date - ago as night, spent.* from generate_series(${sql.lit(NIGHTS - 1)}, 0, -1) ago, lateral (
          select coalesce(sum(tasks), 0) as tasks, coalesce(sum(seconds), 0) / 60 as minutes,
            sum(cost_usd) as cost_usd, sum(tokens) as tokens
          from tallies where person_id = ${caller.personId} and night = ${night}::date - ago) spent`),
    ]);
    return {
      tonight: { night, caps: capsOf(caller, night), ...budget },
      nights: nights.map((row) => ({
        night: row.night,
        ...(row.night === night ? budget.spent : spentView(row)),
      })),
    };
  },
});
