// What is sent to Slack and to webhooks.

export { type Bulletin, readBulletin, refreshListings } from './slack/bulletins.ts';
export { codeIn, makeSlackCode, redeemSlackCode } from './slack/codes.ts';
export {
  type DecisionDelivery,
  type Delivery,
  decisionPostedAs,
  readDecisionDelivery,
  retryStuck,
  type Step,
  saveDelivery,
  workspacesWithStuck,
} from './slack/deliveries.ts';
export {
  emailToFind,
  keepHome,
  linkByEmail,
  linkOf,
  linksOf,
  type SlackLink,
  saveChannel,
  unlink,
} from './slack/links.ts';
export { type ConnectionPart, noteConnection, resetConnection, slackProblems } from './slack/problems.ts';
export { type Address, routeBulletin, routeDecision } from './slack/routing.ts';
export { webhooksBehind, workspacesToFollow } from './webhooks/collect.ts';
export { KEEP_DELIVERIES_DAYS, logAttempt, pendingMessage } from './webhooks/deliveries.ts';
export { failingWebhooks } from './webhooks/list-webhooks.ts';
export { dropWebhooksOf, findWebhook } from './webhooks/webhook.ts';
