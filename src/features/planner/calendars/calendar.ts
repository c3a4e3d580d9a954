import { type Selectable, sql } from 'kysely';
import type { Calendars } from '../../../../db/types.ts';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { titleTaken } from '../../../core/refusals.ts';
import { foldCase, quote } from '../../../core/text.ts';

export const MOST_BYTES = 20 * 1024 * 1024;

/** All but the copy, which is large, and with its person's email. */
export const COLUMNS = [
  'id',
  'number',
  'person_id',
  'name',
  'url',
  'username',
  'password',
  'digest',
  'warnings',
  'last_error',
  'refreshed_at',
  sql<string>`(select email from people where id = calendars.person_id)`.as('email'),
] as const;

export type Calendar = Pick<Selectable<Calendars>, Extract<(typeof COLUMNS)[number], string>> & {
  email: string;
};

export const calendarArgument = () => line().describe("A calendar's name or id");

export const ownCalendars = ({ db, caller }: Context) =>
  db.selectFrom('calendars').select(COLUMNS).where('person_id', '=', caller.personId).orderBy('number');

export async function lockCalendar(ctx: Context, name: string): Promise<Calendar> {
  const all = await ownCalendars(ctx).forNoKeyUpdate().execute();
  const found = all.find((calendar) => [calendar.id, foldCase(calendar.name)].includes(foldCase(name)));
  if (!found) throw new Refusal('not_found', `You have no calendar ${quote(name)}. See list_calendars.`);
  return found;
}

export function checkName(others: Calendar[], name: string): void {
  if (others.some((other) => foldCase(other.name) === foldCase(name))) throw titleTaken('calendar', name);
}

/** Only the host of an address is ever shown, since the rest is the key to the feed. */
export async function calendarViews(ctx: Context, id?: string) {
  const calendars = await ownCalendars(ctx)
    .select(sql<number>`(select count(*) from calendar_events where calendar_id = calendars.id)`.as('events'))
    .$if(id !== undefined, (query) => query.where('id', '=', id as string))
    .execute();
  return calendars.map(({ id, name, url, events, warnings, last_error, refreshed_at }) =>
    compact({
      id,
      name,
      host: url === null ? null : new URL(url).host,
      events,
      refreshed_at: refreshed_at?.toISOString(),
      last_error,
      warnings,
    }),
  );
}

export const calendarView = async (ctx: Context, id: string) =>
  (await calendarViews(ctx, id))[0] as Awaited<ReturnType<typeof calendarViews>>[number];

/** For the health report. */
export async function failingCalendars(ctx: Context) {
  const failing = ctx.caller.projectId
    ? []
    : await ownCalendars(ctx).where('last_error', 'is not', null).execute();
  return failing.map(({ name, last_error, refreshed_at }) =>
    compact({ name, last_error, refreshed_at: refreshed_at?.toISOString() }),
  );
}

export function dropCalendarsOf({ db }: Context, personId: number): void {
  db.send(db.deleteFrom('calendars').where('person_id', '=', personId));
}
