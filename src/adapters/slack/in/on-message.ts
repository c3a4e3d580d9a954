import type { types } from '@slack/bolt';
import { OUTBOX_TOPIC } from '../../../core/outbox.ts';
import { codeIn, decisionPostedAs, redeemSlackCode } from '../../../features/notifications/index.ts';
import { commentOnTask } from '../../../features/tasks/operations.ts';
import { COMMAND } from '../manifest.ts';
import { type Message, notice } from '../views/blocks.ts';
import { fromSlack } from '../views/mrkdwn.ts';
import { answer } from './actions.ts';
import type { Visit } from './visit.ts';

type Written = types.GenericMessageEvent | types.FileShareMessageEvent | types.ThreadBroadcastMessageEvent;

const NOT_READ = `Nightdesk did not take that as an answer. Use a button, or reply in the thread of a decision's own message. \`${COMMAND} help\` shows what else you can do.`;

/** A person's own new words in their DM, and no edit, deletion or bot's message. */
export const isWritten = (event: types.MessageEvent): event is Written =>
  [undefined, 'file_share', 'thread_broadcast'].includes(event.subtype) &&
  !('bot_id' in event && event.bot_id) &&
  event.channel.startsWith('D');

async function linkWith({ app, user }: Visit, code: string, channel_id: string): Promise<Message> {
  const sender = { slack_user_id: user, channel_id };
  const { person, workspace } = await app.database.transaction((db) =>
    redeemSlackCode(db, app.url, code, sender),
  );
  app.signals.send(OUTBOX_TOPIC);
  return notice(`You are linked as ${person} in ${workspace}. Your decisions will arrive here.`);
}

/** Answers an open question, and is a comment on the task otherwise. A reply that Slack sends again is met with silence. */
async function reply(
  visit: Visit,
  about: { workspaceId: number; number: number },
  words: string,
  aside: string,
) {
  const caller = await visit.callerIn(about.workspaceId);
  const { ref, kind, task, status } = await visit.read(caller, about.number);
  if (kind === 'question') {
    const answered = await answer(visit, caller, { decision: ref, note: words }).catch((error) =>
      error.code === 'conflict' && task ? undefined : Promise.reject(error),
    );
    if (answered?.replayed) return undefined;
    if (answered) return answered.warning ?? notice(`That answers ${ref}, for this once.${aside}`);
  }
  if (!task) return notice(`${ref} has no task to comment on, so that was not kept.`);
  if ((await visit.call(caller, commentOnTask, { task, body: words })).replayed) return undefined;
  const state =
    status === 'open' && kind !== 'question' ? 'still waits for one of its buttons' : 'had already ended';
  return notice(`Kept as a comment on ${task}. ${ref} ${state}.${aside}`);
}

async function hear(visit: Visit, event: Written): Promise<Message | undefined> {
  const { channel, thread_ts } = event;
  const words = fromSlack(event.text ?? '').trim();
  // A code is a secret, and is never kept as an answer.
  const code = codeIn(words);
  if (code) return linkWith(visit, code, channel);
  const about =
    thread_ts && (await visit.app.database.session((db) => decisionPostedAs(db, channel, thread_ts)));
  if (!about) return notice(NOT_READ);
  if (!words) return notice('Nightdesk keeps words, and no files. Nothing was changed.');
  return reply(visit, about, words, event.subtype === 'file_share' ? ' The file was not kept.' : '');
}

/** Answers every DM from a person, so that nobody believes that words which went unread were heard. */
export async function onMessage(visit: Visit, event: Written): Promise<void> {
  const message = await hear(visit, event).catch((error) => notice(visit.explain(error)));
  if (message) await visit.slack.post(event.channel, message, event.thread_ts);
}
