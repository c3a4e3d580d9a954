import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { beads } from '../../../src/features/transfer/formats/beads.ts';
import { checklist } from '../../../src/features/transfer/formats/checklist.ts';
import { taskMaster } from '../../../src/features/transfer/formats/task-master.ts';
import { readWith } from './read.ts';

const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

describe('Task Master', () => {
  const read = (json) =>
    readWith(taskMaster, [
      { path: 'tasks.json', text: typeof json === 'string' ? json : JSON.stringify(json) },
    ]);
  const TASKS = [
    {
      id: 1,
      title: 'One',
      description: 'What',
      details:
        'How\n<info added on 2026-03-04T10:00:00.000Z>\nTried it\n</info added on 2026-03-04T10:00:00.000Z>',
      testStrategy: 'Try',
      status: 'completed',
      priority: 'critical',
      complexity: 3,
    },
    {
      id: '2',
      title: 'Two',
      status: 'in-progress',
      priority: 'low',
      dependencies: [1],
      acceptanceCriteria: '- [x] A\n- B',
      subtasks: [
        {
          id: 1,
          title: 'Two one',
          status: 'deferred',
          parentId: 'undefined',
          testStrategy: null,
          dependencies: [7],
        },
        { id: '2.2', title: 'Two two', status: 'cancelled', dependencies: [1, '1', 100] },
      ],
    },
    { id: 100, title: 'Hundred', dependencies: ['2.1'] },
  ];

  test('tasks arrive with their subtasks, logs and links', async () => {
    const { tasks, warnings } = await read({ tasks: TASKS, metadata: { projectName: 'Shop' } });
    expect(tasks).toMatchObject([
      {
        status: 'done',
        priority: 3,
        description:
          'What\n\n## Details\n\nHow\n\n## Test strategy\n\nTry\n\n## From Task Master\n\n- complexity: 3',
        comments: [{ at: '2026-03-04T10:00:00.000Z', body: 'Tried it' }],
      },
      {
        status: 'in_progress',
        depends_on: ['One'],
        criteria: [
          { text: 'A', met: true },
          { text: 'B', met: false },
        ],
      },
      { parent: 'Two', priority: 1, blocked_reason: expect.stringContaining('deferred'), depends_on: [] },
      { parent: 'Two', status: 'cancelled', depends_on: ['Two one', 'Two one', 'Hundred'] },
      { title: 'Hundred', depends_on: ['Two one'] },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/^task 2\.1: .*"2\.7" is not in/)]);
  });

  test('ids start again in each tag, whatever the tag is called', async () => {
    const tag = (name) => ({
      tasks: [
        { id: 1, title: `${name} 1` },
        { id: 2, title: `${name} 2`, dependencies: [1] },
      ],
    });
    const { tasks } = await read({ tasks: tag('tasks'), nightdesk: tag('nightdesk'), master: tag('master') });
    expect(tasks.filter((task) => task.depends_on.length > 0)).toMatchObject([
      { labels: [], depends_on: ['master 1'] },
      { labels: ['nightdesk'], depends_on: ['nightdesk 1'] },
      { labels: ['tasks'], depends_on: ['tasks 1'] },
    ]);
  });

  test('ids may be words', async () => {
    const subtasks = [
      { id: 'api', title: 'API', dependencies: ['setup', 'lint'] },
      { id: 'ui', title: 'UI', dependencies: ['api'] },
    ];
    const setup = { id: 'setup', title: 'Set up', subtasks: [{ id: 'lint', title: 'Lint' }] };
    const { tasks } = await read({ tasks: [{ id: 'build', title: 'Build', subtasks }, setup] });
    expect(tasks.flatMap(({ depends_on }) => depends_on)).toEqual(['Set up', 'Lint', 'API']);
  });

  test('an id written as the number 1.10 is not 1.1', async () => {
    const subtasks =
      '[{"id": 1.1, "title": "First"}, {"id": 1.10, "title": "Tenth"}, {"id": 1.2, "title": "Second", "dependencies": [1.10, 1.0]}]';
    const { tasks } = await read(`\ufeff{"tasks": [{"id": 1, "title": "One", "subtasks": ${subtasks}}]}\r\n`);
    expect(tasks.slice(1)).toMatchObject([
      { title: 'First' },
      { depends_on: ['Tenth', 'First'] },
      { title: 'Tenth' },
    ]);
  });

  test('any order gives the same tasks', async () => {
    const { tasks } = await read({ tasks: TASKS });
    await fc.assert(
      fc.property(shuffled(TASKS), async (order) => {
        expect((await read({ tasks: order })).tasks).toEqual(tasks);
      }),
      { numRuns: 10 },
    );
  });
});

describe('beads', () => {
  const read = (records) =>
    readWith(beads, [
      {
        path: 'issues.jsonl',
        text: records.map((record) => (record.length >= 0 ? record : JSON.stringify(record))).join('\r\n'),
      },
    ]);
  const issue = (id, more) => ({
    id,
    title: id,
    status: 'open',
    priority: 2,
    created_at: '2026-01-05T15:18:39.838948902-05:00',
    ...more,
  });
  const edge = (type, depends_on_id) => ({ type, depends_on_id });
  const RECORDS = [
    issue('a', {
      priority: undefined,
      issue_type: 'bug',
      dependencies: [edge('parent_child', 'b'), { id: 'c', type: 'blocks' }],
    }),
    issue('b', {
      design: 'So',
      acceptance_criteria: 'It works',
      metadata: '{}',
      assignee: '',
      pinned: false,
      comment_count: 1,
    }),
    issue('c', {
      status: 'closed',
      priority: 4,
      comments: [{ author: 'Grace', text: 'Done', created_at: '2026-01-06T00:00:00Z' }],
    }),
    issue('d', { issue_type: 'message', dependencies: [edge('blocks', 'gone'), edge('related', 'a')] }),
    issue('e', { title: 'Old', updated_at: '2026-01-06T00:00:00Z' }),
    issue('e', { title: 'New', updated_at: '2026-01-07T00:00:00Z', defer_until: '2999-01-01T00:00:00Z' }),
    issue('gone', { status: 'tombstone' }),
    { _type: 'memory', key: 'k', value: 'v' },
    '',
  ];

  test('issues arrive, and all that does not is reported', async () => {
    const { tasks, warnings } = await read(RECORDS);
    expect(tasks).toMatchObject([
      {
        priority: 3,
        labels: ['bug'],
        parent: 'b',
        depends_on: ['c'],
        created_at: '2026-01-05T20:18:39.838Z',
      },
      { priority: 2, description: '## Design\n\nSo', criteria: [{ text: 'It works' }] },
      { priority: 1, status: 'done', comments: [{ author: 'Grace (imported)', body: 'Done' }] },
      {
        tentative: true,
        depends_on: [],
        description: '## From beads\n\n- related: a\n- missing dependency: gone',
      },
      { title: 'New', blocked_reason: 'It was deferred until 2999-01-01.' },
    ]);
    expect(warnings).toEqual(
      ['related link', 'not work', 'tombstones', 'memories', 'more than once', '"gone" is not in'].map(
        (words) => expect.stringContaining(words),
      ),
    );
  });

  test('any order gives the same tasks', async () => {
    const { tasks } = await read(RECORDS);
    await fc.assert(
      fc.property(shuffled(RECORDS), async (order) => {
        expect((await read(order)).tasks).toEqual(tasks);
      }),
      { numRuns: 30 },
    );
  });

  test.each([
    ['<<<<<<< HEAD', 'merge conflict'],
    ['{"level": "info"}', 'not an issue'],
    [`{"id": "x", "title": "x", "metadata": ${'['.repeat(500)}${']'.repeat(500)}}`, 'nested'],
  ])('a bad line is named (%#)', async (line, cause) => {
    await expect(read([issue('a'), line])).rejects.toThrow(new RegExp(`line 2, .*${cause}`));
  });
});

describe('a checklist', () => {
  const read = (text) => readWith(checklist, [{ path: 'todo.md', text }]);
  const LIST = `# Launch

Some words first.

- [ ] Write 📅 2026-03-04
  About it.

  \`\`\`
  - [ ] Only an example
  \`\`\`
  - [x] Outline
    - [-] Index
  - [/] Draft
- [a link](https://example.com)

## Later
  1. [X] Print
  2. [?] Post
`;

  test('indentation makes subtasks, and headings make labels', async () => {
    const { tasks, warnings } = await read(LIST);
    expect(tasks).toMatchObject([
      {
        title: 'Write',
        due: '2026-03-04',
        description: 'About it.\n\n```\n- [ ] Only an example\n```',
        labels: [],
      },
      { title: 'Outline', status: 'done', parent: 'Write' },
      { title: 'Index', status: 'cancelled', parent: 'Outline' },
      { title: 'Draft', status: 'in_progress', parent: 'Write' },
      { title: 'Print', status: 'done', parent: undefined, labels: ['Later'] },
      { title: 'Post', status: 'not_started', tentative: true },
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/^line 18: .*"\[\?\]"/),
      expect.stringContaining('2 of its lines'),
    ]);
  });

  test.each([
    ['Windows line ends and a byte order mark', `\ufeff${LIST.replaceAll('\n', '\r\n')}`],
    [
      'other bullets, and boxes with no space',
      LIST.replace(/^( *)- \[([x/-])/gm, '$1* [$2').replace('- [ ] Write', '-[] Write'),
    ],
    [
      'tabs',
      LIST.replace('  - [x]', '\t- [x]').replace('    - [-]', '\t\t- [-]').replace('  - [/]', '\t- [/]'),
    ],
  ])('one with %s reads like a clean one', async (_, text) => {
    expect(await read(text)).toEqual(await read(LIST));
  });
});
