import { operation } from '../../../core/operation.ts';
import { calendarArgument, calendarView, lockCalendar } from './calendar.ts';

export const refreshCalendar = operation({
  name: 'refresh_calendar',
  description: 'Have a feed fetched now. list_calendars shows what came of it.',
  returns: '{calendar}, as it is before the refresh',
  callers: 'people',
  workspaceWide: true,
  effect: 'sets',
  input: { calendar: calendarArgument() },
  async run(ctx, input) {
    const { id, number } = await lockCalendar(ctx, input.calendar);
    ctx.enqueue('refresh-calendar', number);
    return { calendar: await calendarView(ctx, id) };
  },
});
