import { quote } from '../../../core/text.ts';
import type { Reader, Warn } from '../incoming.ts';
import { mapInTurns } from '../pace.ts';
import { readFields, withPlainLines } from './front-matter.ts';
import { idFinder } from './ids.ts';
import { statusReader } from './statuses.ts';
import { readTaskFile, TASK_PATH, type TaskFile } from './task-file.ts';

const CONFIG = 'config.yml';

/** Sorts as text in the order of the numbers, with drafts last. */
const rankOf = ({ task }: TaskFile) =>
  `${task.key.replace(/\d+/g, (digits) => digits.padStart(12, '0'))} ${task.name}`;

function resolveLinks({ task, links, rest }: TaskFile, find: ReturnType<typeof idFinder>, warn: Warn): void {
  function resolve(role: string, id: string) {
    const found = find(id, task);
    if (found?.ambiguous)
      warn(task, `several files have the id of its ${role} ${quote(id)}. ${found.task.name} was taken.`);
    if (found) return found.task;
    warn(task, `its ${role} ${quote(id)} is not in this backlog, so the link was dropped.`);
    const missing = rest.get(`missing ${role}`) ?? [];
    missing.push(id);
    rest.set(`missing ${role}`, missing);
    return undefined;
  }
  if (links.parent) task.parent = resolve('parent', links.parent) ?? task.parent;
  task.depends_on = links.dependencies.flatMap((id) => resolve('dependency', id) ?? []);
  for (const id of links.subtasks) {
    const subtask = resolve('subtask', id);
    if (subtask) subtask.parent ??= task;
  }
}

function keepTheRest({ task, rest }: TaskFile): void {
  if (rest.size === 0) return;
  const fields = [...rest].map(([name, values]) => `- ${name.replaceAll('_', ' ')}: ${values.join(', ')}`);
  task.description = [task.description, '## From Backlog.md', fields.join('\n')].filter(Boolean).join('\n\n');
}

export const backlogMd: Reader = {
  format: 'backlog-md',
  reads: 'a Backlog.md folder: Markdown files in tasks/, completed/, drafts/ and archive/',
  recognises: (files) => files.some(({ path }) => TASK_PATH.test(path)),
  async read(files, warn) {
    const config = readFields(withPlainLines(files.find(({ path }) => path === CONFIG)?.text ?? ''), CONFIG);
    const meaningOf = statusReader(config.get('statuses') ?? []);
    const inOrder = files.filter(({ path }) => path !== CONFIG).sort((a, b) => (a.path < b.path ? -1 : 1));
    const read = await mapInTurns(inOrder, (file) => {
      if (!TASK_PATH.test(file.path))
        return void warn({ name: file.path }, 'not imported: it is not a task file.');
      const taskFile = readTaskFile(file, meaningOf, warn);
      return taskFile && { ...taskFile, rank: rankOf(taskFile) };
    });
    const taskFiles = read.filter((file) => file !== undefined).sort((a, b) => (a.rank < b.rank ? -1 : 1));
    const find = idFinder(taskFiles, config.get('task_prefix') ?? []);
    return mapInTurns(taskFiles, (file) => {
      resolveLinks(file, find, warn);
      keepTheRest(file);
      return file.task;
    });
  },
};
