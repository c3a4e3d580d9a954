import fc from 'fast-check';
import { expect, test } from 'vitest';
import { notice } from '../../../src/adapters/slack/blocks.ts';
import { endedMessage, movedMessage, openMessage } from '../../../src/adapters/slack/decision-message.ts';
import { fromMarkdown, inSections, shorten } from '../../../src/adapters/slack/mrkdwn.ts';
import { LIMITS } from '../../../src/core/fields.ts';
import { codeIn } from '../../../src/features/notifications/index.ts';
import { livePartsOf, refusalOf, textObjects } from '../../support/slack-limits.ts';

const URL = 'https://desk.example.com';
const TOKEN = '00000000-0000-4000-8000-000000000000';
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
  fc
    .tuple(frame, content)
    .map(([frame, content]) => ({ ref: 'D-7', task: 'T-1', by_agent: true, ...frame, ...content }));

test('any decision gives valid, inert messages from start to end', () => {
  fc.assert(
    fc.property(decisionOf(content), line, note, (decision, by, words) => {
      const messages = [
        openMessage(decision, TOKEN, URL),
        endedMessage({ ...decision, status: 'answered', answer: { by, label: words, note: words } }, URL),
        endedMessage({ ...decision, status: 'withdrawn', closed: { by, reason: words } }, URL),
        movedMessage(decision),
        notice(words),
      ];
      for (const message of messages) {
        expect(refusalOf(message)).toBeUndefined();
        expect(livePartsOf(message).filter((part) => !part.startsWith(`<${URL}/d/D-7|`))).toEqual([]);
        for (const { type, text } of textObjects(message))
          if (type === 'mrkdwn') expect(text).not.toMatch(/&(?!amp;|lt;|gt;)/);
      }
    }),
    { numRuns: 150 },
  );
});

test('a plan with an Approve button shows every letter of it', () => {
  const letters = (text) => text.replace(/&(amp|lt|gt);|[^\p{L}]/gu, '');
  const escaped = (text) => text.replaceAll('&', ' ');
  fc.assert(
    fc.property(decisionOf(plan), (decision) => {
      const message = openMessage(decision, TOKEN, URL);
      fc.pre(message.blocks.some(({ type }) => type === 'actions'));
      const shown = letters(message.blocks.map((block) => block.text?.text ?? '').join(''));
      expect(shown).toContain(letters(escaped(decision.plan)));
      expect(shown).toContain(letters(escaped(decision.steps?.join('') ?? '')));
    }),
  );
});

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
