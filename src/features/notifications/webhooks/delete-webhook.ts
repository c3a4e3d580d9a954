import { operation } from '../../../core/operation.ts';
import { findWebhook, recordWebhook, webhookArgument } from './webhook.ts';

export const deleteWebhook = operation({
  name: 'delete_webhook',
  description: 'Delete a webhook, with its log and the messages that still wait.',
  returns: '{id}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { id: webhookArgument() },
  async run(ctx, input) {
    const webhook = await findWebhook(ctx, input.id);
    ctx.db.send(ctx.db.deleteFrom('webhooks').where('id', '=', webhook.id));
    recordWebhook(ctx, 'deleted', webhook);
    return { id: webhook.id };
  },
});
