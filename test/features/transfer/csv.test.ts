import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv } from '../../../src/features/transfer/formats/csv/reader.ts';
import { Dates } from '../../../src/features/transfer/reading/dates.ts';
import { readWith } from './read.ts';

const read = (text, options) => readWith(csv, [{ path: 'tasks.csv', text }], options);
const written = (rows, delimiter = ',') =>
  rows
    .map((cells) =>
      cells
        .map((cell) => (/[",;|\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
        .join(delimiter),
    )
    .join('\n');

test("Linear's export", async () => {
  const at = (day) => `Wed May ${day} 2026 11:21:41 GMT+0000 (GMT+00:00)`;
  const { tasks, warnings } = await read(
    written([
      [
        'ID',
        'Team',
        'Title',
        'Description',
        'Status',
        'Priority',
        'Project ID',
        'Labels',
        'Created',
        'Completed',
        'Canceled',
        'Archived',
        'Due Date',
        'Parent issue',
        'UUID',
        'Blocked by',
      ],
      [
        'ENG-10',
        'Eng',
        "'=Sum",
        "'- a\n- b",
        'Shipping',
        'Urgent',
        'p',
        'Bug, UI',
        at(13),
        at(20),
        '',
        at(27),
        '',
        'ENG-9',
        'u1',
        'ENG-2, ENG-3',
      ],
      [
        'ENG-9',
        'Eng',
        'Nine',
        '',
        'Triage',
        'No priority',
        '',
        '',
        at(13),
        '',
        '',
        '',
        'Thu Jun 25 2026 22:00:00 GMT+0000 (GMT+00:00)',
        '',
        'u2',
        '',
      ],
      ['ENG-2', 'Eng', 'Two', '', 'Duplicate', 'Low', '', '', at(13), '', at(20), '', '', '', 'u3', ''],
    ]),
  );
  expect(tasks).toMatchObject([
    { title: 'Two', status: 'cancelled', closed_at: '2026-05-20T11:21:41.000Z' },
    { title: 'Nine', tentative: true, priority: 0, due: '2026-06-26' },
    {
      title: '=Sum',
      status: 'done',
      archived: true,
      priority: 3,
      labels: ['Bug', 'UI'],
      parent: 'Nine',
      depends_on: ['Two'],
    },
  ]);
  expect(tasks[2].description).toBe(
    '- a\n- b\n\n## From CSV\n\n- id: ENG-10\n- team: Eng\n- status: Shipping\n- missing dependency: ENG-3',
  );
  expect(warnings).toEqual([
    expect.stringContaining('"Shipping" was read as done'),
    expect.stringContaining('"ENG-3"'),
  ]);
});

test("Jira's export", async () => {
  const { tasks } = await read(
    written([
      [
        'Summary',
        'Issue key',
        'Issue id',
        'Issue Type',
        'Status',
        'Priority',
        'Resolution',
        'Created',
        'Due date',
        'Labels',
        'Labels',
        'Watchers',
        'Inward issue link (Blocks)',
        'Outward issue link (Blocks)',
        'Custom field (Acceptance Criteria)',
        'Comment',
        'Comment',
        'Parent',
        'Status Category',
      ],
      [
        'Epic',
        'A-1',
        '10001',
        'Epic',
        'Analyzing',
        'Highest',
        '',
        '15/Sep/25 6:42 PM',
        '05/Oct/25 12:00 AM',
        'a',
        'b',
        'Ada',
        '',
        '',
        '* One\n* Two',
        '16/Sep/25 12:05 AM;5b10;Yes; quite',
        'Plain',
        '',
        'In Progress',
      ],
      [
        'Story',
        'A-2',
        '10002',
        'Sub-task',
        'Closed',
        'Minor',
        "Won't Do",
        '',
        '',
        '',
        '',
        '',
        '',
        'A-3',
        '',
        '',
        '',
        '10001',
        'Done',
      ],
      [
        'Bug',
        'A-3',
        '10003',
        'Bug',
        'To Do',
        'Medium',
        '',
        '',
        '',
        '',
        '',
        '',
        'A-1',
        '',
        '',
        '',
        '',
        '',
        'To Do',
      ],
    ]),
  );
  expect(tasks).toMatchObject([
    {
      status: 'in_progress',
      created_at: '2025-09-15T16:42:00.000Z',
      due: '2025-10-05',
      labels: ['Epic', 'a', 'b'],
      criteria: [{ text: 'One' }, { text: 'Two' }],
      comments: [
        { at: '2025-09-15T22:05:00.000Z', author: '5b10 (imported)', body: 'Yes; quite' },
        { body: 'Plain' },
      ],
      description: '## From CSV\n\n- id: A-1\n- status: Analyzing',
    },
    { status: 'cancelled', priority: 1, parent: 'Epic', labels: [] },
    { depends_on: ['Story', 'Epic'] },
  ]);
});

test("Todoist's export", async () => {
  const { tasks, warnings } =
    await read(`TYPE,CONTENT,DESCRIPTION,IS_COLLAPSED,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE,DEADLINE
meta,view_style=list,,,,,,,,,,
task,Mail ada@example.com @home,Soon,,1,1,Ada (1),,2026-03-04,en,Europe/Paris,
note,Sent,,,,,Bob (2),,2026-03-05T10:00:00Z,,,
,,,,,,,,,,,
task,Stamp,,,4,2,Ada (1),,every monday,en,Europe/Paris,
section,Later,,false,,,,,,,,
task,Call,,,2,2,Ada (1),,,en,Europe/Paris,2026-04-01`);
  expect(tasks).toMatchObject([
    {
      title: 'Mail ada@example.com',
      description: 'Soon',
      labels: ['home'],
      priority: 3,
      due: '2026-03-04',
      comments: [{ author: 'Bob (imported)', body: 'Sent' }],
    },
    { parent: 'Mail ada@example.com', priority: 0, description: '## From CSV\n\n- date: every monday' },
    { parent: undefined, labels: ['Later'], priority: 2, due: '2026-04-01' },
  ]);
  expect(warnings).toEqual([expect.stringMatching(/^row 6: .*every monday/)]);
});

const SHEET = [
  ['Task', 'Notes', 'Done', 'Due date', 'Depends on', 'Owner'],
  ['Paint; twice', 'A 5" brush,\nor two', 'TRUE', '2026-03-04', '', 'Ada'],
  ['Tidy 🧹', '', 'no', '2026-03-25', '', ''],
  ['Rest', '', '', '', 'tidy 🧹', ''],
];

test('a plain spreadsheet, whose links are titles', async () => {
  expect(await read(written(SHEET))).toMatchObject({
    tasks: [
      {
        title: 'Paint; twice',
        status: 'done',
        due: '2026-03-04',
        description: 'A 5" brush,\nor two\n\n## From CSV\n\n- owner: Ada',
      },
      { status: 'not_started' },
      { depends_on: ['Tidy 🧹'] },
    ],
    warnings: [],
  });
});

test('however it is saved, it reads like a clean one', async () => {
  const clean = await read(written(SHEET));
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    mark: fc.constantFrom('', '\ufeff'),
    above: fc.constantFrom(
      [],
      [['Tasks']],
      [['Our tasks, March', '', ''], []],
      [['sep=;']],
      [['Name', 'Ada'], ['']],
    ),
    heading: fc.constantFrom(
      String,
      (name) => name.toUpperCase(),
      (name) => ` ${name.replace(' ', '_').toLowerCase()} `,
    ),
    between: fc.constantFrom([], [[]], [['', '', '']], [[' ']]),
    margin: fc.constantFrom([], ['']),
    dates: fc.constantFrom(
      ['04/03/2026', '25/03/2026'],
      ['3/4/26', '3/25/26'],
      ['04.03.2026', '25.03.2026'],
      ['4 March 2026', 'March 25th, 2026'],
      ['04-Mar-26', '25/mars/26 12:00 AM'],
      ['2026/3/4', '20260325'],
      ['46085', '2026-03-25 00:00:00'],
    ),
  });
  await fc.assert(
    fc.property(saving, async ({ delimiter, end, mark, above, heading, between, margin, dates }) => {
      const [header, ...rows] = SHEET;
      const body = rows.flatMap((row, index) => [...between, row.with(3, dates[index] ?? '')]);
      const table = [header.map((name) => heading(name)), ...body].map((row) => [...margin, ...row]);
      expect(await read(mark + written([...above, ...table], delimiter).replaceAll('\n', end))).toEqual(
        clean,
      );
    }),
    { numRuns: 150 },
  );
});

test('any text in a cell arrives as it was, across the pieces of a long file', async () => {
  const text = `x${'"é🙂,;\r\n'.repeat(9000)}x`;
  const { tasks } = await read(
    written([['Title', 'Description'], ...Array.from({ length: 12 }, (_, n) => [`T${n}`, text])]),
  );
  expect(tasks.map(({ description }) => description === text.replaceAll('\r', ''))).toEqual(
    Array(12).fill(true),
  );
});

test('rows that are no tasks are reported', async () => {
  const { tasks, warnings } = await read('Task,Hours\nOne,2\n,3\nTask,Hours\nTotal,5');
  expect([tasks.length, warnings]).toEqual([
    1,
    [expect.stringMatching(/^row 3: .*no title/), expect.stringMatching(/^row 5: .*totals/)],
  ]);
});

test('a date that could be two is refused with its row, unless the order is given', async () => {
  const text = 'Plan\n\nTitle,Due\n"Two\nlines",2026-01-01\nOne,03/04/2026';
  await expect(read(text)).rejects.toThrow(/row 5: its due date "03\/04\/2026" could be/);
  await expect(read(`${text}\nA,13/04/2026\nB,04/13/2026`)).rejects.toThrow('row 5');
  expect((await read(text, { dates: 'day_first' })).tasks[1].due).toBe('2026-04-03');
  expect((await read(text, { dates: 'month_first' })).tasks[1].due).toBe('2026-03-04');
});

test.each([
  ['Due', '2026-02-30'],
  ['Due', 'next week'],
  ['Priority', '1'],
  ['Status', 'Mulling'],
  ['Done', 'perhaps'],
])('an unclear %s of %s is reported and kept, never guessed', async (column, value) => {
  const { task, warnings } = await read(`Title,${column}\nOne,${value}`);
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`^row 2: .*"${value}"`))]);
  expect(task.description).toContain(value);
});

test.each([
  ['Amount,Date\n1,2', 'no header with a column of titles'],
  ['ID,Status,Type\n1,To Do,Task\n2,Done,Bug', 'no header with a column of titles'],
  ['Title,Status\nOne, two,Done', 'row 2, has more cells'],
  ['Title,Status\nOne,Done\n"Two,Done\nThree,Done', 'row 3, cannot be read'],
])('%j is refused with the cause', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test('any instant reads back from the ways that tools write it', async () => {
  const dates = new Dates('America/Denver');
  const seconds = fc.integer({ min: 0, max: 4e9 / 2 }).map((second) => new Date(second * 1000 + 86_400_000));
  await fc.assert(
    fc.property(seconds, (at) => {
      const inKolkata = `${new Date(at.getTime() + 19_800_000).toISOString().slice(0, 19)}.000000+05:30`;
      for (const text of [at.toISOString(), at.toUTCString(), at.toString(), inKolkata])
        expect(dates.instant(text)).toBe(at.toISOString());
    }),
  );
  expect(['2026-01-04 9:30 pm', '2026-07-04 21:30'].map(dates.instant)).toEqual([
    '2026-01-05T04:30:00.000Z',
    '2026-07-05T03:30:00.000Z',
  ]);
});
