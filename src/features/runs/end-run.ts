import { Refusal } from '../../core/errors.ts';
import { note } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { anyReady, readWanted, releaseClaims, stoppingCap, wantedArguments } from '../queue/index.ts';
import { databaseNow, readBudget, stopsAll } from './budget.ts';
import { nightOf } from './night.ts';
import { closeRun } from './report.ts';
import { currentRun } from './run.ts';
import { reportTotals, totalsArguments } from './tallies.ts';

export const endRun = operation({
  name: 'end_run',
  description: 'End the run with a one-line summary. It releases your claims and returns the report.',
  returns: '{report}',
  callers: 'agents',
  toolset: 'work',
  effect: 'adds',
  input: {
    run: ref('run').optional(),
    summary: note().optional(),
    ...totalsArguments,
    labels: wantedArguments.labels.describe('For a runner: it takes only tasks with all of these'),
    repositories: wantedArguments.repositories,
  },
  runnersOnly: ['labels', 'repositories'],
  readOn: () => 'list_tasks has the rest',
  async run(ctx, { run: number, summary, labels, repositories, ...totals }) {
    const run = await currentRun(ctx, 'end', number);
    if (!run)
      throw new Refusal(
        'precondition_failed',
        'This key has no open run, so there is none to end. start_run begins one.',
      );
    const now = await databaseNow(ctx);
    reportTotals(ctx, run, totals, now);
    const night = nightOf(ctx.caller, now);
    const cap = await stoppingCap(ctx, await readBudget(ctx, ctx.caller, night, run), night, run);
    const workLeft = await anyReady(ctx, run, (await readWanted(ctx, { labels, repositories })).wanted);
    const held = await releaseClaims(ctx, run, stopsAll(cap));
    const byChoice = workLeft || held > 0 ? 'ended_by_agent' : 'queue_empty';
    return {
      report: await closeRun(ctx, run, { stopped: cap ? 'budget_exhausted' : byChoice, cap, summary }),
    };
  },
});
