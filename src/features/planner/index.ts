// A person's days: lists, time blocks, repeats, rituals, notes, calendars and goals.
export { type Calendar, dropCalendarsOf, failingCalendars, MOST_BYTES } from './calendars/calendar.ts';
export { LONGEST_COPY, readCopy, tooLarge } from './calendars/copy.ts';
export { calendarToRefresh, keptText, logRefresh } from './calendars/refresh.ts';
export { goalReversals } from './goals/reversals.ts';
export { indexNotes } from './notes/note.ts';
export { noteReversals } from './notes/reversals.ts';
export { ritualReversals } from './rituals/reversals.ts';
export { firstPlace } from './schedule/move.ts';
export { placeArguments } from './schedule/place.ts';
export { isRule } from './schedule/recurrence.ts';
export { applyDate } from './schedule/series.ts';
export { checkNotSeries, lockTarget, targetArgument } from './schedule/target.ts';
