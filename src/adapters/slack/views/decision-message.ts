// A decision's message: while it is open, and once it has ended.
import type { DecisionView } from '../../../features/decisions/index.ts';
import { actions, context, inline, type Message, passages, section } from './blocks.ts';
import { button } from './buttons.ts';
import { contentsOf } from './contents.ts';
import {
  choiceButtons,
  controlRoom,
  heading,
  liveLink,
  noteOf,
  outcomeOf,
  rememberBox,
  SMALL_ROOM,
} from './decision-parts.ts';
import { inert } from './mrkdwn.ts';

/** Slack refuses blocks of about 13,000 characters in all. This leaves enough for the frame round the texts. */
const ROOM = 8000;
const LINKS_ROOM = 1000;

function linkBlocks(links: string[]) {
  let used = 0;
  const shown = links
    .map((link) => liveLink(link) ?? inert(link))
    .filter((link) => {
      used += link.length + 1;
      return used <= LINKS_ROOM;
    });
  return {
    blocks: shown.length > 0 ? [section(shown.join('\n'))] : [],
    whole: shown.length === links.length,
  };
}

export function openMessage(decision: DecisionView, handle: string, url: string, small = false): Message {
  const { kind } = decision;
  const contents = contentsOf(decision);
  const { verb, texts, inWords, links = [] } = contents;
  const { asker, subject, blocks } = heading(decision, verb);
  const parts = [passages(texts, small ? SMALL_ROOM : ROOM), linkBlocks(links)];
  const whole = parts.every((part) => part.whole);
  // Nobody approves a plan, or allows a call, that they could not read to its end.
  const mustRead = !whole && !['question', 'completion', 'proposal'].includes(kind);
  const buttons = [
    ...(mustRead ? [] : choiceButtons(contents, handle)),
    ...(whole ? [] : [button(mustRead ? 'Read and decide…' : 'Read it all…', 'read', handle, mustRead)]),
    button(`${inWords.label}…`, 'words', handle),
  ];
  const hint =
    kind === 'question'
      ? 'A reply in the thread answers it'
      : decision.task && 'A reply in the thread is a comment';
  return {
    text: `${decision.ref} · ${asker} ${verb}: ${kind === 'question' ? inline(decision.question) : subject}`,
    blocks: [
      ...blocks,
      ...parts.flatMap((part) => part.blocks),
      ...(whole ? [] : [context(`This ${kind} is too long to show whole.`)]),
      actions(buttons),
      ...(kind === 'question' ? [actions([{ ...rememberBox(), action_id: 'remember' }])] : []),
      context([hint, controlRoom(url, decision)].filter(Boolean).join(' · ')),
    ],
  };
}

export function endedMessage(decision: DecisionView, url: string): Message {
  const { verb, texts } = contentsOf(decision);
  const outcome = outcomeOf(decision);
  return {
    text: `${decision.ref} · ${outcome}`,
    blocks: [
      ...heading(decision, verb).blocks,
      ...passages(texts.slice(0, 1), SMALL_ROOM).blocks,
      section(outcome),
      ...passages([noteOf(decision)], SMALL_ROOM).blocks,
      context(controlRoom(url, decision)),
    ],
  };
}
