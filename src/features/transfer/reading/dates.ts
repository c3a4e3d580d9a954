// Dates as tools and spreadsheets write them. One that could be two is never guessed.

import { readMoment } from '../../../core/dates-in-words.ts';
import { Refusal } from '../../../core/errors.ts';
import { inZone } from '../../../core/local-time.ts';
import type { DateOrder } from '../incoming.ts';
import { spelling } from './statuses.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const TIME =
  /(?:T|,? +(?:at +)?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? *(?:([ap])\.?m\.?)? *(Z|UTC|GMT)? *(?:([+-]\d\d):?(\d\d)?)?(?: \(.*\))?$/i;
const YEAR_FIRST = /^(\d{4})([-/.]?)(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
const DAY_MONTH = /^(?:\p{L}+\.?,? )?(?<day>\d\d?)[-/. ]+(?<month>\p{L}+)[-/., ]+(?<year>\d{4}|\d\d)$/u;
const MONTH_DAY = /^(?:\p{L}+\.?,? )?(?<month>\p{L}+)[-/. ]+(?<day>\d\d?)[-/, ]+(?<year>\d{4}|\d\d)$/u;
/** A spreadsheet's own count of days, from 1982 to 2091. */
const SERIAL = /^[3-6]\d{4}(\.\d+)?$/;

let months: Map<string, number> | undefined;

/** Jira and spreadsheets name months in their user's language. */
function monthNamed(name: string): number | undefined {
  months ??= new Map(
    ['pt', 'nl', 'it', 'es', 'de', 'fr', 'en-GB', 'en'].flatMap((locale) =>
      (['short', 'long'] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(locale, { month, timeZone: 'UTC' });
        return Array.from(
          { length: 12 },
          (_, index) => [spelling(format(Date.UTC(2001, index))), index + 1] as const,
        );
      }),
    ),
  );
  return months.get(spelling(name));
}

/** The order that a date in figures with its year last must have, or `either`. */
export function orderOf(text: string): DateOrder | 'either' | undefined {
  const [, first = 0, , second = 0] = YEAR_LAST.exec(text)?.map(Number) ?? [];
  if (first === second || Math.min(first, second) > 12) return undefined;
  return first > 12 ? 'day_first' : second > 12 ? 'month_first' : 'either';
}

function partsOf(text: string, order: DateOrder | undefined): (string | number | undefined)[] | undefined {
  const [, year, between, month, day] = YEAR_FIRST.exec(text) ?? [];
  if (year && (between || text.length === 8)) return [year, month, day];
  const [whole, first, , second, last] = YEAR_LAST.exec(text) ?? [];
  if (whole === text) {
    const must = orderOf(text);
    if (must === 'either' && !order) return [];
    return (must === 'either' ? order : must) === 'month_first'
      ? [last, first, second]
      : [last, second, first];
  }
  const named = (DAY_MONTH.exec(text) ?? MONTH_DAY.exec(text))?.groups;
  return named && [named.year, monthNamed(named.month ?? ''), named.day];
}

/** The day's midnight in UTC, if there is such a day. */
function midnightOf(parts: (string | number | undefined)[]): number | undefined {
  const [written = Number.NaN, month = 0, day = 0] = parts.map(Number);
  const year = String(parts[0]).length === 2 ? written + (written < 70 ? 2000 : 1900) : written;
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists && year >= 1970 && year <= 9998 ? date.getTime() : undefined;
}

const dayAt = (ms: number) => new Date(ms).toISOString().slice(0, 10);

/** Reads the dates of one import. A time with no zone is on the clocks of `timezone`. */
export class Dates {
  private readonly timezone: string;
  private readonly order: DateOrder | undefined;
  private readonly offsets = new Map<number, number>();

  constructor(timezone: string, order?: DateOrder) {
    this.timezone = timezone;
    this.order = order;
  }

  /** For when something happened. A whole day stands as its noon. */
  readonly instant = (text: string) => {
    const read = this.read(text);
    return read && (read.at ?? this.onClocks(Date.parse(read.day) + 12 * HOUR));
  };

  /** `YYYY-MM-DD`, or an instant. Tools write a whole day as its midnight. */
  readonly due = (text: string) => {
    const read = this.read(text);
    if (!read?.at || read.midnight) return read?.day;
    const next = Math.round(Date.parse(read.at) / DAY) * DAY;
    return this.onClocks(next) === read.at ? dayAt(next) : read.at;
  };

  private onClocks(wall: number): string {
    // Asking the zone is slow, and its answer holds for the hour.
    const hour = wall - (wall % HOUR);
    const offset = this.offsets.getOrInsertComputed(
      hour,
      () =>
        hour -
        inZone(new Date(hour), 'UTC').toPlainDateTime().toZonedDateTime(this.timezone).epochMilliseconds,
    );
    return new Date(wall - offset).toISOString();
  }

  private read(written: string): { day: string; at?: string; midnight?: boolean } | undefined {
    if (written.length > 100) return undefined;
    const text = written.replace(/\s+/g, ' ');
    if (SERIAL.test(text)) {
      const wall = Date.UTC(1899, 11, 30) + Math.round(Number(text) * 86_400) * 1000;
      return { day: dayAt(wall), at: wall % DAY ? this.onClocks(wall) : undefined };
    }
    const time = TIME.exec(text);
    const parts = partsOf(text.slice(0, time?.index), this.order);
    if (!parts) return this.inWords(text);
    const midnight = midnightOf(parts);
    if (midnight === undefined) return undefined;
    if (!time) return { day: dayAt(midnight) };

    const [, hour, minute, second = 0, fraction = '', half, utc, hoursEast, minutesEast = 0] = time;
    if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 60) return undefined;
    const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
    const ms = Number(fraction.padEnd(3, '0').slice(0, 3));
    const wall = midnight + hours * HOUR + Number(minute) * MINUTE + Number(second) * 1000 + ms;
    const east =
      Number(hoursEast ?? 0) * HOUR + Number(minutesEast) * (hoursEast?.[0] === '-' ? -MINUTE : MINUTE);
    const at = utc || hoursEast ? new Date(wall - east).toISOString() : this.onClocks(wall);
    return { day: dayAt(midnight), at, midnight: wall === midnight };
  }

  private inWords(text: string) {
    // Without a year, a date would mean something else at each import.
    if (!/\d{4}/.test(text)) return undefined;
    try {
      const { at, date } = readMoment('date', text, this.timezone);
      return date ? { day: date } : { day: dayAt(at.getTime()), at: at.toISOString() };
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }
}
