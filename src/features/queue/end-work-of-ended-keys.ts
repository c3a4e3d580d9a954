import { sql } from 'kysely';
import { sweep } from '../../core/sweep.ts';
import { isLive } from '../people/index.ts';
import { closeRun, lockRunsToEnd } from '../runs/index.ts';
import { lockedTasks, move, withClock } from '../tasks/index.ts';
import { releaseClaims } from './give-back.ts';

/** A subquery for each row, so that only open runs and held tasks are walked, and never all keys. */
const hasEnded = (key: string) => sql`(select not ${isLive} from keys where id = ${sql.raw(key)})`;

const RUNS = sql`runs r where r.ended_at is null and ${hasEnded('r.key_id')}`;
const HELD = sql`t.holder_id is not null and ${hasEnded('t.claim_key_id')}`;

/** Nobody can finish this work or give it back, and it would use up the night's minutes. Its tasks get no strike. */
export const endWorkOfEndedKeys = sweep({
  name: 'end_work_of_ended_keys',
  description: 'End the runs and claims of keys that were revoked or have expired.',
  due: sql`select r.workspace_id from ${RUNS} union all select t.workspace_id from tasks t where ${HELD}`,
  async run(ctx) {
    const { workspaceId } = ctx.caller;
    const ids = sql`select r.id from ${RUNS} and r.workspace_id = ${workspaceId}`;
    for (const run of await lockRunsToEnd(ctx, sql`r.id = any(array(${ids})) and r.ended_at is null`)) {
      await releaseClaims(ctx, run, true);
      await closeRun(ctx, run, { stopped: 'abandoned' });
    }
    const agents = sql`array(select id from actors where workspace_id = ${workspaceId})`;
    for (const task of await withClock(ctx, lockedTasks(sql`${HELD} and t.holder_id = any(${agents})`, true)))
      await move(ctx, task, 'interrupt');
  },
});
