import { sql } from 'kysely';
import { Refusal } from '../../../core/errors.ts';
import { uuid } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { hasten } from '../../../core/outbox.ts';
import { deliveryView, LOGGED } from './deliveries.ts';
import { ownWebhooks } from './webhook.ts';

export const resendWebhookDelivery = operation({
  name: 'resend_webhook_delivery',
  description:
    'Send a message again now, with the same id and body. If it fails, it is retried for another day.',
  returns: '{delivery}',
  callers: 'people',
  effect: 'adds',
  workspaceWide: true,
  input: { id: uuid().describe('From list_webhook_deliveries') },
  async run(ctx, input) {
    const delivery = await ctx.db
      .updateTable('webhook_deliveries')
      .set({ state: 'pending', retry_until: sql`default` })
      .where('message_id', '=', input.id)
      .where('webhook_id', 'in', ownWebhooks(ctx).select('id'))
      .returning(LOGGED)
      .executeTakeFirst();
    if (!delivery) throw new Refusal('not_found', 'There is no such message. See list_webhook_deliveries.');
    hasten(ctx.db, 'deliver-webhook', delivery.id);
    ctx.enqueue('deliver-webhook', delivery.id);
    return { delivery: deliveryView(delivery) };
  },
});
