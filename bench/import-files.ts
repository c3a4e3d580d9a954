// One generated backlog, written in each format that can be imported.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded, words } from './words.ts';

type Task = ReturnType<typeof tasks> extends Iterable<infer One> ? One : never;

/** Of each ten tasks, three are subtasks, and most of the others wait for an earlier one. */
function* tasks(count: number) {
  const random = seeded(7);
  for (let id = 1; id <= count; id++) {
    const family = id - ((id - 1) % 10);
    const isSubtask = id - family >= 1 && id - family <= 3;
    yield {
      id,
      title: words(random, 6),
      // The dash makes each text one that JavaScript holds in two bytes a character.
      description: `${words(random, 25)} — ${words(random, 25)}`,
      criteria: [words(random, 5), words(random, 5)],
      done: random() < 0.2,
      parent: isSubtask ? family : undefined,
      after:
        family > 1 && random() < 0.75
          ? [family - 10 * Math.ceil(random() * Math.min(50, (family - 1) / 10))]
          : [],
      created: new Date(Date.UTC(2025, 0, 1) + id * 300_000).toISOString(),
    };
  }
}

function lines(file: string, head: string, count: number, line: (task: Task) => string, tail = '') {
  writeFileSync(file, head);
  for (const task of tasks(count)) appendFileSync(file, line(task));
  appendFileSync(file, tail);
  return file;
}

/** Each writes `count` tasks under a folder, and returns the path to import. */
export const FORMATS: Record<string, (folder: string, count: number) => string> = {
  'Backlog.md'(folder, count) {
    mkdirSync(join(folder, 'tasks'));
    for (const { id, title, description, criteria, done, parent, after, created } of tasks(count)) {
      const front = `id: task-${id}\ntitle: ${title}\nstatus: ${done ? 'Done' : 'To Do'}\ncreated_date: '${created.slice(0, 10)}'\nlabels: []\ndependencies: [${after.map((other) => `task-${other}`)}]\n${parent ? `parent_task_id: task-${parent}\n` : ''}`;
      const body = `## Description\n\n${description}\n\n## Acceptance Criteria\n${criteria.map((text) => `- [ ] ${text}\n`).join('')}`;
      writeFileSync(
        join(folder, `tasks/task-${id} - ${title.slice(0, 30)}.md`),
        `---\n${front}---\n\n${body}`,
      );
    }
    return folder;
  },
  'Task Master'(folder, count) {
    const all: { dependencies: number[]; subtasks: object[] }[] = [];
    for (const { id, title, description, criteria, done, parent, after } of tasks(count)) {
      const task = {
        id,
        title,
        description,
        acceptanceCriteria: criteria,
        status: done ? 'done' : 'pending',
      };
      if (parent)
        all.at(-1)?.subtasks.push({ ...task, id: id - parent, dependencies: id - parent > 1 ? [1] : [] });
      else all.push({ ...task, dependencies: after, subtasks: [] });
    }
    writeFileSync(join(folder, 'tasks.json'), JSON.stringify({ master: { tasks: all } }, null, 2));
    return join(folder, 'tasks.json');
  },
  beads: (folder, count) =>
    lines(
      join(folder, 'issues.jsonl'),
      '',
      count,
      ({ id, title, description, criteria, done, parent, after, created }) => {
        const edge = (type: string) => (other: number) => ({
          issue_id: `bd-${id}`,
          depends_on_id: `bd-${other}`,
          type,
        });
        const dependencies = [
          ...after.map(edge('blocks')),
          ...(parent ? [parent] : []).map(edge('parent-child')),
        ];
        const issue = {
          id: `bd-${id}`,
          title,
          description,
          acceptance_criteria: criteria.join('\n'),
          priority: 2,
        };
        return `${JSON.stringify({ ...issue, status: done ? 'closed' : 'open', created_at: created, dependencies })}\n`;
      },
    ),
  CSV: (folder, count) =>
    lines(
      join(folder, 'tasks.csv'),
      'ID,Title,Description,Acceptance criteria,Status,Parent,Depends on,Created\n',
      count,
      ({ id, title, description, criteria, done, parent = '', after, created }) =>
        `${id},${title},${description},"${criteria.join('\n')}",${done ? 'Done' : 'To Do'},${parent},${after},${created}\n`,
    ),
  Checklist: (folder, count) =>
    lines(join(folder, 'tasks.md'), '# Tasks\n\n', count, ({ title, description, done, parent }) => {
      const indent = parent ? '  ' : '';
      return `${indent}- [${done ? 'x' : ' '}] ${title}\n${indent}  ${description}\n`;
    }),
};
