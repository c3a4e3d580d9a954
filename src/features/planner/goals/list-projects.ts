import { sql } from 'kysely';
import { operation } from '../../../core/operation.ts';
import { countOf, page, pageArguments } from '../../../core/paging.ts';
import { PROJECT_COLUMNS, projectView, visibleProjects } from '../../tasks/index.ts';

export const listProjects = operation({
  name: 'list_projects',
  description: 'List the projects, oldest first.',
  returns: 'a list of projects',
  callers: 'anyone',
  effect: 'reads',
  input: pageArguments,
  run(ctx, input) {
    const projects = visibleProjects(ctx).select([...PROJECT_COLUMNS, 'number']);
    return page(ctx, {
      of: ['projects', input],
      count: countOf(sql`${projects} projects`),
      rows: ([after = 0], limit) =>
        projects.where('number', '>', after).orderBy('number').limit(limit).execute(),
      position: ({ number }) => [number],
      item: (project) => projectView(project),
    });
  },
});
