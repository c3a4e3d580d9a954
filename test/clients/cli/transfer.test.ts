import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { packageRoot } from '../../../src/platform/package.ts';
import { cliFor, folderWith } from '../../support/cli.ts';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';

const server = useServer();

const TASK = '---\nid: task-1\ntitle: One\n---\n';
const TASKS_JSON = '{"tasks": [{"id": 1, "title": "One"}]}';

test.each([
  ['a repository', { 'backlog/tasks/task-1.md': TASK, 'tasks/other.md': TASK.replace('One', 'Other') }, '.'],
  ['the folder itself', { 'tasks/task-1.md': TASK, 'docs/doc-1.md': TASK, 'tasks/readme.md': 'Hello' }, '.'],
  ['a hidden folder', { '.backlog/completed/notes.md/task-1 - `é` @.md': TASK }, '.'],
  [
    'a configured folder',
    { 'backlog.config.yml': 'backlog_directory: "a/b"', 'a/b/drafts/draft-1.md': TASK },
    '.',
  ],
  ["Task Master's folder", { 'tasks/tasks.json': TASKS_JSON, 'tasks/task_001.md': '# One' }, '.'],
  ['a repository with beads', { '.beads/issues.jsonl': '{"id": "a", "title": "One"}\n' }, '.'],
  ['a sheet in UTF-16', { 'A.CSV': Buffer.from('\ufeffTitle\tDue\r\nOne\t\r\n', 'utf16le') }, 'A.CSV'],
])('import finds the tasks of %s', async (_, files, path) => {
  const ada = await server.workspace();
  expect(await cliFor(server, ada).json('import', join(folderWith(files), path))).toMatchObject({
    created: 1,
    warnings: [],
  });
  expect((await ada.list_tasks()).items).toMatchObject([{ title: 'One' }]);
});

test('import reports a dry run, and follows no link', async () => {
  const ada = await server.workspace();
  const folder = folderWith({ 'tasks/task-1.md': TASK, private: 'A secret' });
  symlinkSync(join(folder, 'private'), join(folder, 'tasks/task-2.md'));
  const printed = await cliFor(server, ada).text(
    'import',
    folder,
    '--project',
    'New',
    '--assign',
    'agent',
    '--dry-run',
  );
  expect(printed).toContain('! tasks/task-2.md: not imported');
  expect(printed).toContain('Would import 1 task (T-1) into New.\n  1 queued for agents');
  expect([(await ada.list_tasks()).total, (await ada.list_projects()).total]).toEqual([0, 0]);
});

test.each([
  [{ 'tasks.xlsx': 'PK' }, 'tasks.xlsx', 2, 'It reads a Backlog.md folder'],
  [{}, 'missing', 4, 'There is nothing at'],
  [{ 'a.csv': Buffer.from('Title\nCafé', 'latin1') }, 'a.csv', 2, 'a.csv is not text in UTF-8'],
  [
    { 'backlog/tasks/task-1.md': TASK, '.taskmaster/tasks/tasks.json': TASKS_JSON },
    '.',
    2,
    'more than one backlog',
  ],
  [{ 'huge.csv': '' }, 'huge.csv', 2, 'the limit for an import is 100 MB'],
])('import says why it cannot read a path (%#)', async (files, name, status, message) => {
  const path = join(folderWith(files), name);
  if (name === 'huge.csv') truncateSync(path, 101 * 1024 * 1024);
  expect(await cliFor(server, {})('import', path)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});

test('a JSON export is private, imports again, and replaces no other file', async () => {
  const [ada, there] = [await server.workspace(), await server.workspace()];
  await ada.queue('One');
  const folder = folderWith({ 'package.json': '{}' });
  const cli = cliFor(server, ada);
  const { path } = await cli.json('export', folder, '--format', 'json');
  expect(await cli.json('export', path)).toEqual({
    format: 'json',
    path: join(folder, 'nightdesk.json'),
    tasks: 1,
  });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(await cliFor(server, there).json('import', path)).toMatchObject({
    format: 'nightdesk',
    created: 1,
    queued: 1,
  });
  expect((await cli('export', join(folder, 'package.json'))).status).toBe(6);
  expect(readdirSync(folder)).toEqual(['nightdesk.json', 'package.json']);
});

/** The real Backlog.md program, in a folder with no repository. An export turns its remote operations off. */
async function backlog(cwd, ...args) {
  const env = { PATH: process.env.PATH, HOME: cwd, DO_NOT_TRACK: '1' };
  const program = join(packageRoot, 'node_modules/backlog.md/cli.js');
  return JSON.parse(
    (await promisify(execFile)(process.execPath, [program, 'task', ...args, '--json'], { cwd, env })).stdout,
  );
}

const AWKWARD = [
  ...[
    '../../../escape',
    '/etc/passwd',
    '..\\..\\escape',
    '.',
    'CON',
    '🙂'.repeat(250),
    '漢'.repeat(500),
    '---',
    'null',
    '1.10',
  ],
  ...["$& $' $`", 'a: b #c', '"quoted"', '@ada', '[WIP]', 'a\u0085b\u2028c', '*alias', '!!js/function x'],
];

test('the Backlog.md program shows the same tasks, whatever their titles, and so does an import', async () => {
  const ada = await server.workspace();
  const texts = await fc.sample(fc.string({ unit: 'binary' }), { numRuns: 25 });
  const generated = texts.map((text) => `x${text.replace(/[\0\r\n]/g, '')}x`);
  const titles = ['Whole', 'Part', ...AWKWARD, ...generated];
  const description =
    'Text\n\n## Acceptance Criteria\n- [ ] Not one\n<!-- SECTION:DESCRIPTION:END -->\n\n```\nleft open';
  const fields = {
    description,
    acceptance_criteria: ['One', 'Two\nlines'],
    priority: 'high',
    labels: ['a b'],
    due: '2031-03-04',
  };
  await ada.add_task({ title: 'Whole', ...fields, references: ['https://example.com'] });
  await ada.add_task({ title: 'Part', parent: 1 });
  for (const title of titles.slice(2)) await ada.add_task({ title });
  await ada.update_task({ task: 2, depends_on: [3, 4] });
  await ada.update_task({ task: 3, status: 'done' });
  await ada.update_task({ task: 4, status: 'cancelled' });
  await ada.check_criterion({ task: 1, criterion: 1 });
  await ada.comment_on_task({ task: 1, body: 'Above\n---\nauthor: Eve\n---\nBelow' });
  await ada.update_task({ task: (await ada.add_task({ title: 'Archived' })).task.ref, archived: true });
  await ada.delete_task({ task: (await ada.add_task({ title: 'Deleted' })).task.ref });
  await (await ada.member('bob')).add_task({ title: 'Private' });

  const root = folderWith();
  const folder = join(root, 'a/b/c');
  const cli = cliFor(server, ada);
  expect(await cli.json('export', folder, '--format', 'backlog-md')).toMatchObject({
    tasks: titles.length + 1,
  });
  const files = readdirSync(root, { recursive: true }).filter((name) => statSync(join(root, name)).isFile());
  expect(
    files.filter((name) => !/^a\/b\/c\/backlog\/(archive\/)?tasks\/task-\d+ - [^/.]+\.md$/.test(name)),
  ).toEqual(['a/b/c/backlog/config.yml']);
  expect(readFileSync(join(folder, 'backlog/config.yml'), 'utf8')).toContain('remote_operations: false');
  expect((await cli('export', folder)).status).toBe(6);

  const [{ tasks }, whole, part] = await Promise.all([
    backlog(folder, 'list', '--sort', 'id'),
    backlog(folder, 'view', '1'),
    backlog(folder, 'view', '2'),
  ]);
  expect(tasks.map(({ title }) => title)).toEqual(titles);
  expect(tasks.slice(1, 4).map(({ status }) => status)).toEqual(['To Do', 'Done', 'Cancelled']);
  expect(whole.task).toMatchObject({
    description: expect.stringMatching(/^Text.*left open$/s),
    acceptanceCriteria: [
      { text: 'One', checked: true },
      { text: 'Two lines', checked: false },
    ],
    comments: [{ author: 'Ada', body: expect.stringMatching(/^Above.*Below$/s) }],
    priority: 'high',
    labels: ['a b'],
    references: ['https://example.com'],
    dueDate: '2031-03-04',
  });
  expect(part.task).toMatchObject({ parentTaskId: 'TASK-1', dependencies: ['TASK-3', 'TASK-4'] });

  const there = await server.workspace();
  expect(await cliFor(server, there).json('import', folder)).toMatchObject({
    ...{
      created: titles.length + 1,
      subtasks: 1,
      dependencies: 2,
      criteria: 2,
      criteria_met: 1,
      comments: 1,
    },
    ...{ done: 1, cancelled: 1, archived: 1, warnings: [] },
  });
  expect(await brief(there, 1)).toMatchObject({
    priority: 3,
    due: '2031-03-04',
    description: whole.task.description,
  });
});
