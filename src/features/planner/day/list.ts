// The tasks of a range of days, with the instances of repeating tasks that are not tasks yet.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import type { DayClock } from '../../../core/day-clock.ts';
import { percent } from '../../../core/shares.ts';
import { seesTask } from '../../../core/visibility.ts';
import {
  LISTED,
  ON_SHOW,
  type SummaryRow,
  summaryColumns,
  summaryView,
  tasksWith,
} from '../../tasks/index.ts';
import { datesOf, INSTANCE_ORDER } from '../schedule/series.ts';
import { instanceRef } from '../schedule/target.ts';

/** A day shows this many tasks. list_tasks has the rest. */
const MOST_SHOWN = 300;

type Row = SummaryRow & { day: string; day_order: number; closed_at: Date | null };

/** `instance` marks one that stands for a date of its series. */
export type Entry = Row & { instance?: true };

/** The caller's tasks `t` that are on a day. */
export const planned = ({ caller }: Context) =>
  sql`t.planner = ${caller.personId} and ${seesTask(caller, 't')}`;

/** The caller's series, each with its dates in the range that are not tasks. Agents' past dates that never came are none. */
export async function pendingDates(ctx: Context, clock: DayClock, from: string, to: string) {
  const all = await ctx.db.rows(sql<Row & { made: string[] }>`
    select ${summaryColumns(ctx.caller)}, t.day_order, t.closed_at,
      array(select occurs_on::text from tasks where series_id = t.id and occurs_on between ${from} and ${to}) as made
    from tasks t where ${planned(ctx)} and t.repeat is not null and ${LISTED} and t.status <> 'proposed'
      and (t.closed_at is null or t.closed_at > ${from}::date)`);
  return all.map((series) => ({
    series,
    dates: datesOf(clock, series, from, to).filter(
      (date) => !series.made.includes(date) && !(series.for_agents && date <= clock.today),
    ),
  }));
}

/** In the order of their days, and of each day's list. */
export async function entriesOn(ctx: Context, clock: DayClock, from: string, to: string): Promise<Entry[]> {
  const [tasks, pending] = await Promise.all([
    ctx.db.rows(sql<Row>`
      select ${summaryColumns(ctx.caller)}, t.day_order, t.closed_at
      from generate_series(0, ${to}::date - ${from}::date) days, lateral (
        select t.id from tasks t where ${planned(ctx)} and t.day = ${from}::date + days and ${ON_SHOW}
        order by t.day_order, t.id limit ${sql.lit(MOST_SHOWN)}) few, ${tasksWith('id', 'few.id', 't')}`),
    pendingDates(ctx, clock, from, to),
  ]);
  const instances = pending.flatMap(({ series, dates }) =>
    dates.map(
      (day): Entry => ({
        ...series,
        day,
        day_order: INSTANCE_ORDER + series.number,
        status: 'not_started',
        series: series.number,
        repeat: null,
        instance: true,
      }),
    ),
  );
  return [...tasks, ...instances].sort(
    (a, b) => a.day.localeCompare(b.day) || a.day_order - b.day_order || a.id - b.id,
  );
}

export const entryRef = (entry: Entry) =>
  entry.instance ? { ref: instanceRef(entry, entry.day) } : undefined;

/** Leaves out what the day itself says, or a planner has no use for. */
function entryView({ caller }: Context, entry: Entry) {
  const { date, owner, version, ready, scheduled, ...task } = summaryView(caller, entry);
  return { ...task, ...entryRef(entry), done: entry.status === 'done' };
}

export function listView(ctx: Context, entries: Entry[], date: string) {
  const tasks = entries.filter(({ day }) => day === date).map((entry) => entryView(ctx, entry));
  const done = tasks.filter((task) => task.done).length;
  return { tasks, progress: { done, total: tasks.length, percent: percent(done, tasks.length) ?? 0 } };
}

/** What a write to a day's list returns. */
export async function dayList(ctx: Context, clock: DayClock, date: string) {
  return { date, timezone: clock.timezone, ...listView(ctx, await entriesOn(ctx, clock, date, date), date) };
}
