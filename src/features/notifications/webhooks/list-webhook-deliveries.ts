import { sql } from 'kysely';
import { operation } from '../../../core/operation.ts';
import { countOf, page, pageArguments } from '../../../core/paging.ts';
import { deliveryView, KEEP_DELIVERIES_DAYS, LOGGED } from './deliveries.ts';
import { findWebhook, webhookArgument } from './webhook.ts';

export const listWebhookDeliveries = operation({
  name: 'list_webhook_deliveries',
  description: `List a webhook's messages of the last ${KEEP_DELIVERIES_DAYS} days, newest first.`,
  returns:
    'a list of `{id, type, subject?, status, attempts, last_error?}`. `status` is pending, delivered or failed',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  input: { webhook: webhookArgument(), ...pageArguments },
  async run(ctx, input) {
    const { id } = await findWebhook(ctx, input.webhook);
    const log = ctx.db.selectFrom('webhook_deliveries').where('webhook_id', '=', id);
    return page(ctx, {
      of: ['webhook deliveries', input],
      count: countOf(sql`${log.select('id')} log`),
      rows: ([before = Number.MAX_SAFE_INTEGER], limit) =>
        log.select(LOGGED).where('id', '<', before).orderBy('id', 'desc').limit(limit).execute(),
      position: ({ id }) => [id],
      item: deliveryView,
    });
  },
});
