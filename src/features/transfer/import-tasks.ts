import { z } from 'zod';
import { compact } from '../../core/compact.ts';
import { Refusal } from '../../core/errors.ts';
import { LIMITS, line, list } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { createProject, lookUpProject } from '../projects/index.ts';
import { lockGraph, NOBODY, readAssignee } from '../tasks/index.ts';
import { backlogMd } from './backlog-md/reader.ts';
import { recognise } from './earlier.ts';
import type { Reader, Warn } from './incoming.ts';
import { writeTasks } from './write.ts';

const READERS: Reader[] = [backlogMd];

const MOST_FILES = 250_000;

export const importTasks = operation({
  name: 'import_tasks',
  description:
    'Import the files of a Backlog.md folder, all or nothing. Tasks that were imported before are skipped.',
  returns:
    '{created, skipped, warnings}, with counts of subtasks, dependencies, criteria, comments, done and queued tasks',
  callers: 'people',
  effect: 'adds',
  maxBytes: 100 * 1024 * 1024,
  input: {
    files: list(z.object({ path: line(LIMITS.link), text: z.string().optional() }), MOST_FILES).describe(
      'With paths from the backlog folder, such as "tasks/task-1 - Title.md"',
    ),
    origin: line(LIMITS.link).optional().describe("Where they come from, such as the folder's full path"),
    project: line().optional().describe('Made if there is none of this title'),
    assign: line().optional().describe('The assignee of the open tasks: "agent" queues them'),
  },
  async run(ctx, { files, origin, project: title, assign }) {
    const reader = READERS.find((candidate) => candidate.recognises(files));
    if (!reader) {
      const readable = READERS.map(({ reads }) => reads).join('; ');
      throw new Refusal(
        'validation',
        `These files hold no tasks that can be imported. Nightdesk reads ${readable}.`,
      );
    }
    const assignment = assign ? await readAssignee(ctx, assign) : NOBODY;
    const noted: [about: { name: string }, message: string][] = [];
    const warn: Warn = (about, message) => void noted.push([about, message]);
    const tasks = await reader.read(files, warn);

    // Also makes two imports of one backlog take turns, so that the second finds the first's tasks.
    lockGraph(ctx);
    const project = title && ((await lookUpProject(ctx, title)) ?? (await createProject(ctx, { title })));
    const { earlier, fresh } = await recognise(ctx, reader.format, origin, tasks);
    const projectId = project ? project.id : ctx.caller.projectId;
    const counts = await writeTasks(ctx, { fresh, earlier, projectId, assignment }, warn);

    const skipped = new Set<object>(earlier.keys());
    return {
      created: fresh.size,
      skipped: skipped.size,
      ...compact({ ...counts, project: project ? project.title : null }),
      warnings: noted
        .filter(([about]) => !skipped.has(about))
        .map(([{ name }, message]) => `${name}: ${message}`),
    };
  },
});
