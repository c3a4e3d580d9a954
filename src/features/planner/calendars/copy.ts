// A calendar's last good copy, and the events that are laid out from it.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { batches, mapInTurns } from '../../../platform/pace.ts';
import { type Calendar, MOST_BYTES } from './calendar.ts';
import { split, unreadable, written } from './ical/components.ts';
import { eventsInThread } from './ical/in-thread.ts';

/** What one row of an export may hold. */
export const LONGEST_COPY = 8 * 1024 * 1024;
const ROWS_AT_ONCE = 2000;

export const tooLarge = () => unreadable(`is over ${MOST_BYTES / 1024 / 1024} MB, which is the limit`);

const hash = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);

export const unpack = (copy: string) =>
  promisify(gunzip)(Buffer.from(copy, 'base64'), { maxOutputLength: 2 * MOST_BYTES }).then(String, () =>
    Promise.reject(unreadable('has a damaged copy. Upload its file again')),
  );

/** Nothing, if the calendar has it already. It needs no connection, and may take seconds. */
export async function readCopy(workspaceId: number, calendar: Calendar, text: string) {
  if (Buffer.byteLength(text) > MOST_BYTES) throw tooLarge();
  const emails = [calendar.email, calendar.username ?? calendar.email];
  const file = await split(text, emails);
  // Series move on month by month, so that a refresh in between finds nothing to write.
  const month = new Date().toISOString().slice(0, 7);
  // Google's feed has its events in another order each time.
  const parts = await mapInTurns(file.parts, (part) => hash(written(part)));
  const digest = hash([month, ...file.lines, ...parts.sort()].join());
  if (digest === calendar.digest) return undefined;

  const kept = written(file);
  const { events, warnings } = await eventsInThread(workspaceId, {
    text: kept,
    emails,
    now: Date.parse(month),
  });
  const copy = (await promisify(gzip)(kept)).toString('base64');
  if (copy.length > LONGEST_COPY) throw unreadable('has too much text to keep');
  const named = await mapInTurns(events, (event) => ({
    ...event,
    id: hash(calendar.id + JSON.stringify(event)),
  }));
  return { copy, digest, warnings, events: new Map(named.map((event) => [event.id, event])) };
}

export type Copy = NonNullable<Awaited<ReturnType<typeof readCopy>>>;

/** The calendar's row must be locked. */
export async function saveCopy(
  { db }: Context,
  calendar: Calendar,
  { events, ...columns }: Copy,
): Promise<void> {
  const old = await db.rows(sql<{ id: string }>`
    select replace(id::text, '-', '') as id from calendar_events where calendar_id = ${calendar.id}`);
  const kept = new Set(old.map(({ id }) => id));
  db.send(
    sql`delete from calendar_events where id = any(${[...kept].filter((id) => !events.has(id))}::uuid[])`,
  );
  const fresh = [...events.values()].filter(({ id }) => !kept.has(id));
  for (const batch of batches(fresh, ROWS_AT_ONCE, ({ times }) => times.length)) {
    await db.rows(sql`
      with given as (
        select * from json_to_recordset(${JSON.stringify(batch)}) as given (id uuid, title text, location text,
          description text, attendees text[], clock text, free boolean, done boolean, times bigint[])),
      events as (
        insert into calendar_events (id, calendar_id, title, location, description, attendees, clock, free, done)
        select id, ${calendar.id}, title, location, description, attendees, clock, free, done from given)
      insert into calendar_times (event_id, person_id, starts, ends)
      select id, ${calendar.person_id}, times[place][1], times[place][2] from given, generate_subscripts(times, 1) place`);
  }
  db.send(db.updateTable('calendars').set(columns).where('id', '=', calendar.id));
}
