import { createWebhook } from './create-webhook.ts';
import { deleteWebhook } from './delete-webhook.ts';
import { listWebhookDeliveries } from './list-webhook-deliveries.ts';
import { listWebhooks } from './list-webhooks.ts';
import { resendWebhookDelivery } from './resend-webhook-delivery.ts';

export { collectForWebhook, webhooksBehind, workspacesToFollow } from './collect.ts';
export { KEEP_DELIVERIES_DAYS, logAttempt, pendingMessage } from './deliveries.ts';
export { failingWebhooks } from './list-webhooks.ts';
export { dropWebhooksOf, findWebhook } from './webhook.ts';

export const webhookOperations = [
  createWebhook,
  listWebhooks,
  deleteWebhook,
  listWebhookDeliveries,
  resendWebhookDelivery,
] as const;
