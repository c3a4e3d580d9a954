// Places in a workspace's feed of changes.
import { sql } from 'kysely';
import { readAs } from '../../core/fields.ts';
import type { Session } from '../../platform/postgres/session.ts';

export const cursorAt = (position: number) => `C-${position}`;

export const feedCursor = () =>
  readAs('a next_cursor from get_activity', (text) => {
    const digits = /^C-(\d{1,15})$/i.exec(text)?.[1];
    return digits === undefined ? undefined : Number(digits);
  });

/** The position of the last change, once all that have committed have their places. */
export async function endOfFeed(db: Session, workspaceId: number): Promise<number> {
  await db.rows(sql`select place_events(${workspaceId})`);
  const { end } = await db.row(sql<{ end: number }>`
    select coalesce(max(position), 0) as end from events where workspace_id = ${workspaceId} and position is not null`);
  return end;
}
