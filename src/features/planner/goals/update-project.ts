import { sql } from 'kysely';
import { z } from 'zod';
import { line, list } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { lockGraph, refreshSubtrees } from '../../tasks/index.ts';
import { CLEARABLE, editArguments } from './aim.ts';
import { editAim } from './save.ts';

export const updateProject = operation({
  name: 'update_project',
  description: 'Change a project. Completing it needs all its tasks closed.',
  returns: '{project}',
  callers: 'anyone',
  toolset: 'day',
  effect: 'replaces',
  workspaceWide: true,
  input: {
    project: line(),
    goal: line().optional(),
    ...editArguments,
    build_on_review: z.boolean().optional().describe('A dependency that is in review counts as done'),
    clear_fields: list(z.enum([...CLEARABLE, 'goal'])).optional(),
  },
  peopleOnly: ['build_on_review', 'note'],
  async run(ctx, { project, goal, ...input }) {
    lockGraph(ctx);
    const { old, view } = await editAim(ctx, 'project', project, { ...input, above: goal });
    if (Boolean(view.build_on_review) !== old.build_on_review)
      await refreshSubtrees(ctx, sql`select id from tasks where project_id = ${old.id}`);
    return { project: view };
  },
});
