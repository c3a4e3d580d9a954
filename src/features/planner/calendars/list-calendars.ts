import { operation } from '../../../core/operation.ts';
import { calendarViews } from './calendar.ts';

export const listCalendars = operation({
  name: 'list_calendars',
  description: 'List your calendars, with what is wrong with each.',
  returns:
    '{items: [{id, name, host?, events, refreshed_at?, last_error?, warnings?}], total}. A file has no `host`',
  callers: 'people',
  workspaceWide: true,
  effect: 'reads',
  input: {},
  async run(ctx) {
    const items = await calendarViews(ctx);
    return { items, total: items.length };
  },
});
