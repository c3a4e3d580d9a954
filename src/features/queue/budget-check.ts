// Whether an agent's work counts towards the night budget, and whether the budget lets it go on.

import { type RawBuilder, sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { lock } from '../../core/locks.ts';
import { settingsTopic } from '../people/index.ts';
import {
  type Budget,
  type Cap,
  countedTonight,
  inNightHours,
  isCapped,
  nightOf,
  type Run,
  readBudget,
  sparesCounted,
} from '../runs/index.ts';
import { IS_READY, inLanes, laneTopic, sharedTopic, type Task } from '../tasks/index.ts';

/** The night that a claim made now counts towards: all work in a run counts, and other work in night hours. */
export function countingNight({ caller }: Context, run: Run | undefined, now: Date): string | null {
  return run || inNightHours(caller, now) ? nightOf(caller, now) : null;
}

export interface BudgetCheck {
  night: string | null;
  /** The task has already been counted tonight. */
  counted: boolean;
  /** The cap that refuses the claim. */
  cap?: Cap;
}

/** Weighs a claim on a locked task. Under a cap, claims go one at a time until commit, so the cap is exact. */
export async function checkBudget(ctx: Context, task: Task, run: Run | undefined): Promise<BudgetCheck> {
  const { db, caller } = ctx;
  const night = countingNight(ctx, run, task.now);
  if (!night) return { night, counted: false };
  const capped = isCapped(caller, night, run);
  if (capped) lock(ctx, 'budget', caller.personId);
  const [budget, { counted }] = await Promise.all([
    capped ? readBudget(ctx, caller, night, run) : undefined,
    db.row(sql<{ counted: boolean }>`select ${countedTonight(sql`${task.id}`, caller, night)} as counted`),
  ]);
  return { night, counted, cap: sparesCounted(budget?.cap) && counted ? undefined : budget?.cap };
}

/** Task `t` has been counted tonight, so `max_tasks` does not refuse it. */
export const isResumable = ({ caller }: Context, night: string) => sql`t.id = any(array(
  select c.task_id from actors a join past_claims c on c.agent_id = a.id and c.night = ${night}
  where a.person_id = ${caller.personId}))`;

/** A task that a run has released is not offered to it again, unless a person has handed it back since. */
export const notReleasedBy = (runId: RawBuilder<unknown> | number | null) => sql`(
  t.handed_back_id is not null or t.status = 'not_started' or not exists (
    select from past_claims c where c.task_id = t.id and c.run_id = ${runId} and c.outcome = 'release' offset 0))`;

export async function anyReady(ctx: Context, run: Run | undefined, where = sql`true`): Promise<boolean> {
  const ready = inLanes(ctx.caller, sql`${IS_READY} and ${notReleasedBy(run?.id ?? null)} and ${where}`);
  return (await ctx.db.row(sql<{ any: boolean }>`select exists (select from ${ready}) as any`)).any;
}

/** The cap that stops all further claims, if any. `max_tasks` does not while a counted task is ready. */
export async function stoppingCap(ctx: Context, { cap }: Budget, night: string, run: Run | undefined) {
  return sparesCounted(cap) && (await anyReady(ctx, run, isResumable(ctx, night))) ? undefined : cap;
}

/** What is signalled when an agent may have work again: a task of its lanes, or a raised cap. */
export const workTopics = ({ actorId, personId, shared, workspaceId }: Caller) => [
  laneTopic(actorId),
  laneTopic(personId),
  settingsTopic(personId),
  ...(shared ? [sharedTopic(workspaceId)] : []),
];

export const budgetSpent = (cap: Cap) =>
  `The night budget is spent (${cap}). Claim nothing more: wrap up what you hold, then call end_run if you are in a run.`;

export const budgetRefusal = (cap: Cap) => new Refusal('budget_exhausted', budgetSpent(cap), { cap });
