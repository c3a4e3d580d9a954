import { casual } from 'chrono-node/en';
import { Refusal } from './errors.ts';
import { inZone } from './local-time.ts';
import { quote } from './text.ts';

/** A point in time. `date` is set when a whole day was named, and `at` is then that day's end. */
export interface Moment {
  at: Date;
  date: string | null;
}

const YEAR_LAST = /(?<![\d/.-])(\d{1,2})(?:\/|[.-](?=\d+[.-]\d))(\d{1,2})\b/;
/** The parser would take 2027-13-01 for the 13th of January. */
const NO_SUCH_MONTH = /\d{4}[/.-](1[3-9]|[2-9]\d)/;

/** The milliseconds in "in 90 minutes", measured from a day that is weeks from any change of the clocks. */
function spanOf(text: string): number {
  const from = new Date(2021, 0, 1);
  return (casual.parseDate(text, from, { forwardDate: true }) ?? from).getTime() - from.getTime();
}

/**
 * Reads `2027-03-05`, `friday 17:00`, `in one hour` and the like, on the clocks of `timezone`.
 * A span of time counts from `now`, and words for days from `today`.
 */
export function readMoment(
  argument: string,
  text: string,
  timezone: string,
  now = new Date(),
  today = now,
): Moment {
  const refuse = (why: string) => new Refusal('validation', `${argument} ${quote(text)} ${why}.`);
  const [, first = 0, second = 0] = YEAR_LAST.exec(text)?.map(Number) ?? [];
  if (first !== second && first <= 12 && second <= 12) {
    throw refuse('could be day first or month first. Write it as YYYY-MM-DD');
  }

  // The parser reckons on this machine's clocks, so it is told a time that reads like the person's.
  const wallNow = new Date(inZone(today, timezone).toPlainDateTime().toString());
  const [found] = casual.parse(text, wallNow, { forwardDate: true });
  if (
    !found ||
    found.end ||
    NO_SUCH_MONTH.test(text) ||
    !/^(on|by|at)?\s*\.?$/i.test(text.replace(found.text, '').trim())
  ) {
    throw refuse(
      'is not a date that exists. Write it as 2027-03-05, 2027-03-05 17:00, "friday 17:00" or "in 2 hours"',
    );
  }

  const { start } = found;
  const part = (name: 'year' | 'month' | 'day' | 'hour' | 'minute') => start.get(name) ?? 0;
  if (part('year') < 1970 || part('year') > 9998)
    throw refuse('is out of range. Give a year from 1970 to 9998');
  if (start.tags().has('casualReference/now')) return { at: now, date: null };
  if (start.tags().has('result/relativeDateAndTime'))
    return { at: new Date(now.getTime() + spanOf(text)), date: null };
  if (start.isCertain('hour') && start.isCertain('timezoneOffset')) return { at: start.date(), date: null };

  const day = new Temporal.PlainDate(part('year'), part('month'), part('day'));
  if (!start.isCertain('hour')) {
    const nextDay = day.add({ days: 1 }).toZonedDateTime(timezone);
    return { at: new Date(nextDay.epochMilliseconds - 1000), date: day.toString() };
  }
  const wallClock = day.toPlainDateTime({ hour: part('hour'), minute: part('minute') });
  const zoned = wallClock.toZonedDateTime(timezone);
  if (!zoned.toPlainDateTime().equals(wallClock)) {
    throw refuse(`is skipped when the clocks go forward in ${timezone}. Choose another time`);
  }
  return { at: new Date(zoned.epochMilliseconds), date: null };
}
