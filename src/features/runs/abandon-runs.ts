import { sql } from 'kysely';
import { sweep } from '../../core/sweep.ts';
import { releaseClaims } from '../queue/index.ts';
import { closeRun } from './report.ts';
import { lockRunsToEnd } from './run.ts';

const SINCE = sql`now() - interval '2 hours'`;

const SILENT = sql`runs r where r.ended_at is null and r.last_seen_at < ${SINCE}
  and not exists (select from past_claims c where c.run_id = r.id and c.ended_at >= ${SINCE} and c.outcome <> 'lapse')
  and not exists (
    select from tasks t where t.holder_id = r.agent_id and t.claim_run_id = r.id and t.lease_expires_at > now())`;

export const abandonRuns = sweep({
  name: 'abandon_runs',
  description: 'End the runs that hold no live claim and have been silent for two hours.',
  due: sql`select r.workspace_id from ${SILENT}`,
  async run(ctx) {
    const silent = sql`select r.id from ${SILENT} and r.workspace_id = ${ctx.caller.workspaceId} limit 20`;
    const runs = await lockRunsToEnd(
      ctx,
      sql`r.id = any(array(${silent})) and r.ended_at is null and r.last_seen_at < ${SINCE}`,
    );
    for (const run of runs) {
      await releaseClaims(ctx, run, false);
      await closeRun(ctx, run, { stopped: 'abandoned' });
    }
  },
});
