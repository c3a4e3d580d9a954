import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { backlogMd } from '../../../src/features/transfer/formats/backlog-md/reader.ts';
import { taskFile } from './backlog.ts';
import { readWith } from './read.ts';

const read = (...files) => readWith(backlogMd, files);

const BODY = `## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
Orders go out as CSV.

\`\`\`md
## Acceptance Criteria
- [ ] Only an example
\`\`\`
<!-- SECTION:DESCRIPTION:END -->

## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 It has a header
- [ ] #2 It quotes commas
  - [ ] and line ends
<!-- AC:END -->

## Definition of Done
<!-- DOD:BEGIN -->
- [ ] #1 Reviewed
<!-- DOD:END -->

## acceptance criteria

* [X] It is UTF-8

## Implementation Notes

## Comments

<!-- COMMENTS:BEGIN -->
author: @grace
created: 2026-03-05 09:30
---
## Mind

---

the totals.
---

created: 2026-03-06
---
Done.
---
<!-- COMMENTS:END -->

## Rollout

Fridays only.
`;

test('criteria and comments are lifted out, and every other section stays in the text', async () => {
  const { task, warnings } = await read(taskFile(1, {}, { body: BODY }));
  expect(task.criteria).toEqual([
    { text: 'It has a header', met: true },
    { text: 'It quotes commas\n  - [ ] and line ends', met: false },
    { text: 'It is UTF-8', met: true },
  ]);
  expect(task.comments).toEqual([
    { author: '@grace (imported)', at: '2026-03-05T09:30:00.000Z', body: '## Mind\n\n---\n\nthe totals.' },
    { at: '2026-03-06T12:00:00.000Z', body: 'Done.' },
  ]);
  expect(task.description.split('\n\n')).toEqual([
    'Orders go out as CSV.',
    '```md\n## Acceptance Criteria\n- [ ] Only an example\n```',
    '## Definition of Done',
    '- [ ] #1 Reviewed',
    '## Rollout',
    'Fridays only.',
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
  ['a byte order mark and blank lines', (text) => `\ufeff\n\n${text}\n\n`],
  [
    'other spellings of fields',
    (text) => text.replace('title:', 'Title:').replace('created_date', 'createdDate'),
  ],
  ['a date in words', (text) => text.replace("'2026-03-04'", '4 March 2026')],
])('a file with %s reads like a clean one', async (_, change) => {
  const file = taskFile(1, {}, { body: BODY });
  expect(await read({ ...file, text: change(file.text) })).toEqual(await read(file));
});

test.each([
  [{ title: '>-\n  Folded over\n  two lines' }, { title: 'Folded over two lines' }],
  [
    { title: 'CLI: a colon', labels: '\n  - a\n  - b' },
    { title: 'CLI: a colon', labels: ['a', 'b'] },
  ],
  [{ title: 'Fix #12 first' }, { title: 'Fix #12 first' }],
  [{ title: '[WIP]' }, { title: '[WIP]' }],
  [{ title: '"nul \\0 half \\ud800"' }, { title: 'nul \ufffd half \ufffd' }],
  [
    { assignee: '@ada', reporter: '[@a, @b]' },
    { description: '## From Backlog.md\n\n- assignee: @ada\n- reporter: @a, @b' },
  ],
  [
    { labels: '&none []', dependencies: '*none', priority: 'null' },
    { labels: [], description: '' },
  ],
  [
    { labels: 'a, b', priority: 'HIGH' },
    { labels: ['a', 'b'], priority: 3 },
  ],
  [{ references: '[a.ts]', documentation: 'b.md' }, { references: ['a.ts', 'b.md'] }],
  [{ due_date: '2026-07-09 22:13' }, { due: '2026-07-09T22:13:00.000Z' }],
  [{ status: 'to do' }, { status: 'not_started', tentative: false }],
  [{ status: 'IN-PROGRESS' }, { status: 'in_progress' }],
  [{ status: "Won't Do" }, { status: 'cancelled' }],
  [{ status: 'Draft' }, { tentative: true, labels: ['draft'] }],
  [{ status: 'On hold' }, { status: 'not_started', blocked_reason: expect.stringContaining('On hold') }],
])('front matter %j', async (fields, expected) => {
  expect(await read(taskFile(1, fields))).toMatchObject({ task: expected, warnings: [] });
});

test.each([
  ['created_date', '03/04/2026'],
  ['due_date', '2026-02-30'],
  ['priority', 'P7'],
  ['status', 'Erledigt'],
])('an unclear %s is reported and kept, never guessed', async (name, value) => {
  const { task, warnings } = await read(taskFile(1, { [name]: value }));
  expect(warnings).toEqual([expect.stringContaining(value)]);
  expect(task).toMatchObject({ description: expect.stringContaining(value), tentative: name === 'status' });
});

test("a board's own statuses are read by their place in config.yml", async () => {
  const config = { path: 'config.yml', text: 'statuses: ["Offen", "Läuft", "Erledigt"]' };
  const { tasks } = await read(config, taskFile(1, { status: 'läuft' }), taskFile(2, { status: 'Erledigt' }));
  expect(tasks).toMatchObject([{ status: 'not_started', tentative: false }, { status: 'done' }]);
});

test('ids match whatever their case, padding or prefix, and never as numbers', async () => {
  const { tasks, warnings } = await read(
    taskFile(1, { id: 'BACK-1', dependencies: '[task-345.01, 345.10, DRAFT-1, doc-345]' }),
    taskFile(345, { id: 'BACK-345', subtasks: '[back-345.10]' }),
    taskFile('345.1', { id: 'BACK-345.1', parent_task_id: "'345'" }),
    taskFile('345.10', { id: 'BACK-345.10' }),
    taskFile(1, { id: 'DRAFT-1', title: 'A draft' }, { folder: 'drafts' }),
  );
  expect(tasks[0].depends_on).toEqual(['Task 345.1', 'Task 345.10', 'A draft']);
  expect(tasks.map(({ parent }) => parent)).toEqual([
    undefined,
    undefined,
    'Task 345',
    'Task 345',
    undefined,
  ]);
  expect(warnings).toEqual([expect.stringContaining('"doc-345" is not in this backlog')]);
});

test('of two tasks with one id, a link means the one on its own shelf', async () => {
  const archived = { folder: 'archive/tasks' };
  const { tasks } = await read(
    taskFile(1, { title: 'Live' }, { folder: 'completed' }),
    taskFile(1, { title: 'Old' }, archived),
    taskFile(2, { parent_task_id: 'task-1' }),
    taskFile(3, { parent_task_id: 'task-1' }, archived),
  );
  expect(tasks.slice(2).map(({ parent }) => parent)).toEqual(['Live', 'Old']);
});

test('a hand-written task is read, and other files are not tasks', async () => {
  const { tasks, warnings } = await read(
    {
      path: 'tasks/task-7 - by-hand.md',
      text: '# By hand\n\n**Status:** Done\n\n## Acceptance Criteria\n- [x] Written',
    },
    { path: 'tasks/README.md', text: '# Tasks' },
    { path: 'tasks/notes.md', text: 'Some notes' },
  );
  expect(tasks).toMatchObject([{ key: '7', title: 'By hand', status: 'done', criteria: [{ met: true }] }]);
  expect(warnings).toEqual([
    expect.stringContaining('hand-written'),
    expect.stringContaining('not imported'),
  ]);
});

const laughs = Array.from({ length: 12 }, (_, n) => [
  `a${n}`,
  `&a${n} [${Array(9).fill(n ? `*a${n - 1}` : 'ha')}]`,
]);

test.each([
  ['many aliases', Object.fromEntries(laughs)],
  ['an alias in itself', { a: '&a [*a, *a]' }],
  ['deep nesting', { a: '['.repeat(5000) + ']'.repeat(5000) }],
  ['great length', { a: 'a'.repeat(100_001) }],
])('YAML with %s is refused', async (_, fields) => {
  await expect(read(taskFile(1, fields))).rejects.toMatchObject({
    code: 'validation',
    message: expect.stringContaining('tasks/task-1'),
  });
});

test('no word of a body is lost, however its parts are jumbled', async () => {
  const line = fc.constantFrom(
    ...['## Acceptance Criteria', '## Comments', '## Description', '```', '---', '', '<!-- AC:BEGIN -->'],
    ...['<!-- AC:END -->', '<!-- COMMENTS:BEGIN -->', '<!-- COMMENTS:END -->', '## Acceptance Criteria (§)'],
    ...['## §', '§', '- [ ] §', '  - [x] §', 'author: §', 'created: §', 'author: §\n---'],
  );
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 30, size: 'max' }), async (lines) => {
      let words = 0;
      const body = lines.join('\n').replaceAll('§', () => `w${words++}w`);
      const { buffered } = await read(taskFile(1, {}, { body }));
      expect(new Set(JSON.stringify(buffered).match(/w\d+w/g)).size).toBe(words);
    }),
    { numRuns: 1000 },
  );
});
