// Which of its ready tasks an agent or a runner asks for.
import type { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { line, list } from '../../core/fields.ts';
import { allOf, belongsIn, inProject, readRepositories, repositoriesArgument } from '../tasks/index.ts';
import { readyWithLabels } from './pick.ts';

export const wantedArguments = {
  project: line().optional(),
  labels: list(line()).optional(),
  repositories: repositoriesArgument(),
};

/** Gives conditions on task `t`: `named` for the project and labels, and `wanted` for the repositories too. */
export async function readWanted(ctx: Context, input: z.output<z.ZodObject<typeof wantedArguments>>) {
  const repositories = input.repositories && (await readRepositories(ctx, input.repositories));
  const named = allOf([
    input.project !== undefined && (await inProject(ctx, input.project)),
    input.labels && readyWithLabels(ctx.caller, input.labels),
  ]);
  return { named, repositories, wanted: repositories ? allOf([named, belongsIn(repositories)]) : named };
}
