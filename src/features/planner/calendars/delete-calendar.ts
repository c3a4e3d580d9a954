import { operation } from '../../../core/operation.ts';
import { calendarArgument, lockCalendar } from './calendar.ts';

export const deleteCalendar = operation({
  name: 'delete_calendar',
  description: 'Take a calendar out of your day, and forget its address and password.',
  returns: '{id}',
  callers: 'people',
  workspaceWide: true,
  effect: 'replaces',
  input: { calendar: calendarArgument() },
  async run(ctx, input) {
    const { id } = await lockCalendar(ctx, input.calendar);
    ctx.db.send(ctx.db.deleteFrom('calendars').where('id', '=', id));
    ctx.record({ type: 'calendar.deleted' });
    return { id };
  },
});
