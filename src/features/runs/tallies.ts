import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { nightOf } from './night.ts';
import type { Run } from './run.ts';

interface Spending {
  night: string;
  agent_id: number;
  run_id: number | null;
  tasks?: number;
  seconds?: number;
  cost_usd?: number;
  tokens?: number;
}

/** Adds to a night's spending. Cost and tokens stay null, which is unknown, until some are reported. */
export function tally(
  { db }: Context,
  { night, agent_id, run_id, tasks = 0, seconds = 0, cost_usd, tokens }: Spending,
) {
  db.send(sql`
    insert into tallies (person_id, night, agent_id, run_id, tasks, seconds, cost_usd, tokens)
    select person_id, ${night}, id, ${run_id}, ${tasks}, ${seconds}, ${cost_usd ?? null}, ${tokens ?? null}
    from actors where id = ${agent_id}
    on conflict (person_id, night, agent_id, run_id) do update set
      tasks = tallies.tasks + excluded.tasks,
      seconds = tallies.seconds + excluded.seconds,
      cost_usd = coalesce(tallies.cost_usd + excluded.cost_usd, tallies.cost_usd, excluded.cost_usd),
      tokens = coalesce(tallies.tokens + excluded.tokens, tallies.tokens, excluded.tokens)`);
}

export const totalsArguments = {
  cost_usd: z.number().min(0).max(1e9).optional(),
  tokens: z.int().min(0).max(1e14).optional(),
};

/** Takes a run's running totals. They only rise, so a late or repeated report cannot win back budget. */
export function reportTotals(
  ctx: Context,
  run: Run,
  totals: { cost_usd?: number; tokens?: number },
  now: Date,
) {
  if (totals.cost_usd === undefined && totals.tokens === undefined) return;
  const rise = (name: 'cost_usd' | 'tokens') => {
    const total = totals[name];
    if (total === undefined) return undefined;
    const before = run[name] ?? 0;
    run[name] = Math.max(before, total);
    return Number((run[name] - before).toFixed(9));
  };
  const risen = { cost_usd: rise('cost_usd'), tokens: rise('tokens') };
  tally(ctx, { night: nightOf(ctx.caller, now), agent_id: run.agent_id, run_id: run.id, ...risen });
  ctx.db.send(sql`update runs set cost_usd = ${run.cost_usd}, tokens = ${run.tokens} where id = ${run.id}`);
}
