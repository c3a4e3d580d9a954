import { CronExpressionParser } from 'cron-parser';
import { Refusal } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';

export interface Schedule {
  /** As a crontab expression. */
  text: string;
  /** On this machine's clock. A time that the clocks skip comes an hour later, and one that they repeat comes once. */
  after(moment: Date): Date;
}

/** Reads a crontab expression, or a time of day such as 01:30 or 1am. */
export function readSchedule(given: string, tz?: string): Schedule {
  const written = given.trim().replace(/\s+/g, ' ');
  const [, hour, minute, half] = /^(\d{1,2})(?:[:.](\d\d))? ?([ap]m)?$/i.exec(written) ?? [];
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const text = minute || half ? `${Number(minute ?? 0)} ${hours} * * *` : written;
  const after = (currentDate: Date) => CronExpressionParser.parse(text, { currentDate, tz }).next().toDate();
  try {
    // The parser would fill in missing fields, and read "0 1" as something that nobody meant.
    if (!/^(@\w+|(\S+ ){4,5}\S+)$/.test(text)) throw new Error('It needs five fields');
    after(new Date());
  } catch (error) {
    throw new Refusal(
      'validation',
      `--schedule ${quote(given)} cannot be read. ${(error as Error).message}. Give a time such as 01:00, or a crontab expression such as "0 1 * * 1-5".`,
    );
  }
  return { text, after };
}
