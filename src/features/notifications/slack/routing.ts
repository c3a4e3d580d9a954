// Decides whether a message goes now, waits for its hour, or joins the summary of a burst.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { authenticate } from '../../people/index.ts';
import { databaseNow } from '../../runs/index.ts';
import { addBulletin } from './bulletins.ts';
import { type DecisionDelivery, type Delivery, type Step, saveDelivery } from './deliveries.ts';
import { isQuiet, mustWait } from './hours.ts';

const MOST_DMS_A_MINUTE = 10;
const REMIND_AFTER_MS = 24 * 60 * 60 * 1000;

export type Address = { slack_user_id: string; channel_id: string };

export const reminderTime = (now: Date) => new Date(now.getTime() + REMIND_AFTER_MS);

/** One thing at a time for each person, so that a burst is counted exactly and no hold outlasts its end. */
export async function lockPerson(ctx: Context, personId: number) {
  const { db } = ctx;
  const [{ briefed_at }, person, now] = await Promise.all([
    db.row(sql<{ briefed_at: Date }>`select briefed_at from people where id = ${personId} for no key update`),
    authenticate(db, { kind: 'person', personId }, 'system'),
    databaseNow(ctx),
  ]);
  return { person, now, briefedAt: briefed_at };
}

/** The summary that has yet to go out, or went within the minute, takes the decision. Otherwise a new one does. */
async function joinSummary(ctx: Context, personId: number, decisionId: number): Promise<void> {
  const [joined] = await ctx.db.rows(sql<{ id: number }>`
    update deliveries set listed = array_append(array_remove(listed, ${decisionId}), ${decisionId})
    where id = (select max(id) from deliveries where person_id = ${personId} and decision_id is null and kind = 'summary')
      and (state in ('waiting', 'held', 'sending') or sending_at > now() - interval '1 minute')
    returning id`);
  if (joined) ctx.enqueue('deliver-bulletin', joined.id);
  else await addBulletin(ctx, personId, 'summary', [decisionId]);
}

/** Leaves the delivery `sending` if the decision is to have a message of its own now. */
export async function routeDecision(
  ctx: Context,
  { decision, delivery, personId }: DecisionDelivery,
  to: Address,
) {
  const { db } = ctx;
  const id = delivery.decision_id as number;
  const [{ person, now }, { recent, listed }] = await Promise.all([
    lockPerson(ctx, personId),
    db.row(sql<{ recent: number; listed: boolean }>`
      select (select count(*) from deliveries where person_id = ${personId} and sending_at > now() - interval '1 minute') as recent,
        (select state = 'listed' from deliveries where id = ${delivery.id}) and exists (
          select from deliveries
          where person_id = ${personId} and state <> 'ended' and decision_id is null and ${id} = any(listed)) as listed`),
  ]);
  const save = (step: Step) => saveDelivery(db, delivery, { ...step, person_id: personId });
  if (listed) return save({ state: 'listed' });
  if (mustWait(person, { kind: decision.kind, created_at: new Date(decision.created_at) }, now))
    return save({ state: 'held' });
  const remind_at = reminderTime(now);
  if (recent < MOST_DMS_A_MINUTE) return save({ state: 'sending', ...to, sending_at: now, remind_at });
  await joinSummary(ctx, personId, id);
  return save({ state: 'listed', remind_at });
}

/** Leaves the delivery `sending` unless it is the person's quiet hours. They have just asked for a test. */
export async function routeBulletin(ctx: Context, delivery: Delivery, to: Address) {
  const { person, now } = await lockPerson(ctx, delivery.person_id);
  const held = delivery.kind !== 'test' && isQuiet(person, now);
  await saveDelivery(
    ctx.db,
    delivery,
    held ? { state: 'held' } : { state: 'sending', ...to, sending_at: now },
  );
}
