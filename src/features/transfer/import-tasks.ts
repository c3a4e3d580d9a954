import { z } from 'zod';
import { compact } from '../../core/compact.ts';
import { LIMITS, line, list } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { createProject, lookUpProject, NOBODY, readAssignee } from '../tasks/index.ts';
import { importForeign } from './tasks/import.ts';
import { fileArgument, isOwnExport, MOST_BYTES, MOST_TASKS, Upload } from './upload.ts';
import { importWorkspace } from './workspace/import.ts';

type Foreign = Awaited<ReturnType<typeof importForeign>>;
type Report = Omit<Foreign, 'skipped_tasks'> & Partial<Foreign> & { decisions?: number; runs?: number };

export const importTasks = operation({
  name: 'import_tasks',
  description:
    "Import Backlog.md, Task Master, beads, CSV, a Markdown checklist or Nightdesk's own export, all or nothing. Tasks that were imported before are skipped.",
  returns:
    '{format, created, skipped, skipped_tasks?, warnings}, with counts of subtasks, dependencies, criteria, comments, done and queued tasks',
  callers: 'people',
  effect: 'adds',
  bulk: true,
  maxBytes: MOST_BYTES,
  input: {
    files: list(fileArgument(), MOST_TASKS)
      .optional()
      .describe('One file, or those of a Backlog.md folder, with paths such as "tasks/task-1 - Title.md"'),
    packed: z
      .string()
      .optional()
      .describe(
        'In place of files: one a line, in gzip and base64. A long file goes on over lines of 256 KB',
      ),
    origin: line(LIMITS.link).optional().describe('Where they come from, such as the full path'),
    project: line().optional().describe('Made if there is none of this title'),
    assign: line().optional().describe('The assignee of the open tasks: "agent" queues them'),
    dates: z.enum(['day_first', 'month_first']).optional().describe('How to read 03/04/2026'),
  },
  async run(ctx, { files, packed, project: wanted, assign, ...options }) {
    const upload = await Upload.open({ files, packed });
    let title: string | undefined;
    const placement = {
      assignment: assign ? await readAssignee(ctx, assign) : NOBODY,
      hasProject: Boolean(wanted ?? ctx.caller.projectId),
      async project() {
        if (!wanted) return ctx.caller.projectId;
        const project = (await lookUpProject(ctx, wanted)) ?? (await createProject(ctx, { title: wanted }));
        title = project.title;
        return project.id;
      },
    };
    const { warnings, ...counts }: Report = isOwnExport(upload.head)
      ? await importWorkspace(ctx, upload, placement)
      : await importForeign(ctx, upload, { ...placement, ...options });
    return { ...compact({ ...counts, project: title }), warnings };
  },
});
