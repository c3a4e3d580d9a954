import { line } from '../../../core/fields.ts';
import { lock } from '../../../core/locks.ts';
import { operation } from '../../../core/operation.ts';
import { calendarArgument, calendarView, checkName, lockCalendar, ownCalendars } from './calendar.ts';
import { MOST_REQUEST_BYTES, setSource, sourceArguments } from './source.ts';

export const updateCalendar = operation({
  name: 'update_calendar',
  description:
    'Rename a calendar, or give it another address, password or file. A new url drops the old password.',
  returns: '{calendar}',
  callers: 'people',
  workspaceWide: true,
  effect: 'replaces',
  bulk: true,
  maxBytes: MOST_REQUEST_BYTES,
  input: { calendar: calendarArgument(), name: line(100).optional(), ...sourceArguments },
  async run(ctx, { calendar: which, name, ...source }) {
    lock(ctx, 'calendars', ctx.caller.personId);
    const calendar = await lockCalendar(ctx, which);
    if (name) {
      checkName(await ownCalendars(ctx).where('id', '<>', calendar.id).execute(), name);
      ctx.db.send(ctx.db.updateTable('calendars').set({ name }).where('id', '=', calendar.id));
    }
    await setSource(ctx, calendar, source);
    ctx.record({ type: 'calendar.updated' });
    return { calendar: await calendarView(ctx, calendar.id) };
  },
});
