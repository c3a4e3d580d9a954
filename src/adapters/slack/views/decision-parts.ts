// What a decision's message, its modal and its line in a list have in common.
import type { DecisionView } from '../../../features/decisions/index.ts';
import { context, inline, section } from './blocks.ts';
import { button } from './buttons.ts';
import type { Contents } from './contents.ts';
import { checkbox } from './modal.ts';
import { inert } from './mrkdwn.ts';

/** For the gist of a decision, and for all of one that Slack has found too long. */
export const SMALL_ROOM = 1500;

export function heading(decision: DecisionView, verb: string, room = 600) {
  const { ref, kind, task, task_title, project, asked_by, by_agent } = decision;
  const asker = by_agent ? `🤖 ${inline(asked_by, 100)} (agent)` : inline(asked_by, 100);
  const subject = task ? `${task} ${inline(task_title ?? '', room)}` : `A ${kind}`;
  const byline = [`${asker} ${verb}`, ref, project && inline(project, 100)].filter(Boolean).join(' · ');
  return { asker, subject, byline, blocks: [section(`*${subject}*`), context(byline)] as const };
}

export const controlRoom = (url: string, { ref }: DecisionView) =>
  `<${inert(url)}/d/${ref}|Open ${ref} in the Control Room>`;

/** A web address is live only as itself: with no label, and no user name to pass for a host. */
export function liveLink(link: string): string | undefined {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  const simple = url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
  const markup = simple && !/[|<>]/.test(link) ? `<${inert(url.href)}>` : undefined;
  return markup && markup.length <= 3000 ? markup : undefined;
}

export const choiceButtons = ({ choices, unmet }: Contents, handle: string) =>
  choices.map(({ choice, label, primary }) =>
    button(label, `decide:${choice}${unmet === undefined ? '' : `:${unmet}`}`, handle, primary),
  );

export const rememberBox = (ticked = false) => checkbox('Remember this answer for later tasks', ticked);

export function outcomeOf({ status, answer, closed }: DecisionView, room = 600): string {
  if (status === 'expired') return '⌛ Expired without an answer';
  if (!answer) return `↩️ Withdrawn by ${inline(closed?.by ?? '', 100)}`;
  const by = inline(answer.by, 100);
  return answer.label ? `✅ ${by} chose *${inline(answer.label, room)}*` : `✅ ${by} answered`;
}

export const noteOf = ({ answer, closed }: DecisionView) => answer?.note ?? closed?.reason ?? '';
