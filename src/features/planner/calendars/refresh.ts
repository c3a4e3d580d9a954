// When calendars are refreshed, and what becomes of each try. The worker fetches, and reports here.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { sweep } from '../../../core/sweep.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { type Calendar, COLUMNS } from './calendar.ts';
import { type Copy, saveCopy, unpack } from './copy.ts';

/** A file does not change, but its series are laid out further as time passes. */
const NEXT = sql`now() + case when url is null then interval '7 days' else interval '15 minutes' end`;

export const refreshCalendars = sweep({
  name: 'refresh_calendars',
  description: 'Have the workers refresh the calendars whose turn it is.',
  due: sql`select workspace_id from calendars where refresh_at <= now()`,
  async run(ctx) {
    const due = await ctx.db.rows(sql<{ number: number }>`
        update calendars set refresh_at = ${NEXT} where id = any(array(
          select id from calendars where workspace_id = ${ctx.caller.workspaceId} and refresh_at <= now()
          for no key update skip locked))
        returning number`);
    for (const { number } of due) ctx.enqueue('refresh-calendar', number);
  },
});

const numbered = (db: Session, number: number) => db.selectFrom('calendars').where('number', '=', number);

export const calendarToRefresh = (db: Session, number: number) =>
  numbered(db, number).select(COLUMNS).executeTakeFirst();

export async function keptText(db: Session, number: number): Promise<string | undefined> {
  const { copy } = (await numbered(db, number).select('copy').executeTakeFirst()) ?? {};
  return copy ? unpack(copy) : undefined;
}

export function markRefreshed({ db }: Context, id: string): void {
  db.send(
    sql`update calendars set last_error = null, refreshed_at = now(), refresh_at = ${NEXT} where id = ${id}`,
  );
}

/** A failure leaves the events as they were. With neither a copy nor an error, nothing had changed. */
export async function logRefresh(
  ctx: Context,
  read: Calendar,
  { copy, error }: { copy?: Copy; error?: string },
) {
  const { db } = ctx;
  const calendar = await numbered(db, read.number).select(COLUMNS).forNoKeyUpdate().executeTakeFirst();
  // It was deleted, or given another source, while this one was being read.
  if (!calendar || calendar.url !== read.url || calendar.digest !== read.digest) return;
  if (copy) await saveCopy(ctx, calendar, copy);
  if (error)
    db.send(sql`update calendars set last_error = ${error}, refresh_at = ${NEXT} where id = ${calendar.id}`);
  else markRefreshed(ctx, calendar.id);
  if (copy || (error ?? null) !== calendar.last_error)
    ctx.record({ type: error ? 'calendar.failed' : 'calendar.refreshed', person_id: calendar.person_id });
}
