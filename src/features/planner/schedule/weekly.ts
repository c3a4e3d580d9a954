// What routines and frames share: each is a title, some days of the week and a time.
import { sql } from 'kysely';
import { z } from 'zod';
import { WEEKDAYS, type Weekday } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import {
  addDays,
  DAY_MINUTES,
  type DayClock,
  minuteOf,
  overlap,
  type Span,
  weekdayOf,
} from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { line, list, readAs } from '../../../core/fields.ts';
import { timeOfDay } from '../../../core/local-time.ts';
import { lock } from '../../../core/locks.ts';
import { atLimit } from '../../../core/refusals.ts';
import { foldCase, quote } from '../../../core/text.ts';

const MOST = 100;

type Table = 'routines' | 'frames';

export interface Weekly {
  id: string;
  title: string;
  days: Weekday[];
  start_time: string | null;
  end_time: string | null;
}

const GROUPS: Record<string, readonly Weekday[]> = {
  daily: WEEKDAYS,
  weekdays: WEEKDAYS.slice(0, 5),
  weekends: WEEKDAYS.slice(5),
};

function daysNamed(text: string): Weekday[] | undefined {
  const each = foldCase(text)
    .split(/[\s,]+/)
    .map(
      (word) =>
        (Object.hasOwn(GROUPS, word)
          ? GROUPS[word]
          : word.length > 1
            ? WEEKDAYS.filter((day) => day.startsWith(word))
            : []) ?? [],
    );
  return each.every((days) => days.length > 0) ? each.flat() : undefined;
}

export const weeklyArguments = {
  title: line().optional(),
  days: list(readAs('a day such as monday or mon, or daily, weekdays or weekends', daysNamed), 7)
    .optional()
    .describe('Every day by default'),
  start: timeOfDay().optional(),
  end: timeOfDay().optional().describe('One that is not after start is on the next day'),
  duration_minutes: z.int().min(1).max(DAY_MINUTES).optional().describe('In place of end'),
};

type Input = z.output<z.ZodObject<typeof weeklyArguments>>;

const timeAt = (minute: number) =>
  [Math.floor(minute / 60) % 24, minute % 60].map((part) => String(part).padStart(2, '0')).join(':');

const lengthOf = (start: string, end: string) =>
  (minuteOf(end) - minuteOf(start) + DAY_MINUTES) % DAY_MINUTES || DAY_MINUTES;

/** The columns after an edit. A new start alone keeps the length. */
export function weeklyColumns(input: Input, old: Omit<Weekly, 'id'>): Omit<Weekly, 'id'> {
  const start = input.start ?? old.start_time;
  if (input.end && input.duration_minutes)
    throw new Refusal('validation', 'Give either end or duration_minutes.');
  if (!start && (input.end || input.duration_minutes))
    throw new Refusal('validation', 'Give start too, as HH:MM.');
  const minutes =
    input.duration_minutes ?? (old.start_time && old.end_time ? lengthOf(old.start_time, old.end_time) : 30);
  const days = input.days?.flat() ?? old.days;
  return {
    title: input.title ?? old.title,
    days: WEEKDAYS.filter((day) => days.includes(day)),
    start_time: start,
    end_time: start && (input.end ?? timeAt(minuteOf(start) + minutes)),
  };
}

export const everyDay = (title: string) => ({ title, days: [...WEEKDAYS], start_time: null, end_time: null });

/** The times of one that fall in `within`, which lies in or round the day `date`. */
export function timesOf(
  clock: DayClock,
  { days, start_time, end_time }: Weekly,
  date: string,
  within: Span,
): Span[] {
  if (!start_time || !end_time) return [];
  const start = minuteOf(start_time);
  const end = start + lengthOf(start_time, end_time);
  return [-1, 0, 1, 2]
    .filter(
      (shift) =>
        start + shift * DAY_MINUTES < clock.rollsAt + 2 * DAY_MINUTES && end + shift * DAY_MINUTES > 0,
    )
    .map((shift) => addDays(date, shift))
    .filter((day) => days.includes(weekdayOf(day)))
    .map((day) => ({ start: clock.instant(day, start), end: clock.instant(day, end) }))
    .filter((span) => span.start < span.end && overlap(span, within));
}

export const allWeekly = <Row extends Weekly>({ db }: Context, table: Table, personId: number) =>
  db.rows(
    sql<Row>`select * from ${sql.raw(table)} where person_id = ${personId} order by start_time nulls first, number`,
  );

/** The caller's routine or frame with that id or title. It stays theirs to change until commit. */
export async function findWeekly<Row extends Weekly>(ctx: Context, table: Table, name: string): Promise<Row> {
  lock(ctx, 'day', ctx.caller.personId);
  const all = await allWeekly<Row>(ctx, table, ctx.caller.personId);
  const [found, other] = all.filter(({ id, title }) => [id, foldCase(title)].includes(foldCase(name)));
  if (!found) throw new Refusal('not_found', `None of your ${table} is ${quote(name)}. See list_${table}.`);
  if (other)
    throw new Refusal(
      'validation',
      `Several ${table} are called ${quote(name)}. Give its id, from list_${table}.`,
    );
  return found;
}

export async function checkRoom(ctx: Context, table: Table): Promise<void> {
  lock(ctx, 'day', ctx.caller.personId);
  if ((await allWeekly(ctx, table, ctx.caller.personId)).length < MOST) return;
  throw atLimit(`You have ${MOST} ${table}`, 'Delete one first');
}

export const weeklyView = ({ id, title, days, start_time, end_time }: Weekly) => ({
  id,
  title,
  days,
  ...(start_time && end_time ? { start: start_time, end: end_time } : { all_day: true as const }),
});
