import { sql } from 'kysely';
import { z } from 'zod';
import { CUT_SHORT } from '../../../../db/shapes.ts';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { DAY_MINUTES } from '../../../core/day-clock.ts';
import { note } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { ref, refOf } from '../../../core/refs.ts';
import { decisionRef, lockAsking, openDecision } from '../../decisions/index.ts';
import { releaseClaims } from '../../queue/index.ts';
import { databaseNow } from '../budget.ts';
import { closeRun } from '../report.ts';
import { currentRun, type Run } from '../run.ts';
import { reportTotals, totalsArguments } from '../tallies.ts';

const FAILING = 'agents failing';

/** What a runner may find at fault, as the end of a sentence. */
const CAUSES = {
  agent: 'its agent cannot work. It may be signed out, over its usage limit, or badly set up',
  setup: 'the set-up command fails',
  worktree: 'git cannot make the tasks’ worktrees',
  sandbox: 'the sandbox cannot be started',
};

/** Puts the matter in the person's inbox, unless it is there already. */
async function tellOwner(ctx: Context, run: Run, cause: keyof typeof CAUSES, summary = ''): Promise<string> {
  const { db, caller } = ctx;
  lockAsking(ctx);
  const [open] = await db.rows(sql<{ number: number }>`
    select number from decisions where asked_by = ${caller.actorId} and call_hash = ${FAILING} and status = 'open'
      and project_id is not distinct from ${caller.projectId}`);
  if (open) return decisionRef(open);
  const content = {
    question: `The runner stopped ${refOf('run', run.number)}, because ${CAUSES[cause]}. Can you look?`,
    recommendation: 'It is mended: try again',
    reasoning: `No task was blamed, and all are still in the queue.\n\n${summary}`.trim(),
  };
  return decisionRef(
    await openDecision(ctx, {
      kind: 'question',
      content,
      blocking: false,
      minutes: DAY_MINUTES,
      callHash: FAILING,
    }),
  );
}

export const stopRun = operation({
  name: 'stop_run',
  description: 'For a runner: cut a run short. Its claims are released, and no task is blamed.',
  returns: '{report, decision?}: for `agents_failing`, the question that tells the person',
  callers: 'agents',
  effect: 'adds',
  ungoverned: true,
  input: {
    run: ref('run'),
    reason: z.enum(CUT_SHORT),
    cause: z
      .enum(['agent', 'setup', 'worktree', 'sandbox'])
      .default('agent')
      .describe('For `agents_failing`: what is at fault'),
    summary: note().optional(),
    ...totalsArguments,
  },
  readOn: () => 'list_tasks has the rest',
  async run(ctx, { run: number, reason, cause, summary, ...totals }) {
    const run = (await currentRun(ctx, 'end', number)) as Run;
    reportTotals(ctx, run, totals, await databaseNow(ctx));
    await releaseClaims(ctx, run, true);
    const tell = reason === 'agents_failing' && !ctx.caller.pause.on;
    return compact({
      decision: tell ? await tellOwner(ctx, run, cause, summary) : null,
      report: await closeRun(ctx, run, { stopped: reason, summary }),
    });
  },
});
