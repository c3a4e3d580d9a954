import { compact } from '../../core/compact.ts';
import { Refusal } from '../../core/errors.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { budgetSpent, countingNight, stoppingCap } from '../queue/index.ts';
import { databaseNow, readBudget } from './budget.ts';
import { nightOf } from './night.ts';
import { currentRun } from './run.ts';
import { reportTotals, totalsArguments } from './tallies.ts';

export const checkNightBudget = operation({
  name: 'check_night_budget',
  description: "Between tasks: report the run's total cost and tokens so far, and learn whether to continue.",
  returns: '{continue, reason?, remaining, spent}',
  callers: 'agents',
  toolset: 'work',
  effect: 'sets',
  input: { run: ref('run').optional(), ...totalsArguments },
  async run(ctx, { run: number, ...totals }) {
    const [run, now] = await Promise.all([currentRun(ctx, 'report', number), databaseNow(ctx)]);
    if (run) reportTotals(ctx, run, totals, now);
    else if (Object.keys(totals).length > 0) {
      throw new Refusal(
        'precondition_failed',
        'Cost and tokens are totals of a run, and none is open. Call start_run first.',
      );
    }
    const night = nightOf(ctx.caller, now);
    const budget = await readBudget(ctx, ctx.caller, night, run);
    const cap = countingNight(ctx, run, now) ? await stoppingCap(ctx, budget, night, run) : undefined;
    return compact({
      continue: !cap,
      reason: cap,
      remaining: budget.remaining,
      spent: budget.spent,
      next: cap && budgetSpent(cap),
    });
  },
});
