// All that takes up time in a day, and the frames with what is left of them.
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { addDays, type DayClock, MINUTE_MS, overlap, type Span, weekdayOf } from '../../../core/day-clock.ts';
import { mayUse } from '../../../core/permit.ts';
import { taskRef } from '../../tasks/index.ts';
import { type Occurrence, occurrencesNear, occurrencesOn } from '../calendars/events.ts';
import { type Frame, freeSlots } from '../schedule/frame.ts';
import { blockOf } from '../schedule/place.ts';
import { allWeekly, timesOf, type Weekly } from '../schedule/weekly.ts';
import { type Entry, entriesOn, entryRef } from './list.ts';

export interface Block {
  type: 'task' | 'recurring_task' | 'routine' | 'calendar_event';
  /** A task's ref. Any other block has an id that the tools refuse as read-only. */
  id: string;
  title: string;
  /** With none, it is all day and takes up no time. */
  span?: Span;
  done?: boolean;
  by_agent?: boolean;
  event?: Partial<Occurrence>;
}

/** All that the blocks of some days are made from. A block of the day before may reach into the first. */
export async function readTimetable(ctx: Context, clock: DayClock, from: string, to: string) {
  const { personId } = ctx.caller;
  const [entries, routines, frames, events] = await Promise.all([
    entriesOn(ctx, clock, addDays(from, -1), to),
    allWeekly<Weekly>(ctx, 'routines', personId),
    allWeekly<Frame>(ctx, 'frames', personId),
    occurrencesNear(ctx, from, to),
  ]);
  return {
    entries,
    routines,
    frames,
    events,
    showsEvents: mayUse(ctx.caller, 'calendar'),
    oneDay: from === to,
  };
}

type Timetable = Awaited<ReturnType<typeof readTimetable>>;

function taskBlocks(clock: DayClock, entries: Entry[], date: string): Block[] {
  return entries.flatMap((entry) => {
    const span = blockOf(clock, entry.day, entry);
    const shown = entry.day === date ? span || entry.all_day : span && overlap(span, clock.spanOf(date));
    if (!shown) return [];
    const { title, series, status, by_agent } = entry;
    const id = entryRef(entry)?.ref ?? taskRef(entry);
    return {
      type: series === null ? 'task' : 'recurring_task',
      id,
      title,
      span,
      done: status === 'done',
      by_agent,
    };
  });
}

function routineBlocks(clock: DayClock, routines: Weekly[], date: string): Block[] {
  return routines.flatMap((routine) => {
    const block = { type: 'routine', id: `routine:${routine.id}`, title: routine.title } as const;
    if (!routine.start_time) return routine.days.includes(weekdayOf(date)) ? [block] : [];
    return timesOf(clock, routine, date, clock.spanOf(date)).map((span) => ({ ...block, span }));
  });
}

/** What an event is about is left out of a week, where it would crowd out the days. */
function eventBlocks(clock: DayClock, { events, showsEvents, oneDay }: Timetable, date: string): Block[] {
  return occurrencesOn(clock, showsEvents ? events : [], date).map(({ id, title, span, done, ...event }) => ({
    type: 'calendar_event',
    id,
    title,
    span,
    done: done ?? undefined,
    event: oneDay ? event : { calendar: event.calendar, free: event.free },
  }));
}

/** Those that are all day come first. */
export const blocksOn = (clock: DayClock, timetable: Timetable, date: string) =>
  [
    ...routineBlocks(clock, timetable.routines, date),
    ...eventBlocks(clock, timetable, date),
    ...taskBlocks(clock, timetable.entries, date),
  ].sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0));

const minutesOf = ({ start, end }: Span) => Math.round((end - start) / MINUTE_MS);
const timesView = (clock: DayClock, span: Span) => ({
  start: clock.wall(span.start),
  end: clock.wall(span.end),
});

export function blockView(clock: DayClock, { type, id, title, span, done, by_agent, event }: Block) {
  const isTask = type === 'task' || type === 'recurring_task';
  const times = span && timesView(clock, span);
  return compact({
    type,
    ref: isTask ? id : null,
    id: isTask ? null : id,
    title,
    start: times?.start,
    end: times?.end,
    duration_minutes: span && minutesOf(span),
    all_day: flag(!span),
    done,
    read_only: flag(!isTask),
    by_agent: flag(by_agent),
    calendar: event?.calendar,
    free: flag(event?.free),
    location: event?.location,
    attendees: event?.attendees,
    description: event?.description,
  });
}

export function framesOn(clock: DayClock, { frames, events }: Timetable, blocks: Block[], date: string) {
  const day = clock.spanOf(date);
  // Events take up their time whether or not the caller may see them.
  const meetings = occurrencesOn(clock, events, date).filter(
    ({ free, starts, ends }) => !free && starts < ends,
  );
  const busy = [...blocks.filter(({ event }) => !event), ...meetings].flatMap(({ span }) => span ?? []);
  const windows = frames.flatMap((frame) =>
    timesOf(clock, frame, date, day).map(({ start, end }) => ({
      frame,
      window: { start: Math.max(start, day.start), end: Math.min(end, day.end) },
    })),
  );
  return windows
    .sort((a, b) => a.window.start - b.window.start)
    .map(({ frame: { id, title, tag_affinity, energy_level, buffer_minutes }, window }) => {
      const slots = freeSlots(window, busy, buffer_minutes, clock.now.getTime());
      return {
        ...compact({ id, title, ...timesView(clock, window), tag_affinity, energy_level, buffer_minutes }),
        available_slots: slots.map((slot) => ({ ...timesView(clock, slot), minutes: minutesOf(slot) })),
        available_minutes: slots.reduce((sum, slot) => sum + minutesOf(slot), 0),
      };
    });
}
