// For agents, a day begins with the night before it.
import type { Caller } from '../../../core/caller.ts';
import type { Context } from '../../../core/context.ts';
import { addDays, DayClock, minuteOf } from '../../../core/day-clock.ts';
import { authenticate, nightHours } from '../../people/index.ts';
import { plannerOf, type Task } from '../../tasks/index.ts';

/** The person whose day a task is on. */
export async function plannerFor(
  { db, caller }: Context,
  task: Parameters<typeof plannerOf>[0],
): Promise<Caller> {
  const personId = plannerOf(task);
  if (personId === caller.personId) return caller;
  // What a former member has left behind is on nobody's day, and any clock will do.
  return authenticate(db, { kind: 'person', personId }, 'system').catch((error) =>
    error.code === 'unauthenticated' ? caller : Promise.reject(error),
  );
}

export function agentsBegin(planner: Caller, day: string): Date {
  const clock = new DayClock(planner);
  const night = minuteOf(nightHours(planner.settings).start);
  return new Date(
    night >= 720
      ? clock.instant(addDays(day, -1), night)
      : clock.instant(day, Math.min(night, clock.rollsAt)),
  );
}

/** The last day that has begun for the planner's agents. */
export function agentsDay(planner: Caller, now: Date): string {
  const { today } = new DayClock(planner, undefined, now);
  const tomorrow = addDays(today, 1);
  return agentsBegin(planner, tomorrow) <= now ? tomorrow : today;
}

/** The `not_before` of a task on this day. */
export const notBefore = (planner: Caller, day: Task['day'], now: Date) =>
  day !== null && day > agentsDay(planner, now) ? agentsBegin(planner, day) : null;
