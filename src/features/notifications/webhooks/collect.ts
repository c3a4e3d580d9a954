// Webhooks follow the feed from a worker, so the calls that write it do nothing for them.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { uuid } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { endOfFeed } from '../../controls/index.ts';
import { authenticate } from '../../people/index.ts';
import { changesFor, newlyReady } from './happenings.ts';
import { messagesOf } from './messages.ts';
import type { Webhook } from './webhook.ts';

const STRETCH = 500;

const LIVE = sql`webhooks w where (select removed_at from people where id = w.person_id) is null`;
const END_OF_FEED = sql`(select last from counters where workspace_id = w.workspace_id and kind = 'event')`;

/** The workspaces that have changes for a webhook to read, placed in the feed or not. */
export const workspacesToFollow = (db: Session) =>
  db.rows(sql<{ workspace_id: number }>`
    select distinct workspace_id from ${LIVE} and (position < ${END_OF_FEED}
      or exists (select from events where workspace_id = w.workspace_id and position is null offset 0))`);

/** The webhooks that have changes to read. Placing those comes first and by itself, since it holds up other readers. */
export async function webhooksBehind(db: Session, workspaceId: number): Promise<Pick<Webhook, 'id'>[]> {
  const end = await endOfFeed(db, workspaceId);
  return db.rows(
    sql<Webhook>`select id from ${LIVE} and workspace_id = ${workspaceId} and position < ${end}`,
  );
}

async function queueMessages(ctx: Context, webhook: Webhook, end: number): Promise<void> {
  const happenings = [...(await changesFor(ctx, webhook, end)), ...(await newlyReady(ctx, webhook, end))];
  if (happenings.length === 0) return;
  const deliveries = await ctx.db.rows(sql<{ id: number }>`
    insert into webhook_deliveries (webhook_id, type, subject, body)
    select ${webhook.id}, m.* from json_to_recordset(${JSON.stringify(await messagesOf(ctx, happenings))})
      as m (type text, subject text, body text)
    returning id`);
  for (const { id } of deliveries) ctx.enqueue('deliver-webhook', id);
}

/** The messages and the new position commit together, so each change makes one message. */
export const collectForWebhook = operation({
  name: 'collect_for_webhook',
  description: 'Turn the next stretch of the feed into messages for one webhook.',
  returns: '{more}',
  callers: 'system',
  effect: 'adds',
  input: { id: uuid() },
  async run(ctx, { id }) {
    const { db } = ctx;
    const [webhook] = await db.rows(sql<Webhook & { last: number }>`
      select w.*, ${END_OF_FEED} as last from ${LIVE} and id = ${id} and position < ${END_OF_FEED}
      for no key update of w skip locked`);
    if (!webhook) return { more: false };
    const end = Math.min(webhook.last, webhook.position + STRETCH);
    const person = await authenticate(db, { kind: 'person', personId: webhook.person_id }, 'system');
    await queueMessages(ctx.as(person), webhook, end);
    db.send(sql`update webhooks set position = ${end} where id = ${id}`);
    return { more: end < webhook.last };
  },
});
