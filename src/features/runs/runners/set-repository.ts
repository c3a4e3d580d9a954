import { sql } from 'kysely';
import { z } from 'zod';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { bind, findProject, lockBindings, repositoryFields } from '../../tasks/index.ts';

export const setRepository = operation({
  name: 'set_repository',
  description:
    "Say which repository a project is worked in. Runners in others leave the project's tasks alone.",
  returns: '{project, repository}',
  callers: 'people',
  effect: 'replaces',
  input: {
    project: line(),
    ...repositoryFields,
    move: z.boolean().optional().describe('Even if it has been worked in another'),
  },
  async run(ctx, { project: title, move, ...repository }) {
    const project = await findProject(ctx, title);
    lockBindings(ctx);
    const [other] = await ctx.db.rows(sql<{ name: string }>`
      select name from worked_in where project_id = ${project.id} and not ids && ${repository.ids}::text[]`);
    if (other && !move) {
      throw new Refusal(
        'conflict',
        `${project.title} is worked in ${other.name}. Name another project, or give move.`,
        { repository: other.name },
      );
    }
    bind(ctx, 'project_id', project.id, repository);
    return { project: project.title, repository: repository.name };
  },
});
