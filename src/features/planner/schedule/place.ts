// Reads where a task is to sit: in the inbox, on a bucket list, on a day or in a time block.
import { z } from 'zod';
import type { Caller } from '../../../core/caller.ts';
import type { Context } from '../../../core/context.ts';
import {
  DAY_MINUTES,
  DayClock,
  dateArgument,
  daysBetween,
  MINUTE_MS,
  minuteOf,
  type Span,
  zoneArgument,
} from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { timeOfDay } from '../../../core/local-time.ts';
import { mayUse } from '../../../core/permit.ts';
import { quote } from '../../../core/text.ts';
import { DEFAULT_MINUTES, readBucket, type TaskRow } from '../../tasks/index.ts';
import { readRule } from './recurrence.ts';
import { allWeekly, timesOf } from './weekly.ts';

export const NOWHERE = {
  day: null,
  start_minute: null,
  duration_minutes: null,
  all_day: false,
  bucket: null,
  repeat: null,
} as const;

export type Place = Pick<TaskRow, keyof typeof NOWHERE>;

export const placeArguments = {
  date: dateArgument(),
  start: line(100).optional().describe('YYYY-MM-DD HH:MM'),
  duration_minutes: z.int().min(1).max(DAY_MINUTES).optional(),
  all_day: z.boolean().optional(),
  position: z.int().min(1).max(100_000).optional(),
  bucket: line().optional(),
  repeat: line()
    .optional()
    .describe('daily, weekdays, weekly, monthly, yearly or an RRULE, from its date on'),
  timezone: zoneArgument(),
};

export type PlaceInput = z.output<z.ZodObject<typeof placeArguments>>;

export const blockOf = (
  clock: DayClock,
  day: string,
  { start_minute, duration_minutes }: Place,
): Span | undefined => {
  if (start_minute === null) return undefined;
  const start = clock.instant(day, start_minute);
  return { start, end: start + (duration_minutes ?? DEFAULT_MINUTES) * MINUTE_MS };
};

/** A time alone is on `day`, or after its midnight if the day has not begun by then. */
function readStart(clock: DayClock, text: string, day: string) {
  const time = timeOfDay().safeParse(text).data;
  if (time) return { day, start_minute: minuteOf(time) + (minuteOf(time) < clock.rollsAt ? DAY_MINUTES : 0) };
  const { at, date } = clock.moment('start', text);
  if (date) throw new Refusal('validation', `start ${quote(text)} has no time. Add one, or give it as date.`);
  const [calendarDate = '', wall = ''] = clock.wall(at.getTime()).split(' ');
  const own = clock.dayOf(at);
  return {
    day: own,
    start_minute: daysBetween(own, calendarDate) * DAY_MINUTES + minuteOf(wall),
    calendarDate,
  };
}

function checkExists(clock: DayClock, day: string, minute: number): void {
  const shown = clock.wall(clock.instant(day, minute));
  if (minuteOf(shown.slice(-5)) === minute % DAY_MINUTES) return;
  throw new Refusal(
    'validation',
    `That time is skipped on ${shown.slice(0, 10)}, when the clocks go forward in ${clock.timezone}. Choose another.`,
  );
}

/** Only the planner, and those who may see their day, learn which routine it is. */
async function checkRoutines(ctx: Context, planner: Caller, clock: DayClock, place: Place, dates: string[]) {
  for (const routine of await allWeekly(ctx, 'routines', planner.personId)) {
    for (const date of dates) {
      const [clash] = timesOf(clock, routine, date, blockOf(clock, date, place) as Span);
      if (!clash) continue;
      if (planner.personId !== ctx.caller.personId || !mayUse(ctx.caller, 'day'))
        throw new Refusal('routine_conflict', 'That time is kept for a routine. Choose another.');
      const [start, end] = [clock.wall(clash.start), clock.wall(clash.end)];
      const hint = ctx.caller.kind === 'agent' ? '; get_day has the free slots' : '';
      throw new Refusal(
        'routine_conflict',
        `That overlaps the routine ${quote(routine.title)}, from ${start} to ${end.slice(-5)}. Choose another time${hint}.`,
        { routine: routine.title, start, end },
      );
    }
  }
}

/** What is not named stays: a block that moves to another date keeps its time. */
export async function readPlace(
  ctx: Context,
  planner: Caller,
  old: Place,
  input: PlaceInput,
): Promise<Place> {
  const refuse = (why: string) => new Refusal('validation', why);
  const clock = new DayClock(planner, input.timezone);
  const onDay = (['date', 'start', 'all_day', 'position', 'repeat'] as const).find((name) => input[name]);
  const duration_minutes = input.duration_minutes ?? old.duration_minutes;
  if (input.bucket !== undefined && onDay)
    throw refuse(`A task on a bucket list has no day. Leave out bucket, or ${onDay}.`);
  if (input.bucket !== undefined)
    return { ...NOWHERE, duration_minutes, bucket: readBucket(ctx.caller, input.bucket) ?? old.bucket ?? 1 };
  if (!onDay && old.day === null) return { ...old, duration_minutes };
  if (input.start && input.all_day) throw refuse('A task has a start or is all_day. Leave one out.');

  const date = input.date === undefined ? (old.day ?? clock.today) : clock.date('date', input.date);
  const { calendarDate, ...when } = input.start
    ? readStart(clock, input.start, date)
    : { day: date, start_minute: input.all_day ? null : old.start_minute, calendarDate: undefined };
  if (input.date && ![when.day, calendarDate].includes(date))
    throw refuse(`start is on ${when.day}, and date is ${date}. Leave date out.`);
  const repeat = input.repeat ?? old.repeat;
  const series = repeat === null ? undefined : readRule(repeat, when.day);
  const place = {
    ...when,
    duration_minutes,
    all_day: when.start_minute === null && (input.all_day ?? old.all_day),
    bucket: null,
    repeat: series?.rule ?? null,
  };

  const moved = (['day', 'start_minute', 'duration_minutes', 'repeat'] as const).some(
    (name) => place[name] !== old[name],
  );
  if (place.start_minute === null || !moved) return place;
  if (!series) checkExists(clock, place.day, place.start_minute);
  // Routines go by the weekday, so a series' first weeks show all that it would meet.
  await checkRoutines(ctx, planner, clock, place, series?.dates.slice(0, 14) ?? [place.day]);
  return place;
}
