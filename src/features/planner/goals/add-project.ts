import { z } from 'zod';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { createProject } from '../../tasks/index.ts';
import { aimArguments, findAim } from './aim.ts';
import { fillAim, lockGoals } from './save.ts';

export const addProject = operation({
  name: 'add_project',
  description:
    "Make a project to group tasks, which the whole workspace then sees. It takes its goal's colour and assignees.",
  returns: '{project}',
  callers: 'anyone',
  toolset: 'day',
  effect: 'adds',
  workspaceWide: true,
  input: {
    title: line(),
    goal: line().optional(),
    ...aimArguments,
    build_on_review: z.boolean().optional().describe('A dependency that is in review counts as done'),
  },
  peopleOnly: ['build_on_review', 'note'],
  async run(ctx, { title, goal, ...input }) {
    lockGoals(ctx);
    const above = goal === undefined ? undefined : await findAim(ctx, 'goal', goal);
    const { id } = await createProject(ctx, { title });
    const inherited = above && { above_id: above.id, color: above.color, assignee_ids: above.assignee_ids };
    return { project: await fillAim(ctx, 'project', id, input, inherited) };
  },
});
