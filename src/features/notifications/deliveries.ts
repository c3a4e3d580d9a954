// What became of each decision's message.
import { sql } from 'kysely';
import { writeOutbox } from '../../core/outbox.ts';
import type { Session } from '../../platform/postgres/session.ts';
import { DECISION_VIEW, type DecisionRow, type DecisionView, decisionView } from '../decisions/index.ts';

export interface Delivery {
  decision_id: number;
  token: string;
  state: 'waiting' | 'sending' | 'sent' | 'ended';
  slack_user_id: string | null;
  channel_id: string | null;
  message_ts: string | null;
  sending_at: Date | null;
  problem: string | null;
}

/** A decision as it is now, whom it is for, and how far its message has come. */
export interface Errand {
  decision: DecisionView;
  person: { id: number; email: string };
  delivery: Delivery;
}

export async function readErrand(db: Session, decisionId: number): Promise<Errand | undefined> {
  const [, [delivery], [row]] = await Promise.all([
    db.rows(sql`
      insert into deliveries (decision_id, workspace_id)
      select id, workspace_id from decisions where id = ${decisionId} on conflict do nothing`),
    db.rows(sql<Delivery>`
      select decision_id, token, state, slack_user_id, channel_id, message_ts, sending_at, problem
      from deliveries where decision_id = ${decisionId}`),
    db.rows(sql<DecisionRow & { person_id: number; email: string }>`
      select ${DECISION_VIEW}, d.person_id, (select email from people where id = d.person_id)
      from decisions d left join tasks t on t.id = d.task_id where d.id = ${decisionId}`),
  ]);
  if (!row || !delivery) return undefined;
  return { decision: decisionView(row), person: { id: row.person_id, email: row.email }, delivery };
}

/** Saves a step forward, which clears the problem unless it names one. */
export async function saveDelivery(db: Session, delivery: Delivery, step: Partial<Delivery>): Promise<void> {
  const next = { ...delivery, problem: null, ...step };
  await db.rows(sql`
    update deliveries set state = ${next.state}, slack_user_id = ${next.slack_user_id}, channel_id = ${next.channel_id},
      message_ts = ${next.message_ts}, sending_at = ${next.sending_at}, problem = ${next.problem}
    where decision_id = ${next.decision_id}`);
  Object.assign(delivery, next);
}

/** Gives stuck deliveries another go: one person's, or everyone's. Needs a transaction. Says if there were any. */
export async function retryStuck(db: Session, of?: { workspaceId: number; personId: number }) {
  const whose = of
    ? sql`v.workspace_id = ${of.workspaceId} and (select person_id from decisions where id = v.decision_id) = ${of.personId}`
    : sql`true`;
  const stuck = await db.rows(sql<{ workspace_id: number; ids: string[] }>`
    select workspace_id, array_agg(decision_id) as ids from deliveries v
    where problem is not null and ${whose} group by workspace_id`);
  for (const { workspace_id, ids } of stuck) {
    writeOutbox(
      db,
      workspace_id,
      ids.map((id) => ['deliver-decision', Number(id)]),
    );
  }
  return stuck.length > 0;
}
