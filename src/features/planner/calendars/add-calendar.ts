import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { lock } from '../../../core/locks.ts';
import { operation } from '../../../core/operation.ts';
import { atLimit } from '../../../core/refusals.ts';
import { COLUMNS, calendarView, checkName, ownCalendars } from './calendar.ts';
import { MOST_REQUEST_BYTES, setSource, sourceArguments } from './source.ts';

const MOST_CALENDARS = 20;

export const addCalendar = operation({
  name: 'add_calendar',
  description:
    'Show a calendar in your day: an iCalendar feed, which is refreshed every 15 minutes, or a file.',
  returns: "{calendar}. A file's events are there at once, and a feed's once it has `refreshed_at`",
  callers: 'people',
  workspaceWide: true,
  effect: 'adds',
  bulk: true,
  maxBytes: MOST_REQUEST_BYTES,
  input: { name: line(100), ...sourceArguments },
  async run(ctx, { name, ...source }) {
    const { db, caller } = ctx;
    if (!source.url && !source.ics)
      throw new Refusal('validation', "Give a feed's url, or a file's text as ics.");
    lock(ctx, 'calendars', caller.personId);
    const others = await ownCalendars(ctx).execute();
    if (others.length >= MOST_CALENDARS)
      throw atLimit(`You have ${MOST_CALENDARS} calendars`, 'Delete one first');
    checkName(others, name);
    const calendar = await db
      .insertInto('calendars')
      .values({ workspace_id: caller.workspaceId, person_id: caller.personId, name })
      .returning(COLUMNS)
      .executeTakeFirstOrThrow();
    await setSource(ctx, calendar, source);
    ctx.record({ type: 'calendar.added' });
    return { calendar: await calendarView(ctx, calendar.id) };
  },
});
