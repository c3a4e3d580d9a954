// Bulletins: the brief, the reminder, the summary of a burst, and the test. They show their decisions as they are now.
import { sql } from 'kysely';
import type { BulletinKind, NightReport } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import {
  DECISION_VIEW,
  type DecisionRow,
  type DecisionView,
  decisionRef,
  decisionView,
} from '../../decisions/index.ts';
import { type DecisionDelivery, type Delivery, revisit, unfinished } from './deliveries.ts';

/** No message has room for more than this many in full. */
const MOST_OPEN = 15;
const MOST_ENDED = 10;
/** A brief or a test is news for this long, even with nothing open. */
const NEWS_MS = 24 * 60 * 60 * 1000;

export interface Bulletin {
  delivery: Delivery;
  /** The first that are open and the last that ended, in the list's order. */
  decisions: DecisionView[];
  /** The refs of all that are open. */
  open: string[];
  /** If it has not gone yet, it still should. */
  worthSending: boolean;
}

export async function addBulletin(
  ctx: Context,
  personId: number,
  kind: BulletinKind,
  listed: number[] = [],
  report?: NightReport,
): Promise<void> {
  const { id } = await ctx.db.row(sql<{ id: number }>`
    insert into deliveries (workspace_id, person_id, kind, listed, report)
    values (${ctx.caller.workspaceId}, ${personId}, ${kind}, ${listed}, ${report ? JSON.stringify(report) : null})
    returning id`);
  ctx.enqueue('deliver-bulletin', id);
}

export async function readBulletin(db: Session, id: number): Promise<Bulletin | undefined> {
  // A decision that has gone to someone else drops out: this reader may no longer be allowed to see it.
  const entries = sql`
    select d.id, d.number, d.closed_at, l.place
    from deliveries v, unnest(v.listed) with ordinality as l (id, place) join decisions d on d.id = l.id
    where v.id = ${id} and d.person_id = v.person_id`;
  const [[delivery], rows] = await Promise.all([
    db.rows(sql<Delivery>`select * from deliveries where id = ${id}`),
    db.rows(sql<DecisionRow & { open: number[] }>`
      with entries as (${entries})
      select ${DECISION_VIEW}, array(select number from entries where closed_at is null order by place) as open
      from (
        (select id, place from entries where closed_at is null order by place limit ${sql.lit(MOST_OPEN)})
        union all
        (select id, place from entries where closed_at is not null order by closed_at desc limit ${sql.lit(MOST_ENDED)})) few
      join decisions d on d.id = few.id left join tasks t on t.id = d.task_id order by few.place`),
  ]);
  const open = (rows[0]?.open ?? []).map((number) => decisionRef({ number }));
  if (!delivery) return undefined;
  const isNews =
    ['brief', 'test'].includes(delivery.kind) && Date.now() - delivery.created_at.getTime() < NEWS_MS;
  return {
    delivery,
    decisions: rows.map((row) => decisionView(row)),
    open,
    worthSending: open.length > 0 || isNews,
  };
}

/** Has all else that shows a decision brought up to date: bulletins and App Home, also of whoever had it before. */
export async function refreshListings(ctx: Context, { delivery, personId }: DecisionDelivery): Promise<void> {
  for (const person of new Set([delivery.person_id, personId])) {
    await revisit(
      ctx,
      sql`${unfinished(person)} and v.decision_id is null and ${delivery.decision_id} = any(v.listed)`,
    );
    const home = await ctx.db.rows(sql`select from slack_links where person_id = ${person} and uses_home`);
    if (home.length > 0) ctx.enqueue('publish-home', person);
  }
}
