// What became of each message. Only its job writes its row, but for the change from `held` to `listed`.
import { type RawBuilder, type Selectable, sql } from 'kysely';
import type { DB } from '../../../../db/types.ts';
import type { Context } from '../../../core/context.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { DECISION_VIEW, type DecisionRow, type DecisionView, decisionView } from '../../decisions/index.ts';

export type Delivery = Selectable<DB['deliveries']>;

/** A decision as it is now, whom it is for, and how far its message has come. */
export interface DecisionDelivery {
  decision: DecisionView;
  personId: number;
  delivery: Delivery;
}

export async function readDecisionDelivery(
  db: Session,
  decisionId: number,
): Promise<DecisionDelivery | undefined> {
  const [, [delivery], [row]] = await Promise.all([
    db.rows(sql`
      insert into deliveries (decision_id, workspace_id, person_id)
      select id, workspace_id, person_id from decisions where id = ${decisionId} on conflict do nothing`),
    db.rows(sql<Delivery>`select * from deliveries where decision_id = ${decisionId}`),
    db.rows(sql<DecisionRow>`
      select ${DECISION_VIEW}
      from decisions d left join tasks t on t.id = d.task_id where d.id = ${decisionId}`),
  ]);
  return row && delivery && { decision: decisionView(row), personId: row.person_id, delivery };
}

export type Step = Partial<Omit<Delivery, 'id' | 'report'>>;

/** Saves a step forward, which clears the problem unless it names one. */
export async function saveDelivery(db: Session, delivery: Delivery, step: Step): Promise<void> {
  const changes = { problem: null, ...step };
  await db.updateTable('deliveries').set(changes).where('id', '=', delivery.id).execute();
  Object.assign(delivery, changes);
}

/** Has the workers look again at the deliveries `v` that meet `where`. */
export async function revisit(ctx: Context, where: RawBuilder<unknown>): Promise<void> {
  const found = await ctx.db.rows(
    sql<Pick<Delivery, 'id' | 'decision_id'>>`select id, decision_id from deliveries v where ${where}`,
  );
  for (const { id, decision_id } of found) {
    if (decision_id === null) ctx.enqueue('deliver-bulletin', id);
    else ctx.enqueue('deliver-decision', decision_id);
  }
}

/** A person's deliveries `v` that are not finished with. */
export const unfinished = (personId: number) => sql`v.person_id = ${personId} and v.state <> 'ended'`;

/** Gives another go to the messages that something held back: one person's, or the whole workspace's. */
export const retryStuck = (ctx: Context, personId?: number) =>
  revisit(
    ctx,
    sql`v.workspace_id = ${ctx.caller.workspaceId} and v.problem is not null
      and ${personId === undefined ? sql`true` : sql`v.person_id = ${personId}`}`,
  );

export async function workspacesWithStuck(db: Session): Promise<number[]> {
  const stuck = await db.rows(
    sql<{ workspace_id: number }>`select distinct workspace_id from deliveries where problem is not null`,
  );
  return stuck.map(({ workspace_id }) => workspace_id);
}

/** The decision whose own message that is. */
export async function decisionPostedAs(db: Session, channel: string, ts: string) {
  const [found] = await db.rows(sql<{ workspaceId: number; number: number }>`
    select d.workspace_id as "workspaceId", d.number from deliveries v join decisions d on d.id = v.decision_id
    where v.channel_id = ${channel} and v.message_ts = ${ts}`);
  return found;
}
