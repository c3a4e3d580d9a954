import { sql } from 'kysely';
import { addDays, DayClock, dateArgument, daysBetween, zoneArgument } from '../../../core/day-clock.ts';
import { operation } from '../../../core/operation.ts';
import { countOf, page, pageArguments } from '../../../core/paging.ts';
import { NOTE, type NoteRow, noteView } from './note.ts';

const EPOCH = '1970-01-01';

export const listNotes = operation({
  name: 'list_notes',
  description: 'List notes, newest first. To find one by its words, use search.',
  returns: 'a list of `{id, date, text, at}`',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'reads',
  input: {
    date: dateArgument(),
    from: dateArgument(),
    to: dateArgument(),
    timezone: zoneArgument(),
    ...pageArguments,
  },
  async run(ctx, input) {
    const clock = new DayClock(ctx.caller, input.timezone);
    const { from = EPOCH, to = '9999-12-31' } = clock.range(input);
    const notes = sql`notes n where person_id = ${ctx.caller.personId} and day between ${from} and ${to} and not is_page`;
    const found = await page(ctx, {
      of: ['notes', input],
      count: countOf(notes),
      rows: ([days, number = Number.MAX_SAFE_INTEGER], limit) =>
        ctx.db.rows(sql<NoteRow>`
          select ${NOTE} from ${notes} and (day, number) < (${days === undefined ? to : addDays(EPOCH, days)}::date, ${number}::bigint)
          order by day desc, number desc limit ${limit}`),
      position: ({ day, number }) => [daysBetween(EPOCH, day), number],
      item: (row) => noteView(row, clock.timezone),
    });
    return { ...found, timezone: clock.timezone };
  },
});
