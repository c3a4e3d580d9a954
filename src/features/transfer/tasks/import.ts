// An import from another tool: read, tell the new from the known, and write.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { count, IMPORTABLE } from '../../../core/words.ts';
import { isClosed, NOBODY, taskRef } from '../../tasks/index.ts';
import { lockImports, type Placement } from '../bulk.ts';
import { backlogMd } from '../formats/backlog-md/reader.ts';
import { beads } from '../formats/beads.ts';
import { checklist } from '../formats/checklist.ts';
import { csv } from '../formats/csv/reader.ts';
import { taskMaster } from '../formats/task-master.ts';
import type { DateOrder, Reader } from '../incoming.ts';
import type { Upload } from '../upload.ts';
import { Warnings } from '../warnings.ts';
import { newBuffer } from './buffer.ts';
import { type Recognised, recognise } from './earlier.ts';
import { type Entry, gather } from './gather.ts';
import { writeTasks } from './write.ts';

const READERS: Reader[] = [backlogMd, taskMaster, beads, csv, checklist];

const unreadable = (what: string) => new Refusal('validation', `${what} Nightdesk reads ${IMPORTABLE}.`);

const MOST_NAMED = 20;

/** The tasks that stand for the first few that were skipped. One that was deleted for good has only its name in the file. */
async function nameSkipped({ db }: Context, earlier: Recognised['earlier']) {
  const first = earlier.entries().take(MOST_NAMED).toArray();
  if (first.length === 0) return undefined;
  const tasks = await db.rows(sql<{ id: number; number: number; title: string }>`
    select id, number, title from tasks where id = any(${first.map(([, id]) => id)})`);
  return first.map(([{ name }, id]): { name: string; ref?: string; title?: string } => {
    const task = tasks.find((task) => task.id === id);
    return { name, ...(task && { ref: taskRef(task), title: task.title }) };
  });
}

/** A file may not share a task with the workspace, or hand it to someone. Only the person who imports it may. */
function warnOfPlacement(
  tasks: Entry[],
  { hasProject, assignment }: Placement,
  warn: (message: string) => void,
) {
  const inProjects = hasProject ? 0 : tasks.filter((task) => task.namesProject).length;
  const assigned =
    assignment === NOBODY ? tasks.filter((task) => task.namesAssignee && !isClosed(task)).length : 0;
  if (inProjects > 0)
    warn(
      `the project of ${count(inProjects, 'task')} is kept in the description only. The project option puts them in one.`,
    );
  if (assigned > 0)
    warn(
      `the assignee of ${count(assigned, 'open task')} is kept in the description only. The assign option assigns them.`,
    );
}

export async function importForeign(
  ctx: Context,
  upload: Upload,
  { origin, dates, ...placement }: Placement & { origin?: string; dates?: DateOrder },
) {
  const [path = '', another] = upload.paths;
  const reader = READERS.find((candidate) => candidate.recognises(upload));
  if (!reader) throw unreadable(`${path} is not something that can be imported.`);
  if (another && reader !== backlogMd) throw unreadable('Import one file at a time.');
  const warnings = new Warnings();
  const { warn } = warnings;
  const buffer = newBuffer(ctx);
  const tasks = await gather(reader, { upload, path, warn, dates, timezone: ctx.caller.timezone }, buffer);
  if (tasks.length === 0)
    throw unreadable(
      [`There are no tasks in ${another ? 'these files' : path}.`, ...warnings.lines().slice(0, 3)].join(' '),
    );

  lockImports(ctx);
  const recognised = await recognise(ctx, reader.format, origin, tasks);
  for (const { name } of recognised.retitled)
    warn({ name }, 'not imported: a task with its id was imported before, under another title.');
  const counts = await writeTasks(ctx, { ...recognised, ...placement, buffer, from: reader.label }, warn);
  const { fresh, earlier } = recognised;
  warnOfPlacement([...fresh.keys()], placement, (message) =>
    warn({ name: another ? 'These files' : path }, message),
  );
  return {
    format: reader.format,
    created: fresh.size,
    skipped: earlier.size,
    skipped_tasks: await nameSkipped(ctx, earlier),
    ...counts,
    warnings: warnings.lines(earlier),
  };
}
