// A decision in a modal: to read to its end, or to answer with words.
import type { types } from '@slack/bolt';
import { capitalized } from '../../../core/words.ts';
import type { DecisionView } from '../../../features/decisions/index.ts';
import { actions, context, DIVIDER, passages, section } from './blocks.ts';
import { button } from './buttons.ts';
import { type Contents, contentsOf } from './contents.ts';
import { heading, liveLink, noteOf, outcomeOf, rememberBox, SMALL_ROOM } from './decision-parts.ts';
import { field, lines, modal, oneLine, option } from './modal.ts';
import { inSections } from './mrkdwn.ts';

/** A view holds 100 blocks and 250 kB. The rest is for the heading and the form. */
const PAGE_BLOCKS = 85;
const PAGE_BYTES = 220_000;

/** Slack does not say how it measures a view. Its own JSON spells out all but ASCII, and escapes slashes. */
const bytesOf = (block: types.KnownBlock) => JSON.stringify(block).replace(/[^ -~]|\//g, '\\u0000').length;

function inPages(blocks: types.KnownBlock[]): types.KnownBlock[][] {
  const pages: types.KnownBlock[][] = [];
  let page: types.KnownBlock[] = [];
  let bytes = 0;
  for (const block of blocks) {
    const size = bytesOf(block);
    if (page.length === PAGE_BLOCKS || bytes + size > PAGE_BYTES) {
      pages.push(page);
      [page, bytes] = [[], 0];
    }
    page.push(block);
    bytes += size;
  }
  return [...pages, page];
}

const titleOf = ({ kind, ref }: DecisionView) => `${capitalized(kind)} ${ref}`;

const rememberField = (ticked?: boolean) =>
  field('remember', 'Next time', rememberBox(ticked), { optional: true });

function everyChoice(decision: DecisionView, { choices, inWords }: Contents): types.KnownBlock[] {
  const question = decision.kind === 'question';
  const options = question
    ? choices.map(({ choice, label }) => option(label, choice))
    : (decision.choices ?? []).map(({ id, label }) => option(label, id));
  return [
    field('choice', 'Your choice', { type: 'radio_buttons', options }, { optional: question }),
    field('note', question ? 'In words' : 'A note', lines, { optional: true }),
    ...(inWords.argument === 'into' ? [field('into', inWords.prompt, oneLine, { optional: true })] : []),
    ...(question ? [rememberField()] : []),
  ];
}

/** All of it, page by page if need be. The form comes last, so that nothing is decided from a fragment. */
export function readingModal(decision: DecisionView, handle: string, pageNumber = 1): types.ModalView {
  const contents = contentsOf(decision);
  const open = decision.status === 'open';
  const markup = [
    ...(open ? [] : [outcomeOf(decision), ...inSections(noteOf(decision))]),
    ...contents.texts.flatMap(inSections),
    ...(contents.links ?? []).flatMap((link) => liveLink(link) ?? inSections(link)),
  ];
  const pages = inPages(markup.map(section));
  const blocks = [...heading(decision, contents.verb).blocks, ...(pages[pageNumber - 1] ?? [])];
  if (pageNumber < pages.length) {
    return modal(titleOf(decision), [
      ...blocks,
      context(`Page ${pageNumber} of ${pages.length}`),
      actions([button('Read on', `read:${pageNumber + 1}`, handle, true)]),
    ]);
  }
  if (!open) return modal(titleOf(decision), blocks);
  return modal(titleOf(decision), [...blocks, DIVIDER, ...everyChoice(decision, contents)], {
    name: 'decision',
    submit: 'Send',
    about: JSON.stringify({ handle, unmet: contents.unmet }),
  });
}

/** The gist, and the one field that the choice needs. */
export function wordsModal(decision: DecisionView, handle: string, remember = false): types.ModalView {
  if (decision.status !== 'open') return readingModal(decision, handle);
  const { verb, texts, inWords } = contentsOf(decision);
  const { choice } = inWords;
  return modal(
    titleOf(decision),
    [
      ...heading(decision, verb).blocks,
      ...passages(texts.slice(0, 1), SMALL_ROOM).blocks,
      inWords.argument === 'into'
        ? field(
            'into',
            inWords.prompt,
            { ...oneLine, focus_on_load: true },
            { hint: 'Its ref, such as T-42' },
          )
        : field('note', inWords.prompt, { ...lines, focus_on_load: true }),
      ...(decision.kind === 'question' ? [rememberField(remember)] : []),
    ],
    {
      name: 'decision',
      submit: choice ? inWords.label : 'Answer',
      about: JSON.stringify({ handle, choice }),
    },
  );
}
