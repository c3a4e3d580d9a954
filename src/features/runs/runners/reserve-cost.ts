import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { CENT, LEAST_SHARE_USD } from '../../../core/dollars.ts';
import { lock } from '../../../core/locks.ts';
import { operation } from '../../../core/operation.ts';
import { ref } from '../../../core/refs.ts';
import { databaseNow, readBudget } from '../budget.ts';
import { nightOf } from '../night.ts';
import { currentRun, type Run } from '../run.ts';
import { IS_ALIVE } from './runner.ts';

const dollars = () => z.number().min(0).max(1e10);

/** What other runs have promised and not yet spent. A run reports twice a minute, so a silent one has died. */
const rivals = ({ db, caller }: Context, run: Run) =>
  db.row(sql<{ reserved: number; runners: number }>`
    select (select count(*) from runners r where person_id = ${caller.personId} and ${IS_ALIVE}) as runners,
      coalesce(sum(promised_usd - coalesce(cost_usd, 0)), 0) as reserved
    from runs
    where person_id = ${caller.personId} and id <> ${run.id} and ended_at is null
      and promised_usd > coalesce(cost_usd, 0) and last_seen_at > now() - interval '3 minutes'`);

/** The most that one more agent of the run may be promised. */
async function room(ctx: Context, run: Run, promised: number): Promise<number> {
  // Read first, so that a cost which is reported in between counts twice rather than not at all.
  const { reserved, runners } = await rivals(ctx, run);
  const { remaining } = await readBudget(ctx, ctx.caller, nightOf(ctx.caller, await databaseNow(ctx)));
  if (remaining.cost_usd === null) return Number.POSITIVE_INFINITY;
  const own = Math.max(0, promised - (run.cost_usd ?? 0));
  const free = remaining.cost_usd - reserved - own;
  // With nobody at work to wait for, the claim itself finds out whether the budget is spent.
  if (free < CENT) return reserved + own > 0 ? 0 : CENT;
  return Math.min(free, Math.max(LEAST_SHARE_USD, remaining.cost_usd / Math.max(runners, 1) - own));
}

export const reserveCost = operation({
  name: 'reserve_cost',
  description:
    'For a runner: set dollars aside for one more agent, so that no other runner promises the same ones.',
  returns: '{share_usd}: what that agent may spend. It is 0 while others hold all that is left',
  callers: 'agents',
  effect: 'sets',
  heartbeat: true,
  input: {
    run: ref('run'),
    promised_usd: dollars().describe('What the run has spent, and what its agents at work may yet spend'),
    share_usd: dollars().describe('The most that it wants; 0 only gives back what it no longer needs'),
  },
  async run(ctx, input) {
    const run = (await currentRun(ctx, 'report', input.run)) as Run;
    lock(ctx, 'budget', ctx.caller.personId);
    const share_usd = Number(Math.min(input.share_usd, await room(ctx, run, input.promised_usd)).toFixed(4));
    const total = (input.promised_usd + share_usd).toFixed(6);
    ctx.db.send(sql`update runs set promised_usd = ${total} where id = ${run.id}`);
    return { share_usd };
  },
});
