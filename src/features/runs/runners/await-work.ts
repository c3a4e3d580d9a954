import { type RawBuilder, sql } from 'kysely';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { line, list, waitSeconds } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { ref } from '../../../core/refs.ts';
import { readPause } from '../../controls/index.ts';
import { anyReady, isResumable, workTopics } from '../../queue/index.ts';
import {
  allOf,
  belongsElsewhere,
  belongsIn,
  hasLabels,
  IS_READY,
  inLanes,
  inProject,
  readRepositories,
  repositoriesArgument,
  workedIn,
} from '../../tasks/index.ts';
import { capsOf, databaseNow, readBudget } from '../budget.ts';
import { nightOf } from '../night.ts';
import { currentRun } from '../run.ts';

/** Ready tasks that meet `where`, counted by project and by the repository that they are bound to. */
const countByRepository = ({ db, caller }: Context, where: RawBuilder<unknown>) =>
  db.rows(sql<{ project: string | null; repository: string; tasks: number }>`
    select (select title from projects where id = project_id) as project, repository, count(*) as tasks
    from (select t.project_id, ${workedIn('name')} as repository from ${inLanes(caller, sql`${IS_READY} and ${where}`)} limit 1000) few
    group by project_id, repository order by 1, 2 limit 20`);

export const awaitWork = operation({
  name: 'await_work',
  description:
    'For a runner: learn whether a run could claim a task now, or wait until one could. It claims nothing.',
  returns:
    '{ready, caps, remaining, cap?, pause?, elsewhere?}. A call that does not wait counts in `elsewhere` the tasks of other repositories',
  callers: 'agents',
  effect: 'reads',
  heartbeat: true,
  input: {
    project: line().optional(),
    labels: list(line()).optional(),
    repositories: repositoriesArgument(),
    run: ref('run').optional().describe('Leaves out what this run has released'),
    wait_seconds: waitSeconds(),
  },
  async run(ctx, input) {
    const { caller } = ctx;
    const run = input.run === undefined ? undefined : await currentRun(ctx, 'look', input.run);
    const night = nightOf(caller, await databaseNow(ctx));
    const { remaining, cap } = await readBudget(ctx, caller, night, run);
    const repositories = input.repositories && (await readRepositories(ctx, input.repositories));
    const named = allOf([
      input.project !== undefined && (await inProject(ctx, input.project)),
      input.labels && hasLabels(input.labels),
    ]);
    const wanted = allOf([
      named,
      repositories && belongsIn(repositories),
      cap === 'max_tasks' && isResumable(ctx, night),
    ]);
    const ready = !caller.pause.on && (!cap || cap === 'max_tasks') && (await anyReady(ctx, run, wanted));
    if (!ready) ctx.waitFor({ topics: workTopics(caller) });
    return compact({
      ready,
      caps: capsOf(caller, night),
      remaining,
      cap,
      pause: caller.pause.on ? await readPause(ctx) : null,
      elsewhere:
        repositories && !input.wait_seconds
          ? await countByRepository(ctx, allOf([named, belongsElsewhere(repositories)]))
          : null,
    });
  },
});
