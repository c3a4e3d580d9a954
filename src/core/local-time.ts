import type { Hours } from '../../db/shapes.ts';
import { readAs } from './fields.ts';

// Some builds of Node 26, such as conda-forge's, are compiled without Temporal.
if (!('Temporal' in globalThis)) await import('temporal-polyfill/global');

export const inZone = (at: Date, timezone: string) =>
  Temporal.Instant.fromEpochMilliseconds(at.getTime()).toZonedDateTimeISO(timezone);

/** `YYYY-MM-DD HH:MM` on the zone's clocks. */
export const localTime = (at: Date | string, timezone: string) =>
  inZone(new Date(at), timezone).toPlainDateTime().toString({ smallestUnit: 'minute' }).replace('T', ' ');

export const timezone = () =>
  readAs('a time zone such as Europe/Paris', (name) => {
    try {
      return inZone(new Date(), name).timeZoneId;
    } catch {
      return undefined;
    }
  });

/** `HH:MM`, also from `7:00` or `7`. */
export const timeOfDay = () =>
  readAs('a time of day such as 22:00', (text) => {
    const [, hour, minute = '00'] = /^([01]?\d|2[0-3]|24(?=(?::00)?$))(?:[:.]([0-5]\d))?$/.exec(text) ?? [];
    return hour && `${String(Number(hour) % 24).padStart(2, '0')}:${minute}`;
  });

/** Whether the clocks show a time from `start` up to `end`, which may be past midnight. Equal times mean all day. */
export function withinHours({ start, end }: Hours, at: Date, timezone: string): boolean {
  const time = localTime(at, timezone).slice(-5);
  return start < end ? time >= start && time < end : time >= start || time < end;
}

/** When the clocks show `time` on the days round `at`. A time that they skip comes an hour later. */
function showings(time: string, at: Date, timezone: string, ...which: ('compatible' | 'later')[]): number[] {
  const today = inZone(at, timezone).toPlainDate().toPlainDateTime(time);
  return [-2, -1, 0, 1, 2].flatMap((days) =>
    which.map(
      (disambiguation) => today.add({ days }).toZonedDateTime(timezone, { disambiguation }).epochMilliseconds,
    ),
  );
}

/** The next moment after `at` when the clocks show `time`, also if they show it for the second time that night. */
export const nextTime = (time: string, at: Date, timezone: string) =>
  new Date(
    Math.min(...showings(time, at, timezone, 'compatible', 'later').filter((ms) => ms > at.getTime())),
  );

/** When a daily `time` last came. It comes once a day, also when the clocks go back. */
export const lastTime = (time: string, at: Date, timezone: string) =>
  new Date(Math.max(...showings(time, at, timezone, 'compatible').filter((ms) => ms <= at.getTime())));

/** A point in time as results give it. Times inside a query's JSON arrive as text. */
export const instant = (at: Date | string) => new Date(at).toISOString();

export const machineTimezone = () =>
  timezone().safeParse(Intl.DateTimeFormat().resolvedOptions().timeZone).data ?? 'UTC';
