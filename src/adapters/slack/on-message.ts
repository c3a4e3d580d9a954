import type { SlackEventMiddlewareArgs } from '@slack/bolt';
import type { App } from '../../app.ts';
import { OUTBOX_TOPIC } from '../../core/outbox.ts';
import { codeIn, redeemSlackCode, type SlackLink } from '../../features/notifications/index.ts';
import type { SlackApi } from './api.ts';
import { notice } from './blocks.ts';

const NOT_READ =
  'Nightdesk did not take that as an answer: it reads only link codes here. Use a button, or `nightdesk decide` to answer in words. To link this account, send the code from `nightdesk call create_slack_code`.';

async function linkWith({ database, pipeline, signals, url }: App, code: string, sender: SlackLink) {
  try {
    const { person, workspace } = await database.transaction((db) => redeemSlackCode(db, url, code, sender));
    signals.send(OUTBOX_TOPIC);
    return `You are linked as ${person} in ${workspace}. Your decisions will arrive here.`;
  } catch (error) {
    const { code, message } = pipeline.refusalFor(error);
    return code === 'unavailable'
      ? 'Nightdesk cannot reach its database. Send the code again shortly.'
      : message;
  }
}

/** Answers every DM from a person, so that nobody believes that words which went unread were heard. */
export const onMessage =
  (app: App, slack: SlackApi) =>
  async ({ event }: SlackEventMiddlewareArgs<'message'>) => {
    if (event.subtype !== undefined || event.bot_id || event.channel_type !== 'im') return;
    const code = codeIn(event.text ?? '');
    const sender = { slack_user_id: event.user, channel_id: event.channel };
    await slack.post(
      event.channel,
      notice(code ? await linkWith(app, code, sender) : NOT_READ),
      event.thread_ts,
    );
  };
