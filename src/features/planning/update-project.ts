import { sql } from 'kysely';
import { z } from 'zod';
import { line, list, note } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { foldCase } from '../../core/text.ts';
import { findProject, lookUpProject, projectView, titleTaken } from '../projects/index.ts';
import { lockGraph, refreshFamilies } from '../tasks/index.ts';

export const updateProject = operation({
  name: 'update_project',
  description: 'Rename or describe a project, or let its chains advance on work that is still in review.',
  returns: '{project}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: {
    project: line(),
    title: line().optional(),
    description: note().optional(),
    build_on_review: z.boolean().optional().describe('A dependency that is in review counts as done'),
    clear_fields: list(z.enum(['description'])).optional(),
  },
  async run(ctx, { project: name, clear_fields, ...changes }) {
    lockGraph(ctx);
    const old = await findProject(ctx, name);
    const project = { ...old, ...(clear_fields && { description: null }), ...changes };
    const namesake = await lookUpProject(ctx, project.title);
    if (namesake && namesake.id !== old.id) throw titleTaken(project.title);
    ctx.db.send(
      ctx.db
        .updateTable('projects')
        .set({ ...project, title_key: foldCase(project.title) })
        .where('id', '=', old.id),
    );
    ctx.record({
      type: 'project.updated',
      project_id: old.id,
      data: { title: project.title },
      before: { ...old },
    });
    if (project.build_on_review !== old.build_on_review) {
      await refreshFamilies(ctx, sql`select id from tasks where project_id = ${old.id}`);
    }
    return { project: projectView(project) };
  },
});
