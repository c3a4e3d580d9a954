import { createSlackCode } from './create-slack-code.ts';
import { getSlackStatus } from './get-slack-status.ts';

export { codeIn, makeSlackCode, redeemSlackCode } from './codes.ts';
export * from './deliveries.ts';
export { findClicker, linkByEmail, linkOf, type SlackLink, saveChannel, unlink } from './links.ts';

export const notificationOperations = [createSlackCode, getSlackStatus] as const;
export { slackProblems } from './get-slack-status.ts';
