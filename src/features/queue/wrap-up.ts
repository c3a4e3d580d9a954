import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { type Cap, isCapped, nightOf, RUN, type Run, readBudget } from '../runs/index.ts';
import { statusView, type Task } from '../tasks/index.ts';
import { budgetSpent, stoppingCap } from './budget-check.ts';

/** What the budget needs to know of a claim, kept from before the claim ends. */
export type Claim = Pick<Task, 'claim_night' | 'claim_run_id' | 'now'>;

export const claimOf = ({ claim_night, claim_run_id, now }: Task): Claim => ({
  claim_night,
  claim_run_id,
  now,
});

/** The cap that keeps the agent from taking more work after this claim. */
export async function capAfter(ctx: Context, claim: Claim): Promise<Cap | undefined> {
  if (!claim.claim_night) return undefined;
  const night = nightOf(ctx.caller, claim.now);
  const [run] =
    claim.claim_run_id === null
      ? []
      : await ctx.db.rows(sql<Run>`select ${RUN} from runs r where r.id = ${claim.claim_run_id}`);
  if (!isCapped(ctx.caller, night, run)) return undefined;
  return stoppingCap(ctx, await readBudget(ctx, ctx.caller, night, run), night, run);
}

export function outcome({ caller }: Context, task: Task, cap: Cap | undefined) {
  if (caller.claim)
    return { task: statusView(task), next: 'Your task has its outcome, and your key has ended. Stop.' };
  return {
    task: statusView(task),
    ...(cap ? { budget_exhausted: true, next: budgetSpent(cap) } : { next: 'Call next_task.' }),
  };
}

/** The result of a call that ends a claim. Such a call always passes, and says if the budget is spent. */
export async function wrapUp(ctx: Context, task: Task, claim: Claim) {
  return outcome(ctx, task, await capAfter(ctx, claim));
}
