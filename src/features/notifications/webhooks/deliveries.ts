// What becomes of each message. The worker sends it, and reports here.
import { type Selectable, sql } from 'kysely';
import type { WebhookDeliveries } from '../../../../db/types.ts';
import { compact } from '../../../core/compact.ts';
import type { Session } from '../../../platform/postgres/session.ts';

export const KEEP_DELIVERIES_DAYS = 30;
const LONGEST_DELAY_SECONDS = 3600;

export const LOGGED = [
  'id',
  'message_id',
  'type',
  'subject',
  'state',
  'attempts',
  'last_error',
  'attempted_at',
  'created_at',
] as const;

export const deliveryView = (row: Pick<Selectable<WebhookDeliveries>, (typeof LOGGED)[number]>) =>
  compact({
    id: row.message_id,
    type: row.type,
    subject: row.subject,
    status: row.state,
    attempts: row.attempts,
    last_error: row.last_error,
    attempted_at: row.attempted_at?.toISOString(),
    created_at: row.created_at.toISOString(),
  });

/** A message that is still to be sent, with where to and how to sign it. */
export function pendingMessage(db: Session, id: number) {
  return db
    .selectFrom('webhook_deliveries as m')
    .innerJoin('webhooks as w', 'w.id', 'm.webhook_id')
    .innerJoin('people as p', 'p.id', 'w.person_id')
    .select(['m.message_id', 'm.body', 'm.webhook_id', 'w.url', 'w.secret'])
    .select(sql<boolean>`m.retry_until <= now()`.as('overdue'))
    .where('m.id', '=', id)
    .where('m.state', '=', 'pending')
    .where('p.removed_at', 'is', null)
    .executeTakeFirst();
}

/** Logs an attempt, which failed if it has an `error`. Returns the seconds until the next, if there is to be one. */
export async function logAttempt(db: Session, id: number, error: string | null): Promise<number | undefined> {
  const [row] = await db.rows(sql<{ state: string; attempts: number }>`
    update webhook_deliveries set attempts = attempts + 1, attempted_at = now(), last_error = ${error},
      state = case when ${error}::text is null then 'delivered' when retry_until > now() then 'pending' else 'failed' end
    where id = ${id} returning state, attempts`);
  return row?.state === 'pending' ? Math.min(2 ** (row.attempts - 1), LONGEST_DELAY_SECONDS) : undefined;
}
