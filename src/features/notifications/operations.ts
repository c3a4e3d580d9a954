import { createSlackCode } from './slack/create-slack-code.ts';
import { getSlackStatus } from './slack/get-slack-status.ts';
import { sendSlackTest } from './slack/send-slack-test.ts';
import { unlinkSlack } from './slack/unlink-slack.ts';
import { createWebhook } from './webhooks/create-webhook.ts';
import { deleteWebhook } from './webhooks/delete-webhook.ts';
import { listWebhookDeliveries } from './webhooks/list-webhook-deliveries.ts';
import { listWebhooks } from './webhooks/list-webhooks.ts';
import { resendWebhookDelivery } from './webhooks/resend-webhook-delivery.ts';

export { notifyDue } from './slack/notify-due.ts';
export { collectForWebhook } from './webhooks/collect.ts';

export const notificationOperations = [
  createSlackCode,
  getSlackStatus,
  sendSlackTest,
  unlinkSlack,
  createWebhook,
  listWebhooks,
  deleteWebhook,
  listWebhookDeliveries,
  resendWebhookDelivery,
] as const;
