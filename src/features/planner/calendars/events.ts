// Reads the events of some days.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { type DayClock, MINUTE_MS, type Span } from '../../../core/day-clock.ts';
import { DAY_MS } from './ical/stamps.ts';

const MOST_A_DAY = 500;

interface Row {
  event_id: string;
  starts: number;
  ends: number;
  calendar: string;
  title: string;
  location: string | null;
  description: string | null;
  attendees: string[];
  clock: 'fixed' | 'floating' | 'all_day';
  free: boolean;
  done: boolean | null;
}

export type Occurrence = Row & { id: string };

/** The caller's, and some on either side, since a day's own span depends on the clock that reads it. */
export async function occurrencesNear(
  { db, caller }: Context,
  from: string,
  to: string,
): Promise<Occurrence[]> {
  const [start, end] = [Date.parse(from) - DAY_MS, Date.parse(to) + 3 * DAY_MS];
  const rows = await db.rows(sql<Row>`
    select t.event_id, t.starts, t.ends, e.* from generate_series(0, 5) scale, lateral (
      select event_id, starts, ends from calendar_times
      where person_id = ${caller.personId} and reach = scale and ends >= ${start} and starts < ${end}
        and starts >= ${start}::bigint - (${sql.lit(DAY_MS)}::bigint << 3 * scale)
      order by starts limit ${(MOST_A_DAY * (end - start)) / DAY_MS}) t, lateral (
      select (select name from calendars where id = calendar_id) as calendar,
        title, location, description, attendees, clock, free, done
      from calendar_events where id = t.event_id offset 0) e
    order by t.starts, t.ends, e.title`);
  return rows.map((row) => ({
    ...row,
    id: `event:${row.event_id.slice(0, 8)}-${(row.starts / MINUTE_MS).toString(36)}`,
  }));
}

function spanOf(clock: DayClock, { clock: kind, starts, ends }: Occurrence): Span {
  const instant = (wall: number) =>
    kind === 'fixed' ? wall : clock.instant('1970-01-01', Math.floor(wall / MINUTE_MS));
  return { start: instant(starts), end: Math.max(instant(starts), instant(ends)) };
}

/** Those of one day. One that is all day has no span. */
export function occurrencesOn(
  clock: DayClock,
  near: Occurrence[],
  date: string,
): (Occurrence & { span?: Span })[] {
  const [day, midnight] = [clock.spanOf(date), Date.parse(date)];
  return near.flatMap((event) => {
    if (event.clock === 'all_day') return event.starts <= midnight && midnight < event.ends ? event : [];
    const span = spanOf(clock, event);
    return span.start < day.end && (span.end > day.start || span.start === day.start)
      ? { ...event, span }
      : [];
  });
}
