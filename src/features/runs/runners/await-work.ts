import { type RawBuilder, sql } from 'kysely';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { waitSeconds } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { ref } from '../../../core/refs.ts';
import { readPause } from '../../controls/index.ts';
import { anyReady, isResumable, readWanted, wantedArguments, workTopics } from '../../queue/index.ts';
import { allOf, belongsElsewhere, IS_READY, inLanes, workedIn } from '../../tasks/index.ts';
import { capsOf, databaseNow, readBudget, sparesCounted, stopsAll } from '../budget.ts';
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
    ...wantedArguments,
    run: ref('run').optional().describe('Leaves out what this run has released'),
    wait_seconds: waitSeconds(),
  },
  async run(ctx, input) {
    const { caller } = ctx;
    const run = input.run === undefined ? undefined : await currentRun(ctx, 'look', input.run);
    const night = nightOf(caller, await databaseNow(ctx));
    const { remaining, cap } = await readBudget(ctx, caller, night, run);
    const { named, wanted, repositories } = await readWanted(ctx, input);
    const allowed = allOf([wanted, sparesCounted(cap) && isResumable(ctx, night)]);
    const ready = !caller.pause.on && !stopsAll(cap) && (await anyReady(ctx, run, allowed));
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
