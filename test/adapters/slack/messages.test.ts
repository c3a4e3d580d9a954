import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { notice } from '../../../src/adapters/slack/views/blocks.ts';
import { bulletinMessage } from '../../../src/adapters/slack/views/bulletin.ts';
import { listBlocks } from '../../../src/adapters/slack/views/decision-list.ts';
import { endedMessage, openMessage } from '../../../src/adapters/slack/views/decision-message.ts';
import { readingModal, wordsModal } from '../../../src/adapters/slack/views/decision-modal.ts';
import { taskModal } from '../../../src/adapters/slack/views/forms.ts';
import {
  fromMarkdown,
  fromSlack,
  inert,
  inSections,
  shorten,
} from '../../../src/adapters/slack/views/mrkdwn.ts';
import { statusBlocks } from '../../../src/adapters/slack/views/status.ts';
import { LIMITS } from '../../../src/core/fields.ts';
import { choicesOf } from '../../../src/features/decisions/choices.ts';
import { codeIn } from '../../../src/features/notifications/slack/codes.ts';
import { livePartsOf, refusalOf, refusalOfView, textObjects } from '../../support/slack-limits.ts';

const URL = 'https://desk.example.com';
const HANDLE = '2147483647 D-999999999 1800000000000';
const FAMILY = '👨‍👩‍👧‍👦';
const PIECES = [
  ...[
    '<',
    '>',
    '&',
    '&amp;',
    '<!channel>',
    '@here',
    '<@U1>',
    '<https://a.example|b>',
    '[b](https://a.example)',
  ],
  ...[
    '\n',
    '\r\n',
    ' ',
    '```',
    '\n```\n',
    '`',
    '*',
    '**',
    '# ',
    '- ',
    '"',
    '\\',
    'word',
    '語',
    '𠮷',
    FAMILY,
    '🇳🇿',
    'é',
    '\u0301',
  ],
];

const text = (max) =>
  fc
    .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom(1, 1, 1, 2, 37, 600, 3000)), { maxLength: 8 })
    .map((runs) =>
      `x${runs.map(([piece, times]) => piece.repeat(times)).join('')}`.slice(0, max).toWellFormed(),
    );
const [line, note] = [text(LIMITS.title), text(LIMITS.note)];
const list = (item) =>
  fc.tuple(item, fc.constantFrom(1, 3, LIMITS.list)).map(([value, count]) => Array(count).fill(value));
const kind = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields });
const options = fc
  .array(fc.record({ label: line, consequence: text(2000) }), { minLength: 2, maxLength: 4 })
  .map((options) => options.map((option, index) => ({ id: `o${index + 1}`, ...option })));

const plan = kind('plan', {
  plan: text(LIMITS.document),
  steps: fc.option(list(line), { nil: undefined, freq: 2 }),
});
const content = fc.oneof(
  kind('question', { question: note, options, recommendation: note, reasoning: note }),
  plan,
  kind('permission', {
    tool: fc.constant('update_task'),
    arguments: fc.record({ description: text(LIMITS.document) }),
  }),
  kind('completion', {
    summary: note,
    unmet: list(line),
    links: list(text(LIMITS.link)),
    checks: list(fc.record({ name: line, passed: fc.boolean() })),
    criteria: list(fc.record({ text: line, met: fc.boolean(), evidence: line })),
  }),
  kind('proposal', {
    description: note,
    notes_for_agent: note,
    acceptance_criteria: list(line),
    source: line,
  }),
);
const frame = fc.record({ task_title: line, project: line, asked_by: line, waits_for: line });
const decisionOf = (content) =>
  fc.tuple(frame, content).map(([frame, content]) => ({
    ref: 'D-7',
    status: 'open',
    task: 'T-1',
    by_agent: true,
    created_at: '2027-01-01',
    ...frame,
    ...content,
    choices: choicesOf({ kind: content.kind, content }),
  }));

function expectValid(surface) {
  expect(surface.type ? refusalOfView(surface) : refusalOf(surface)).toBeUndefined();
  expect(livePartsOf(surface).filter((part) => !part.startsWith(`<${URL}/d/D-7|`))).toEqual([]);
  const bare = textObjects(surface).filter(
    ({ type, text }) => type === 'mrkdwn' && /&(?!amp;|lt;|gt;)/.test(text),
  );
  expect(bare).toEqual([]);
}

function pagesOf(decision) {
  const pages = [readingModal(decision, HANDLE)];
  while (JSON.stringify(pages.at(-1).blocks.at(-1)).includes('Read on'))
    pages.push(readingModal(decision, HANDLE, pages.length + 1));
  return pages;
}

test('any decision gives a valid, inert message, modal and update', async () => {
  await fc.assert(
    fc.property(decisionOf(content), line, note, (decision, by, words) => {
      const answered = { ...decision, status: 'answered', answer: { by, label: words, note: words } };
      const withdrawn = { ...decision, status: 'withdrawn', closed: { by, reason: words } };
      for (const surface of [
        openMessage(decision, HANDLE, URL),
        openMessage(decision, HANDLE, URL, true),
        wordsModal(decision, HANDLE, true),
        ...pagesOf(decision),
        endedMessage(answered, URL),
        endedMessage(withdrawn, URL),
        readingModal(answered, HANDLE),
        notice(words),
      ])
        expectValid(surface);
    }),
    { numRuns: 120 },
  );
});

test('any decisions give a valid, inert brief, summary and App Home, which name all that is open', async () => {
  const many = fc.array(fc.tuple(decisionOf(content), fc.constantFrom(1, 5), fc.boolean()), { maxLength: 5 });
  await fc.assert(
    fc.property(many, line, fc.integer({ min: 0, max: 180 }), (groups, title, more) => {
      const decisions = groups
        .flatMap(([decision, times, open]) =>
          Array(times).fill(
            open ? decision : { ...decision, status: 'answered', answer: { by: title, label: title } },
          ),
        )
        .map((decision, index) => ({ ...decision, ref: `D-${index + 1}` }));
      const open = [
        ...decisions.filter(({ status }) => status === 'open').map(({ ref }) => ref),
        ...Array.from({ length: more }, (_, index) => `D-${100 + index}`),
      ];
      const names = ['finished', 'in_review', 'parked', 'declined', 'unfinished'];
      const spent = { tasks: 1, minutes: 2, cost_usd: null };
      const report = {
        ...Object.fromEntries(names.map((name) => [name, Array(100).fill({ ref: 'T-1', title })])),
        counts: Object.fromEntries(names.map((name) => [name, 100])),
        spent,
      };
      const bulletin = (delivery) => ({ delivery: { workspace_id: 1, ...delivery }, decisions, open });
      const summary = bulletinMessage(bulletin({ kind: 'summary' }));
      const digest = { counts: {}, pause: { by: title, reason: title }, budget: { spent, cap: 'max_tasks' } };
      const list = listBlocks(
        { workspaceId: 1, decisions, open, total: open.length },
        { blocks: 95, characters: 34_500 },
      );
      for (const surface of [
        summary,
        bulletinMessage(bulletin({ kind: 'brief', report })),
        bulletinMessage(bulletin({ kind: 'brief', report }), true),
        { type: 'home', blocks: [...statusBlocks(title, 1, digest), ...list] },
        taskModal(1, [{ id: 'id', title }]),
      ])
        expectValid(surface);
      expect(JSON.stringify(summary).match(/D-\d+/g) ?? []).toEqual(expect.arrayContaining(open));
    }),
    { numRuns: 40 },
  );
});

test('wherever a plan can be approved, every letter of it has been shown', async () => {
  const letters = (text) => text.replace(/&(amp|lt|gt);|[^\p{L}]/gu, '');
  const escaped = (text) => text.replaceAll('&', ' ');
  const approves = (surface) => /"(decide:)?approve"/.test(JSON.stringify(surface));
  await fc.assert(
    fc.property(decisionOf(plan), (decision) => {
      const list = listBlocks(
        { workspaceId: 1, decisions: [decision], open: [], total: 1 },
        { blocks: 50, characters: 9000 },
      );
      const pages = pagesOf(decision);
      expect(pages.map(approves)).toEqual(pages.map((_, index) => index === pages.length - 1));
      // Each page repeats the heading.
      const modal = pages.flatMap(({ blocks }) => blocks.slice(2));
      for (const blocks of [openMessage(decision, HANDLE, URL).blocks, list, modal].filter(approves)) {
        const shown = letters(blocks.map((block) => block.text?.text ?? '').join(''));
        expect(shown).toContain(letters(escaped(decision.plan)));
        expect(shown).toContain(letters(escaped(decision.steps?.join('') ?? '')));
      }
    }),
    { numRuns: 60 },
  );
});

test('what a person types comes back as they typed it', async () => {
  await fc.assert(fc.property(line, (typed) => fromSlack(inert(typed)) === typed));
});

test.each([
  ['see <https://a.example/x?a=1&amp;b=2>', 'see https://a.example/x?a=1&b=2'],
  ['<https://a.example|the docs>', 'the docs (https://a.example)'],
  [
    'use <http://socket.io|socket.io>, ask <mailto:bo@a.example|bo@a.example>',
    'use socket.io, ask bo@a.example',
  ],
  ['<@U1|bo> and <@U2> in <#C1|ops> <!here> <!subteam^S1|@infra>', '@bo and @U2 in #ops @here @infra'],
])("Slack's %j is the text %j", (markup, text) => expect(fromSlack(markup)).toBe(text));

test.each([
  ['## The **aim**', '*The aim*'],
  ['**bold**, *slanted*, ~~gone~~ and 2 * 3 * 4', '*bold*, _slanted_, ~gone~ and 2 * 3 * 4'],
  ['- one\r\n  * two\n- [x] done\n- [ ] not', '• one\n  • two\n☑ done\n☐ not'],
  ['[your bank](https://a.example)', 'your bank (https://a.example)'],
  ['`**kwargs**` stays', '`**kwargs**` stays'],
  ['```sh\n# not a heading\n- x\n```', '```\n# not a heading\n- x\n```'],
  ['```dropthedb\n```', '```dropthedb\n```'],
  ['<!-- unseen -->\n[a]: b "c"', '<!-- unseen -->\n[a]: b "c"'],
])('Markdown %j reads as %j', (markdown, mrkdwn) => {
  expect(fromMarkdown(markdown)).toBe(mrkdwn);
});

test('a cut never falls inside a character, and code stays code across sections', () => {
  for (let room = 12; room < 40; room++)
    expect(shorten(FAMILY.repeat(9), room)).toMatch(new RegExp(`^(${FAMILY})+…$`, 'u'));
  const sections = inSections(`\`\`\`\n${'a < b\n'.repeat(600)}\`\`\``);
  expect(sections.map((section) => /^```\n(a &lt; b\n)+\n?```$/.test(section))).toEqual([true, true]);
});

test.each([
  'BCDF-GHJK-LMNP-QRST',
  'link bcdf ghjk lmnp qrst please',
  '*BCDF–GHJK–LMNP–QRST*',
  'bcdfghjklmnpqrst',
  'html BCDF-GHJK-LMNP-QRST',
])('a link code is found in %j', (text) =>
  expect(
    codeIn(text)
      .replace(/[^a-z]/gi, '')
      .toUpperCase(),
  ).toBe('BCDFGHJKLMNPQRST'),
);
