import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { addDays, DayClock, datesFrom, MOST_DAYS, zoneArgument } from '../../../core/day-clock.ts';
import { operation } from '../../../core/operation.ts';
import { percent, sum } from '../../../core/shares.ts';
import { IS_STEP, ON_SHOW, tasksWith } from '../../tasks/index.ts';
import { isDone, keptIn, readRituals, streakOn } from '../rituals/ritual.ts';
import { pendingDates, planned } from './list.ts';

async function daysOf(ctx: Context, clock: DayClock, dates: string[]) {
  const { db, caller } = ctx;
  const [from = clock.today, to] = [dates[0], clock.today];
  const starts = dates.map((date) => new Date(clock.instant(date, clock.rollsAt)));
  const [lists, closings, pending] = await Promise.all([
    db.rows(sql<{ day: string; planned: number; done: number }>`
      select day, count(distinct id) as planned, count(*) filter (where done) as done from (
        select t.day, t.id, t.status = 'done' as done from tasks t
        where ${planned(ctx)} and t.day between ${from} and ${to} and ${ON_SHOW}
        union all
        select l.day, t.id, false from left_days l, ${tasksWith('id', 'l.task_id', 't')}
        where l.person_id = ${caller.personId} and l.day between ${from} and ${to} and ${ON_SHOW}) listed
      group by day`),
    db.rows(sql<{ place: number; finished: number; by_agents: number }>`
      select width_bucket(t.closed_at, ${starts}::timestamptz[]) as place, count(*) as finished,
        count(*) filter (where t.for_agents) as by_agents
      from tasks t where t.workspace_id = ${caller.workspaceId} and t.status = 'done' and t.closed_at >= ${starts[0]}
        and t.planner + 0 = ${caller.personId} and t.deleted_at is null and t.repeat is null
        and (t.parent_id is null or t.day is not null or not ${IS_STEP('t')})
      group by 1`),
    pendingDates(ctx, clock, from, to),
  ]);
  return dates.map((date, index) => {
    const { planned = 0, done = 0 } = lists.find(({ day }) => day === date) ?? {};
    const { finished = 0, by_agents = 0 } = closings.find(({ place }) => place === index + 1) ?? {};
    const unticked = pending.filter(({ dates }) => dates.includes(date)).length;
    return { date, planned: planned + unticked, done, finished, by_agents };
  });
}

async function ritualsOf(ctx: Context, { today }: DayClock, dates: string[]) {
  const [from = today] = dates;
  return (await readRituals(ctx, keptIn(from, today), from, today)).map((ritual) => {
    const { id, label, begun_on, archived_on, best_streak } = ritual;
    const ticked = dates.filter((date) => isDone(ritual, date));
    // Today is not missed until it is over.
    const missed = dates.filter(
      (date) => date >= begun_on && date < (archived_on ?? today) && !isDone(ritual, date),
    );
    const [done, days] = [ticked.length, ticked.length + missed.length];
    return {
      id,
      label,
      done,
      days,
      consistency: percent(done, days),
      streak: streakOn(ritual, today, today),
      best_streak,
    };
  });
}

export const getStats = operation({
  name: 'get_stats',
  description:
    "Figures for the last days (7), up to today: completion, the best day, rituals and streaks, the agents' share.",
  returns:
    "{from, to, timezone, planned, done, completion, finished, by_agents, agents_share, best_day, ritual_consistency, rituals, days}. `done` counts within the days' lists, and `finished` all that was closed. Shares are percentages, and `null` where there is nothing to measure",
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'reads',
  input: { days: z.int().min(1).max(MOST_DAYS).optional(), timezone: zoneArgument() },
  readOn: () => 'the totals cover them all; ask for fewer days to see each',
  async run(ctx, { days: count = 7, timezone }) {
    const clock = new DayClock(ctx.caller, timezone);
    const from = addDays(clock.today, 1 - count);
    const dates = datesFrom(from, count);
    const [days, rituals] = await Promise.all([daysOf(ctx, clock, dates), ritualsOf(ctx, clock, dates)]);
    const total = (name: 'planned' | 'done' | 'finished' | 'by_agents') => sum(days.map((day) => day[name]));
    const most = Math.max(...days.map(({ finished }) => finished));
    return {
      from,
      to: clock.today,
      timezone: clock.timezone,
      planned: total('planned'),
      done: total('done'),
      completion: percent(total('done'), total('planned')),
      finished: total('finished'),
      by_agents: total('by_agents'),
      agents_share: percent(total('by_agents'), total('finished')),
      best_day: days.findLast(({ finished }) => finished > 0 && finished === most) ?? null,
      ritual_consistency: percent(sum(rituals.map(({ done }) => done)), sum(rituals.map(({ days }) => days))),
      rituals,
      days,
    };
  },
});
