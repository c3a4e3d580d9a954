// A person's day, which rolls at an hour of their choosing and not at midnight.
import { type StoredSettings, WEEKDAYS } from '../../db/shapes.ts';
import type { Caller } from './caller.ts';
import { readMoment } from './dates-in-words.ts';
import { Refusal } from './errors.ts';
import { line } from './fields.ts';
import { inZone, localTime, timezone } from './local-time.ts';
import { quote } from './text.ts';

export const MINUTE_MS = 60_000;
export const DAY_MINUTES = 1440;
export const MOST_DAYS = 366;

/** In milliseconds since 1970, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

export const dayStartsAt = ({ day_starts_at = '04:00' }: StoredSettings) => day_starts_at;

export const addDays = (date: string, days: number) => Temporal.PlainDate.from(date).add({ days }).toString();
export const daysBetween = (from: string, to: string) => Temporal.PlainDate.from(from).until(to).days;
export const weekdayOf = (date: string) => WEEKDAYS[Temporal.PlainDate.from(date).dayOfWeek - 1] ?? 'monday';
export const minuteOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

/** `YYYY-MM-DD HH:MM`, so many minutes past the midnight that begins `date`. */
export const wallTime = (date: string, minutes: number) =>
  Temporal.PlainDateTime.from(date).add({ minutes }).toString({ smallestUnit: 'minute' }).replace('T', ' ');

export const datesFrom = (from: string, count: number) =>
  Array.from({ length: count }, (_, days) => addDays(from, days));

export const dateArgument = () => line(100).optional();
export const zoneArgument = () => timezone().optional();

export class DayClock {
  readonly timezone: string;
  readonly now: Date;
  readonly today: string;
  /** When a day begins, in minutes after midnight. */
  readonly rollsAt: number;
  private readonly instants = new Map<string, number>();

  constructor(person: Pick<Caller, 'timezone' | 'settings'>, zone = person.timezone, now = new Date()) {
    this.timezone = zone;
    this.now = now;
    this.rollsAt = minuteOf(dayStartsAt(person.settings));
    this.today = this.dayOf(now);
  }

  /** When the clocks show `minute` minutes past the midnight that begins `date`. A skipped time comes an hour later. */
  instant(date: string, minute: number): number {
    return this.instants.getOrInsertComputed(
      `${date} ${minute}`,
      () =>
        Temporal.PlainDateTime.from(date).add({ minutes: minute }).toZonedDateTime(this.timezone)
          .epochMilliseconds,
    );
  }

  dayOf(at: Date): string {
    const date = inZone(at, this.timezone).toPlainDate().toString();
    return at.getTime() < this.instant(date, this.rollsAt) ? addDays(date, -1) : date;
  }

  spanOf(date: string): Span {
    return { start: this.instant(date, this.rollsAt), end: this.instant(addDays(date, 1), this.rollsAt) };
  }

  /** `YYYY-MM-DD HH:MM`. */
  wall(ms: number): string {
    return localTime(new Date(ms), this.timezone);
  }

  /** Words count from the person's day: at 01:00, "tomorrow" is the day that begins in three hours. */
  moment(argument: string, text: string) {
    return readMoment(argument, text, this.timezone, this.now, new Date(this.instant(this.today, 720)));
  }

  /** The date that an argument names, or else today. */
  date(argument: string, text: string | undefined): string {
    if (text === undefined) return this.today;
    const { date } = this.moment(argument, text);
    if (date) return date;
    throw new Refusal(
      'validation',
      `${argument} ${quote(text)} has a time. Give the date alone, as YYYY-MM-DD.`,
    );
  }

  /** The days from `from` to `to`. Either may be left out, for a range that is open at that end. */
  range(input: { date?: string; from?: string; to?: string }): { from?: string; to?: string } {
    if (input.date && (input.from || input.to))
      throw new Refusal('validation', 'Give either date, or from and to.');
    const [from, to] = (['from', 'to'] as const).map((end) => {
      const name = input.date ? 'date' : end;
      return input[name] && this.date(name, input[name]);
    });
    const days = from && to ? daysBetween(from, to) + 1 : 1;
    if (days < 1) throw new Refusal('validation', `from ${from} is after to ${to}. Swap them.`);
    if (days > MOST_DAYS)
      throw new Refusal(
        'validation',
        `That is ${days} days, and a range has ${MOST_DAYS} at most. Ask in parts.`,
      );
    return { from, to };
  }
}
