// Reading a log by its cursor, forwards or from the end.
import { type RawBuilder, sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { readAs } from '../../../core/fields.ts';
import { countOf, thatFit, totalOf } from '../../../core/paging.ts';
import { roomFor } from '../../../core/size.ts';
import type { Session } from '../../../platform/postgres/session.ts';

export const cursorAt = (position: number) => `C-${position}`;

export const feedCursor = () =>
  readAs('an id or next_cursor from get_activity, such as C-12', (text) => {
    const digits = /^C-(\d{1,15})$/i.exec(text)?.[1];
    return digits === undefined ? undefined : Number(digits);
  });

const fallenBehind = (since: string) =>
  new Refusal(
    'precondition_failed',
    `Some of what followed that cursor is too old to be kept. Read afresh what you depend on, then go on with since: "${since}".`,
    { since },
  );

export interface Span {
  since?: number;
  before?: number;
  latest?: boolean;
  limit?: number;
}

interface Feed<Row, Item> {
  /** The last position there is. */
  end: number;
  /** Selects the last position that has been dropped for its age. */
  forgotten: RawBuilder<unknown>;
  position: RawBuilder<unknown>;
  columns: RawBuilder<Row>;
  /** A FROM clause with its WHERE. */
  from: RawBuilder<unknown>;
  item(row: Row): Item;
}

export async function feedPage<Row, Item extends { id: string }>(
  { db, caller }: Context,
  span: Span,
  feed: Feed<Row, Item>,
) {
  const { since = 0, before, limit = 50 } = span;
  const backwards = span.latest || before !== undefined;
  const end = Math.min(feed.end, (before ?? Number.POSITIVE_INFINITY) - 1);
  const within = sql`${feed.from} and ${feed.position} > ${since}::bigint and ${feed.position} <= ${end}::bigint`;
  const [rows, { count, forgotten }] = await Promise.all([
    db.rows(sql<Row>`
      select ${feed.position} as position, ${feed.columns} from ${within}
      order by ${feed.position} ${sql.raw(backwards ? 'desc' : 'asc')} limit ${limit}`),
    db.row(sql<{ count: number; forgotten: number }>`
      select ${countOf(within)} as count, (${feed.forgotten}) as forgotten`),
  ]);
  if (span.since !== undefined && since < forgotten) throw fallenBehind(cursorAt(forgotten));
  const items = thatFit(rows.map(feed.item), roomFor(caller));
  const last = !backwards && items.length < count && items.at(-1);
  return {
    items: backwards ? items.reverse() : items,
    ...totalOf(count),
    next_cursor: last ? last.id : cursorAt(Math.max(end, since, forgotten)),
  };
}

/** The position of the last change, once all that have committed have their places. */
export async function endOfFeed(db: Session, workspaceId: number): Promise<number> {
  await db.rows(sql`select place_events(${workspaceId})`);
  const { end } = await db.row(sql<{ end: number }>`
    select coalesce(max(last), 0) as end from counters where workspace_id = ${workspaceId} and kind = 'event'`);
  return end;
}
