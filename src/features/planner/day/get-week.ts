import { WEEKDAYS } from '../../../../db/shapes.ts';
import {
  addDays,
  DayClock,
  dateArgument,
  datesFrom,
  weekdayOf,
  zoneArgument,
} from '../../../core/day-clock.ts';
import { operation } from '../../../core/operation.ts';
import { weekStartsOn } from '../../people/index.ts';
import { blocksOn, blockView, readTimetable } from './blocks.ts';
import { listView } from './list.ts';

export const getWeek = operation({
  name: 'get_week',
  description: "The tasks and blocks of each day in a date's week.",
  returns:
    '{from, to, timezone, today, days: [{date, weekday, tasks, progress, blocks}]}, from your first weekday',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'reads',
  input: { date: dateArgument(), timezone: zoneArgument() },
  readOn: () => 'get_day has each day whole',
  async run(ctx, input) {
    const clock = new DayClock(ctx.caller, input.timezone);
    const date = clock.date('date', input.date);
    const into = WEEKDAYS.indexOf(weekdayOf(date)) - WEEKDAYS.indexOf(weekStartsOn(ctx.caller.settings));
    const from = addDays(date, -((into + 7) % 7));
    const to = addDays(from, 6);
    const timetable = await readTimetable(ctx, clock, from, to);
    const days = datesFrom(from, 7).map((date) => ({
      date,
      weekday: weekdayOf(date),
      ...listView(ctx, timetable.entries, date),
      blocks: blocksOn(clock, timetable, date).map((block) => blockView(clock, block)),
    }));
    return { from, to, timezone: clock.timezone, today: clock.today, days };
  },
});
