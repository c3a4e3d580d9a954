import { type RawBuilder, sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { waitSeconds } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import {
  type Cap,
  currentRun,
  currentRunId,
  databaseNow,
  isCapped,
  nightOf,
  type Run,
  readBudget,
  sparesCounted,
} from '../runs/index.ts';
import { bindTask, lockBindings, type Task } from '../tasks/index.ts';
import { claimedBrief, readOnInBrief } from './brief.ts';
import {
  anyReady,
  budgetSpent,
  checkBudget,
  countingNight,
  isResumable,
  notReleasedBy,
  workTopics,
} from './budget-check.ts';
import { leaseArgument, startClaim } from './claim.ts';
import { type Idle, idleCounts } from './counts.ts';
import { giveBack } from './give-back.ts';
import { pick } from './pick.ts';
import { taskKeyArgument } from './task-key.ts';
import { readWanted, wantedArguments } from './wanted.ts';

/** `found` with any lapsed claim on it ended. If that parks it, or nothing was found, the next in line. */
async function takeOverLapsed(
  ctx: Context,
  found: Task | undefined,
  lookAgain: () => Promise<Task | undefined>,
): Promise<Task | undefined> {
  const task = found ?? (await lookAgain());
  if (!task?.claim_id) return task;
  await giveBack(ctx, task, 'lapse');
  return task.status === 'in_progress' ? task : takeOverLapsed(ctx, undefined, lookAgain);
}

async function claimFirst(
  ctx: Context,
  wanted: RawBuilder<unknown>,
  input: { run?: number; lease_minutes?: number },
) {
  const where = sql`${wanted} and ${notReleasedBy(currentRunId(ctx.caller, input.run))}`;
  const [run, first] = await Promise.all([currentRun(ctx, 'work', input.run), pick(ctx, where, true)]);
  // A task that is locked for a mere comment must not make the queue look empty, so the second look waits.
  let task = await takeOverLapsed(ctx, first, () => pick(ctx, where, false));
  if (!task) return { run, cap: await capReached(ctx, run) };
  let budgetCheck = await checkBudget(ctx, task, run);
  if (sparesCounted(budgetCheck.cap) && budgetCheck.night) {
    // The budget lock is held, so this must not wait for a task whose holder may be waiting for that.
    const resumable = sql`${where} and ${isResumable(ctx, budgetCheck.night)}`;
    task = await takeOverLapsed(ctx, undefined, () => pick(ctx, resumable, true));
    if (task) budgetCheck = await checkBudget(ctx, task, run);
  }
  if (!task || budgetCheck.cap) return { run, cap: budgetCheck.cap };
  await startClaim(ctx, task, run, budgetCheck, input.lease_minutes);
  return { run, task };
}

async function capReached(ctx: Context, run: Run | undefined): Promise<Cap | undefined> {
  const night = countingNight(ctx, run, await databaseNow(ctx));
  return night && isCapped(ctx.caller, night, run)
    ? (await readBudget(ctx, ctx.caller, night, run)).cap
    : undefined;
}

const readIdle = ({ db, caller }: Context) => db.row(sql<Idle>`select ${idleCounts(caller)}`);

/** An answer can lift the cap on questions, or hand back a task that `max_tasks` has counted already. */
async function worthWaiting(ctx: Context, cap: Cap | undefined, run: Run | undefined) {
  if (!sparesCounted(cap)) return cap === undefined || cap === 'max_open_questions';
  const { parked, in_review } = await readIdle(ctx);
  if (parked + in_review > 0) return true;
  // The last answer may have come since the queue was looked at.
  return anyReady(ctx, run, isResumable(ctx, nightOf(ctx.caller, await databaseNow(ctx))));
}

export const nextTask = operation({
  name: 'next_task',
  description: 'Claim the first ready task and get its whole brief. Start here.',
  returns:
    '{task, claim_id, key?, repository?, moved_from?}, or `{task: null, reason}`: `empty` with `counts`, or `budget_exhausted` with `cap`',
  callers: 'agents',
  toolset: 'work',
  effect: 'adds',
  input: {
    ...wantedArguments,
    lease_minutes: leaseArgument(),
    wait_seconds: waitSeconds(),
    run: ref('run').optional(),
    task_key: taskKeyArgument(),
  },
  runnersOnly: ['repositories'],
  secrets: ['key'],
  readOn: readOnInBrief,
  async run(ctx, input) {
    const { caller } = ctx;
    const { wanted, repositories } = await readWanted(ctx, input);
    if (repositories) lockBindings(ctx);
    const { run, task, cap } = await claimFirst(ctx, wanted, input);
    if (task) {
      const bound = repositories && (await bindTask(ctx, task, repositories));
      return { ...claimedBrief(ctx, task, input.task_key), ...bound };
    }

    if (input.wait_seconds && (await worthWaiting(ctx, cap, run))) {
      // One signal wakes one agent of a group, so an agent that would pass over some ready task stands alone.
      const choosy = cap !== undefined || (run !== undefined && (await anyReady(ctx, undefined, wanted)));
      ctx.waitFor({
        topics: workTopics(caller),
        group: choosy
          ? undefined
          : JSON.stringify([
              caller.personId,
              caller.shared,
              caller.projectId,
              input.project,
              input.labels,
              repositories,
            ]),
      });
    }
    if (cap) return { task: null, reason: 'budget_exhausted' as const, cap, next: budgetSpent(cap) };
    return {
      task: null,
      reason: 'empty' as const,
      counts: await readIdle(ctx),
      next: `Nothing is ready. ${input.wait_seconds ? 'Wait again, or if you are done: ' : ''}${run ? 'Call end_run.' : 'Stop.'}`,
    };
  },
});
