import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { findCycle } from '../../../src/features/tasks/cycles.ts';
import { useServer } from '../../support/server.ts';
import { taskFile } from './backlog.ts';

const server = useServer();

const range = (count, item) => Array.from({ length: count }, (_, index) => item(index + 1));
const titles = ({ items }) => items.map(({ title }) => title);

const graphOf = ({ workspaceId }) =>
  server.sql(
    `select t.number as id, t.title, t.waiting, (select number from tasks where id = t.parent_id) as parent_id,
      array(select b.number from dependencies d join tasks b on b.id = d.depends_on_id where d.task_id = t.id order by 1) as depends_on
    from tasks t where workspace_id = $1 order by number`,
    [workspaceId],
  );

test('a task arrives whole, and can be found', async () => {
  const ada = await server.workspace({ timezone: 'Asia/Tokyo' });
  const body =
    'Text\n\n## Acceptance Criteria\n- [x] Met\n\n## Comments\nauthor: Grace\ncreated: 2026-03-05 09:30\n---\nZebras\n---';
  const fields = {
    status: 'Done',
    priority: 'low',
    labels: '[a, A]',
    due_date: '2026-04-01',
    updated_date: '2026-03-06 10:00',
  };
  const files = [taskFile(1, { ...fields, onStatusChange: 'exit 1' }, { body })];
  expect(await ada.import_tasks({ files, project: 'Shop' })).toMatchObject({
    created: 1,
    done: 1,
    criteria_met: 1,
    comments: 1,
    warnings: [expect.stringContaining('onStatusChange')],
  });
  expect((await ada.get_task({ task: 1 })).task).toMatchObject({
    description: 'Text',
    status: 'done',
    priority: 1,
    labels: ['a'],
    project: 'Shop',
    due: '2026-04-01',
    acceptance_criteria: [{ text: 'Met', met: true }],
    created_at: '2026-03-04T12:00:00.000Z',
    closed_at: '2026-03-06T10:00:00.000Z',
    thread: [
      { type: 'comment', by: 'Grace (imported)', body: 'Zebras', at: '2026-03-05T09:30:00.000Z' },
      { type: 'task.created' },
    ],
  });
  expect((await ada.search({ query: 'zebra' })).total).toBe(1);
  expect((await (await ada.agent()).refused.import_tasks({ files })).code).toBe('forbidden');
  expect((await ada.refused.import_tasks({ files: [{ path: 'a.xml', text: 'a' }] })).message).toContain(
    'Backlog.md',
  );
});

test('only work that is wanted is queued', async () => {
  const ada = await server.workspace();
  const files = [
    taskFile(1),
    taskFile('1.1', { parent_task_id: 'task-1' }),
    taskFile(2, { dependencies: '[task-1]' }),
    taskFile(3, { status: 'Done' }),
    taskFile('3.1', { parent_task_id: 'task-3' }),
    taskFile('3.1.1', { parent_task_id: 'task-3.1' }),
    taskFile(4, {}, { folder: 'drafts' }),
    taskFile(5, {}, { folder: 'archive/tasks' }),
    taskFile(6, { status: 'In Progress', dependencies: '[task-3]' }),
  ];
  expect(await ada.import_tasks({ files, assign: 'agent' })).toMatchObject({
    created: 9,
    queued: 4,
    archived: 1,
  });
  expect(titles(await ada.list_tasks({ assignee: 'agent' }))).toEqual([
    'Task 6',
    'Task 2',
    'Task 1.1',
    'Task 1',
  ]);
  expect(titles(await ada.list_tasks({ ready: true }))).toEqual(['Task 1.1', 'Task 6']);
});

test('a task is known again after it is moved, renamed, promoted, deleted here, or cloned', async () => {
  const ada = await server.workspace();
  const draft = taskFile(1, { id: 'DRAFT-1', title: 'An idea' }, { folder: 'drafts' });
  const files = [taskFile(1), taskFile(2), taskFile(2, {}, { folder: 'archive/tasks' }), taskFile(3), draft];
  const twice = await Promise.all([1, 2].map(() => ada.import_tasks({ files, origin: '/shop' })));
  expect(twice.map(({ created }) => created).sort()).toEqual([0, 5]);
  await ada.delete_task({ task: 1 });
  expect(await ada.import_tasks({ files, origin: '/clone' })).toMatchObject({ created: 0, skipped: 5 });
  const later = [
    taskFile(1, { status: 'Done' }, { folder: 'completed' }),
    taskFile(2),
    taskFile(3, { title: 'A better title' }),
    taskFile(3, { title: 'Another with its id', created_date: '2026-05-05' }),
    taskFile(4, { title: 'An idea' }),
  ];
  expect(await ada.import_tasks({ files: later, origin: '/shop' })).toMatchObject({ created: 1, skipped: 4 });
  expect(titles(await ada.list_tasks())[0]).toBe('Another with its id');
});

test.each([
  ['another place', '/shop', '/blog'],
  ['the same place', '/tmp', '/tmp'],
  ['no known place', undefined, undefined],
])('another backlog with the same ids and dates imports whole from %s', async (_, first, second) => {
  const ada = await server.workspace();
  const backlog = (name) => range(3, (id) => taskFile(id, { title: `${name} ${id}` }));
  for (const created of [3, 0]) {
    expect(await ada.import_tasks({ files: backlog('Shop'), origin: first, project: 'P' })).toMatchObject({
      created,
    });
    expect(await ada.import_tasks({ files: backlog('Blog'), origin: second, project: 'P' })).toMatchObject({
      created,
    });
  }
});

test("another person's private copy is neither skipped nor linked to", async () => {
  const ada = await server.workspace();
  const input = { files: [taskFile(1)], origin: '/shop' };
  await ada.import_tasks(input);
  expect(await (await ada.member('bob')).import_tasks(input)).toMatchObject({ created: 1, skipped: 0 });
});

test('a later import links to the earlier tasks as they are now', async () => {
  const ada = await server.workspace();
  const files = range(3, (id) => taskFile(id));
  await ada.import_tasks({ files, origin: '/shop', project: 'Shop', assign: 'agent' });
  await ada.update_task({ task: 2, depends_on: [1] });
  await ada.delete_task({ task: 3 });
  files.push(taskFile('1.1', { parent_task_id: 'task-1', dependencies: '[task-2, task-3]' }));
  expect((await ada.import_tasks({ files, origin: '/shop', assign: 'agent' })).warnings).toEqual([
    expect.stringContaining('deleted here'),
    expect.stringContaining('would make a cycle'),
  ]);
  expect((await ada.list_tasks({ ready: true })).items).toMatchObject([
    { ref: 'T-4', parent: 'T-1', project: 'Shop' },
  ]);
});

test('a ring of dependencies loses one link', async () => {
  const ada = await server.workspace();
  const files = range(1200, (id) => taskFile(id, { dependencies: `[task-${id - 1 || 1200}]` }));
  const { dependencies, warnings } = await ada.import_tasks({ files, assign: 'agent' });
  expect([dependencies, warnings]).toEqual([1199, [expect.stringMatching(/^tasks\/task-1 - .*cycle/)]]);
  expect(titles(await ada.list_tasks({ ready: true }))).toEqual(['Task 1']);
});

test('any links, in any order of files, give one graph with no cycle, and each dropped link is reported', async () => {
  const id = fc.integer({ min: 1, max: 9 });
  const links = fc.record({
    parent: fc.option(id, { freq: 2 }),
    after: fc.uniqueArray(id, { maxLength: 3 }),
    place: fc.nat(),
  });
  await fc.assert(
    fc.property(fc.array(links, { minLength: 8, maxLength: 8 }), async (tasks) => {
      const files = tasks.map(({ parent, after, place }, at) => ({
        place,
        file: taskFile(at + 1, { parent_task_id: parent, dependencies: `[${after}]` }),
      }));
      const [first, second] = await Promise.all(
        [files, files.toSorted((a, b) => a.place - b.place)].map(async (order) => {
          const ada = await server.workspace();
          const result = await ada.import_tasks({ files: order.map(({ file }) => file), assign: 'agent' });
          return { result, graph: await graphOf(ada) };
        }),
      );
      expect(second).toEqual(first);
      expect(findCycle(first.graph)).toBeUndefined();
      const count = (all) => all.flat().filter(Boolean).length;
      const kept = count(first.graph.map((task) => [task.parent_id, ...task.depends_on]));
      expect(kept + first.result.warnings.length).toBe(
        count(tasks.map((task) => [task.parent, ...task.after])),
      );
      expect(first.graph.some(({ waiting }) => !waiting)).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test('what is over a limit is kept elsewhere in the task, or reported', async () => {
  const ada = await server.workspace();
  const text = '🙂 word '.repeat(20_000).trim();
  const result = await ada.import_tasks({
    files: [
      taskFile(1, {}, { body: text }),
      taskFile(
        2,
        { title: 'T'.repeat(600) },
        { body: `## Acceptance Criteria\n${range(201, (n) => `- [x] C${n}`).join('\n')}` },
      ),
      ...range(201, (n) => taskFile(`2.${n}`, { parent_task_id: 2 })),
      ...range(12, (n) => taskFile(100 + n, n > 1 ? { parent_task_id: 99 + n } : {})),
    ],
  });
  expect(result).toMatchObject({ created: 215, subtasks: 210, criteria: 200 });
  expect(result.warnings).toHaveLength(5);
  const { description, thread } = (await ada.get_task({ task: 1 })).task;
  expect(description + thread.map(({ body }) => body ?? '').join('')).toBe(text);
  expect((await ada.get_task({ task: 2 })).task.description).toBe(
    `${'T'.repeat(600)}\n\n## More criteria\n\n- [x] C201`,
  );
});

const sheet = (rows, header = 'ID,Title,Parent,Depends on') => [
  { path: 'tasks.csv', text: [header, ...rows].join('\n') },
];
/** Enough rows to count as a long import, and to need the shelf. */
const manyRows = (from) => range(600, (n) => `${from + n},Task ${from + n} ${'word '.repeat(90)},,`);

test('a source makes one task for ever, even once the trash is emptied', async () => {
  const ada = await server.workspace();
  const input = { files: sheet(['1,One', '2,Two']), origin: '/shop' };
  await ada.import_tasks(input);
  await ada.delete_task({ task: 1 });
  await server.sql(`update tasks set deleted_at = deleted_at - interval '31 days' where workspace_id = $1`, [
    ada.workspaceId,
  ]);
  await server.sweep();
  expect(await graphOf(ada)).toHaveLength(1);
  expect(await ada.import_tasks({ ...input, files: sheet(['1,One', '2,Two', '3,Three,,1']) })).toMatchObject({
    created: 1,
    skipped: 2,
    warnings: [expect.stringContaining('deleted here')],
  });
});

test.each([
  ['a row above them', ['1,New', '2,One', '3,Two', '4,Three'], ['New'], 0],
  ['another title', ['1,One', '2,Second', '3,Three'], [], 1],
  ['other tasks under the same ids', ['1,One', '2,Deux', '3,Trois'], ['Trois', 'Deux'], 0],
])('rows with ids and no dates are known again with %s', async (_, rows, added, warned) => {
  const ada = await server.workspace();
  await ada.import_tasks({ files: sheet(['1,One', '2,Two', '3,Three']), origin: '/shop' });
  const { warnings } = await ada.import_tasks({ files: sheet(rows), origin: '/shop' });
  expect(titles(await ada.list_tasks()).slice(0, -3)).toEqual(added);
  expect(warnings).toHaveLength(warned);
});

test.each([
  ['from the same place', '/lists'],
  ['from no known place', undefined],
])(
  "next month's sheet with the same titles is new %s, and a repeat names what it skips",
  async (_, origin) => {
    const ada = await server.workspace();
    const send = (rows) => ada.import_tasks({ files: sheet(rows, 'Title,Due,Notes'), origin });
    const january = ['Pay rent,2031-01-01,January', 'Send invoices,2031-01-28,Three clients'];
    const february = [
      'Pay rent,2031-02-01,February',
      'Send invoices,2031-02-26,Four clients',
      'File taxes,,',
    ];
    await send(january);
    expect(await send(february)).toMatchObject({ created: 3, skipped: 0 });
    expect(await send(february)).toMatchObject({ created: 0, skipped: 3 });
    expect(await send(january)).toMatchObject({
      created: 0,
      skipped_tasks: [
        { name: 'row 2', ref: 'T-1', title: 'Pay rent' },
        { name: 'row 3', ref: 'T-2', title: 'Send invoices' },
      ],
    });
    // One new date is an edit of the same sheet.
    expect(await send([january[0], 'Send invoices,2031-01-30,Three clients'])).toMatchObject({ created: 0 });
  },
);

test('an import of a Backlog.md export says that it leaves projects and assignees aside', async () => {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Shop' });
  await ada.queue('Work', { project: 'Shop' });
  const { files } = await ada.export_workspace({ format: 'backlog_md' });
  const warningsOf = async (more) =>
    (await (await server.workspace()).import_tasks({ files, ...more })).warnings;
  expect(await warningsOf()).toEqual([
    expect.stringContaining('the project of 1 task is kept in the description only'),
    expect.stringContaining('the assignee of 1 open task is kept in the description only'),
  ]);
  expect(await warningsOf({ project: 'Shop', assign: 'agent' })).toEqual([]);
});

/** Has an import stop at its first comment, with its tasks written, until `go` or `fail`. */
async function holdingUp() {
  const client = new pg.Client(server.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query('begin; lock nightdesk.comments in share mode');
  const waiting = `select pid from pg_locks where relation = 'comments'::regclass and not granted
    and database = (select oid from pg_database where datname = current_database())`;
  return {
    reached: () => expect.poll(() => server.sql(waiting)).toHaveLength(1),
    go: () => client.query('commit'),
    fail: () =>
      server.sql(`select pg_cancel_backend(pid) from (${waiting}) held`).then(() => client.query('commit')),
  };
}

const withComment = (rows) => sheet([...rows, '9999,Last,,,A comment'], 'ID,Title,Parent,Depends on,Comment');

test('tasks are added, linked and finished while a long import is under way', async () => {
  const ada = await server.workspace();
  const old = ['1,Old', '2,Older'];
  await ada.import_tasks({ files: sheet(old), origin: '/shop' });
  const hold = await holdingUp();
  const files = withComment([...old, '3,Waits,,1', '4,Under,2', ...manyRows(4)]);
  const importing = ada.import_tasks({ files, origin: '/shop', assign: 'agent' });
  await hold.reached();
  expect((await ada.add_task({ title: 'Meanwhile', depends_on: [1], source: 'mail:1' })).task.ref).toBe(
    'T-606',
  );
  await ada.update_task({ task: 1, status: 'done' });
  await hold.go();
  expect(await importing).toMatchObject({
    created: 603,
    first: 'T-3',
    last: 'T-605',
    dependencies: 1,
    subtasks: 1,
  });
  expect((await graphOf(ada)).slice(0, 4).map(({ waiting }) => waiting)).toEqual([false, true, false, false]);
});

test('a long import is refused if what it links to is changed under it', async () => {
  const ada = await server.workspace();
  const old = ['1,Old', '2,Older'];
  await ada.import_tasks({ files: sheet(old), origin: '/shop' });
  const hold = await holdingUp();
  const importing = ada.refused.import_tasks({
    files: withComment([...old, '3,Under,1,2', ...manyRows(3)]),
    origin: '/shop',
  });
  await hold.reached();
  await ada.update_task({ task: 2, depends_on: [1] });
  await hold.go();
  expect((await importing).code).toBe('conflict');
  expect(await graphOf(ada)).toHaveLength(2);
});

test('a failure halfway, or a dry run, leaves nothing, not even a gap in the refs', async () => {
  const ada = await server.workspace();
  const input = { files: withComment(manyRows(0)), project: 'Shop' };
  expect(await ada.import_tasks({ ...input, dry_run: true })).toMatchObject({ created: 601, first: 'T-1' });
  const hold = await holdingUp();
  const importing = ada.refused.import_tasks(input);
  await hold.reached();
  await hold.fail();
  expect((await importing).code).toBe('unavailable');
  expect([
    await graphOf(ada),
    (await ada.list_projects()).total,
    (await ada.search({ query: 'word' })).total,
  ]).toEqual([[], 0, 0]);
  expect((await ada.add_task({ title: 'First' })).task.ref).toBe('T-1');
});

const packed = (text, times = 1) => Buffer.concat(Array(times).fill(gzipSync(text))).toString('base64');
const line = (path, text) => `${JSON.stringify({ path, text })}\n`;

test.each([
  ['unpacks past the limit', () => ({ packed: packed(line('a.csv', 'a'.repeat(1 << 20)), 2000) }), '100 MB'],
  ['is one endless line', () => ({ packed: packed('a'.repeat(1 << 20), 2000) }), 'a line is over'],
  [
    'is one huge task',
    () => ({
      packed: packed(line('a.md', `- [ ] One\n`) + line('a.md', ` ${'a'.repeat(1 << 20)}\n`).repeat(11)),
    }),
    'over 10 MB',
  ],
  ['has a slip', () => ({ files: [{ path: 'a.json', text: '{"tasks": [\n{"id": 1,\n}]}' }] }), 'near line 3'],
  [
    'is 90 MB of blank lines',
    () => ({ packed: packed(line('a.md', '\n'.repeat(1 << 20)), 90) }),
    'lines at most',
  ],
  ...Object.entries({
    'a.csv': (count) => `Title\n${'x\n'.repeat(count)}`,
    'a.md': (count) => '- [ ] x\n'.repeat(count),
    'a.jsonl': (count) => '{"title":"x"}\n'.repeat(count),
    'a.json': (count) => `{"tasks":[${Array(count).fill('{"id":1}')}]}`,
  }).map(([path, text]) => [
    `has a task too many in ${path}`,
    () => ({ files: [{ path, text: text(250_001) }] }),
    '250000 tasks',
  ]),
  ['is not gzip', () => ({ packed: 'AAAA' }), 'gzip'],
  ['nests without end', () => ({ files: [{ path: 'a.json', text: '['.repeat(100_000) }] }), 'nested'],
  [
    'is cut short',
    () => ({ files: [{ path: 'a.json', text: '{"tasks": [{"id": 1, "title": "One"}' }] }),
    'ends too soon',
  ],
  [
    "is an editor's tasks.json",
    () => ({ files: [{ path: 'tasks.json', text: '{"tasks": [{"label": "build"}]}' }] }),
    "not Task Master's",
  ],
  ['is other JSON', () => ({ files: [{ path: 'package.json', text: '{"name": "a"}' }] }), 'Nightdesk reads'],
  ['is prose', () => ({ files: [{ path: 'README.md', text: '# Hello\n\nWorld' }] }), 'no tasks in README.md'],
])('input that %s is refused with the cause', async (_, input, cause) => {
  const ada = await server.workspace();
  expect(await ada.refused.import_tasks(input())).toMatchObject({
    code: 'validation',
    message: expect.stringContaining(cause),
  });
});
