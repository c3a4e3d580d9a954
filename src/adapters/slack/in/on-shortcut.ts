import type { MessageShortcut, SlackShortcutMiddlewareArgs } from '@slack/bolt';
import { notice } from '../views/blocks.ts';
import { asModal } from '../views/modal.ts';
import { fromSlack } from '../views/mrkdwn.ts';
import { add, taskFrom } from './actions.ts';
import { inTime, type Visit } from './visit.ts';

function permalink({ team, channel, message }: MessageShortcut): string[] {
  if (!team?.domain) return [];
  const thread = message.thread_ts ? `?thread_ts=${message.thread_ts}&cid=${channel.id}` : '';
  return [`https://${team.domain}.slack.com/archives/${channel.id}/p${message.ts.replace('.', '')}${thread}`];
}

/** Anyone may have written the message, so the task goes to agents only when the person says so. */
async function makeTask(visit: Visit, shortcut: MessageShortcut) {
  const { channel, message } = shortcut;
  const [{ caller, workspace }, ...others] = await visit.accounts();
  const input = {
    ...taskFrom(fromSlack(message.text ?? '').trim() || `A message in #${channel.name}`),
    references: permalink(shortcut),
    source: `slack:${channel.id}/${message.ts}/${visit.user}`,
  };
  return add(visit, caller, input, others.length > 0 ? ` in ${workspace}` : '');
}

export async function onShortcut(
  visit: Visit,
  { ack, shortcut }: SlackShortcutMiddlewareArgs<MessageShortcut>,
) {
  const making = makeTask(visit, shortcut).catch((error) => notice(visit.explain(error)));
  await inTime(making);
  await ack();
  // The app may not be in that channel, so it answers with a modal.
  const message = await making;
  await visit.slack.openModal(shortcut.trigger_id, asModal(message)).catch(() => visit.dm(message));
}
