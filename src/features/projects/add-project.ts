import { z } from 'zod';
import { line, note } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { createProject, projectView } from './project.ts';

export const addProject = operation({
  name: 'add_project',
  description: "Make a project to group tasks. A project's tasks are seen by the whole workspace.",
  returns: '{project}',
  callers: 'anyone',
  toolset: 'day',
  effect: 'adds',
  workspaceWide: true,
  input: {
    title: line(),
    description: note().optional(),
    build_on_review: z.boolean().optional().describe('A dependency that is in review counts as done'),
  },
  peopleOnly: ['build_on_review'],
  async run(ctx, input) {
    return { project: projectView(await createProject(ctx, input)) };
  },
});
