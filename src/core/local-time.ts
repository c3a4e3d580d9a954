import { Temporal } from 'temporal-polyfill';
import { readAs } from './fields.ts';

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

/** A point in time as results give it. Times inside a query's JSON arrive as text. */
export const instant = (at: Date | string) => new Date(at).toISOString();

export const machineTimezone = () =>
  timezone().safeParse(Intl.DateTimeFormat().resolvedOptions().timeZone).data ?? 'UTC';
