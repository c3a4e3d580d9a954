import { sql } from 'kysely';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { findProject } from '../tasks/index.ts';
import { Download } from './download.ts';
import { writeBacklog } from './formats/backlog-md/writer.ts';
import { writeWorkspace } from './workspace/export.ts';

export const exportWorkspace = operation({
  name: 'export_workspace',
  description:
    'All that you can see in the workspace, less its secrets, as JSON that import_tasks reads. Or its tasks as the files of a Backlog.md folder.',
  returns: 'The export itself, or for backlog_md {files: [{path, text}]}',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  bulk: true,
  input: {
    format: z.enum(['json', 'backlog_md']).default('json'),
    project: line().optional().describe("For backlog_md: only this project's tasks"),
  },
  async run(ctx, { format, project }) {
    if (project && format === 'json')
      throw new Refusal(
        'validation',
        'The JSON export is the whole workspace. Leave project out, or export to backlog-md.',
      );
    const only = project ? await findProject(ctx, project) : undefined;
    return ctx.db.atomically(() => {
      // One moment's view of all the tables.
      ctx.db.send(sql`set transaction isolation level repeatable read`);
      return Download.of(format === 'json' ? writeWorkspace(ctx) : writeBacklog(ctx, only));
    }, false);
  },
});
