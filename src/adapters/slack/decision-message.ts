// A decision's message: while it is open, once it has ended, and when it has gone to someone else.
import type { DecisionView } from '../../features/decisions/index.ts';
import { button, context, inline, type Message, notice, passages, section } from './blocks.ts';
import { contentsOf } from './contents.ts';
import { inert } from './mrkdwn.ts';

/** Slack refuses blocks of about 13,000 characters in all. This leaves enough for the frame round the texts. */
const ROOM = 8000;
/** For an ended decision, and for an open one that Slack has found too long. */
export const SMALL_ROOM = 1500;
const LINKS_ROOM = 1000;

/** The start of a choice's `action_id`. The button's value is the delivery's token. */
export const DECIDE = 'decide:';

/** The `block_id` by which an open message is found again in a DM's history. */
export const markerOf = (token: string) => `decision:${token}`;

function heading({ ref, kind, task, task_title, project, asked_by, by_agent }: DecisionView, verb: string) {
  const asker = by_agent ? `🤖 ${inline(asked_by, 100)} (agent)` : inline(asked_by, 100);
  const subject = task ? `${task} ${inline(task_title ?? '', 600)}` : `A ${kind}`;
  const byline = [`${asker} ${verb}`, ref, project && inline(project, 100)].filter(Boolean).join(' · ');
  return { asker, subject, title: section(`*${subject}*`), byline: context(byline) };
}

const controlRoom = (url: string, { ref }: DecisionView, label: string) =>
  `<${inert(url)}/d/${ref}|${label}>`;

/** A web address is live only as itself: with no label, and no user name to pass for a host. */
function shownLink(link: string): string {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  const plain = url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
  return plain && !/[|<>]/.test(link) ? `<${inert(url.href)}>` : inert(link);
}

function linkBlocks(links: string[]) {
  let used = 0;
  const shown = links.map(shownLink).filter((link) => {
    used += link.length + 1;
    return used <= LINKS_ROOM;
  });
  return {
    blocks: shown.length > 0 ? [section(shown.join('\n'))] : [],
    whole: shown.length === links.length,
  };
}

export function openMessage(decision: DecisionView, token: string, url: string, room = ROOM): Message {
  const { verb, texts, choices, inWords, links = [] } = contentsOf(decision);
  const { asker, subject, title, byline } = heading(decision, verb);
  const parts = [passages(texts, room), linkBlocks(links)];
  const whole = parts.every((part) => part.whole);
  const command = (argument: string) => `\`nightdesk decide ${decision.ref} ${argument}\``;
  const open = controlRoom(url, decision, `open ${decision.ref}`);
  const buttons = choices.map(({ choice, label, primary }) => button(label, DECIDE + choice, token, primary));
  // Nobody approves a plan, or allows a call, that they could not read to its end.
  const grant = { plan: 'approve', permission: 'allow' }[decision.kind as string];
  const answer =
    grant && !whole
      ? section(
          `*This ${decision.kind} is too long to show whole.* To read and ${grant} it, ${open}, or run ${command(grant)}.`,
        )
      : ({ type: 'actions', block_id: 'choices', elements: buttons } as const);
  const shortened =
    whole || answer.type === 'section' ? [] : [context(`This is shortened. To read it all, ${open}.`)];
  const gist = decision.kind === 'question' ? inline(decision.question) : subject;
  return {
    text: `${decision.ref} · ${asker} ${verb}: ${gist}`,
    blocks: [
      { ...title, block_id: markerOf(token) },
      byline,
      ...parts.flatMap((part) => part.blocks),
      ...shortened,
      answer,
      context(`To ${inWords.purpose}, ${open} or run ${command(inWords.argument)}`),
    ],
  };
}

function outcomeOf({ status, answer, closed }: DecisionView): string {
  if (status === 'expired') return '⌛ Expired without an answer';
  if (!answer) return `↩️ Withdrawn by ${inline(closed?.by ?? '', 100)}`;
  const by = inline(answer.by, 100);
  return answer.label ? `✅ ${by} chose *${inline(answer.label, 600)}*` : `✅ ${by} answered`;
}

export function endedMessage(decision: DecisionView, url: string): Message {
  const { verb, texts } = contentsOf(decision);
  const { title, byline } = heading(decision, verb);
  const outcome = outcomeOf(decision);
  const note = decision.answer?.note ?? decision.closed?.reason ?? '';
  return {
    text: `${decision.ref} · ${outcome}`,
    blocks: [
      title,
      byline,
      ...passages(texts.slice(0, 1), SMALL_ROOM).blocks,
      section(outcome),
      ...passages([note], SMALL_ROOM).blocks,
      context(controlRoom(url, decision, `Open ${decision.ref}`)),
    ],
  };
}

/** It says nothing of the task, which this reader may no longer be allowed to see. */
export const movedMessage = ({ ref, waits_for }: DecisionView): Message =>
  notice(`➡️ ${ref} has moved, and now waits for ${waits_for ?? 'someone else'}.`);
