import { sql } from 'kysely';
import { sweep } from '../../../core/sweep.ts';
import { lockedTasks, withClock } from '../../tasks/index.ts';
import { applyDate } from './series.ts';

const DUE = sql`t.not_before <= now()`;

export const beginDays = sweep({
  name: 'begin_days',
  description:
    'Let agents at the tasks whose day has come, and queue the instances of their repeating tasks.',
  due: sql`select t.workspace_id from tasks t where ${DUE}`,
  async run(ctx) {
    const here = sql`${DUE} and t.workspace_id + 0 = ${ctx.caller.workspaceId} limit 500`;
    const tasks = await withClock(ctx, lockedTasks(here, true));
    for (const task of tasks) await applyDate(ctx, task);
  },
});
