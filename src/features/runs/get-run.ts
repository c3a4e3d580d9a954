import { sql } from 'kysely';
import type { TaskStatus } from '../../../db/shapes.ts';
import { compact, flag } from '../../core/compact.ts';
import { Refusal } from '../../core/errors.ts';
import { operation } from '../../core/operation.ts';
import { ref, refOf } from '../../core/refs.ts';
import { seesPersonal, seesTask } from '../../core/visibility.ts';
import { RUN_VIEW, type RunRow, runView } from './view.ts';

const MOST_CLAIMS = 200;

interface Claim {
  number: number;
  title: string;
  status: TaskStatus;
  started_at: Date;
  ended_at: Date | null;
  outcome: string | null;
}

export const getRun = operation({
  name: 'get_run',
  description: `Read a run with its last ${MOST_CLAIMS} claims in order: which task, when, and how each ended.`,
  returns: '{run, claims, earlier_claims?}',
  callers: 'people',
  effect: 'reads',
  input: { run: ref('run') },
  async run({ db, caller }, input) {
    const [run] = await db.rows(sql<RunRow & { agent_id: number }>`
      select ${RUN_VIEW}, r.agent_id from runs r where r.number = ${input.run} and ${seesPersonal(caller, 'r')}`);
    if (!run) throw new Refusal('not_found', `There is no run ${refOf('run', input.run)}. See list_runs.`);
    const claims = await db.rows(sql<Claim>`
      select t.number, t.title, t.status, c.started_at, c.ended_at, c.outcome from (
        (select task_id, started_at, ended_at, outcome from past_claims
        where run_id = ${run.id} order by ended_at desc limit ${sql.lit(MOST_CLAIMS + 1)})
        union all
        select id, claimed_at, null, null from tasks where holder_id = ${run.agent_id} and claim_run_id = ${run.id}) c
      join tasks t on t.id = c.task_id where ${seesTask(caller, 't')} order by c.started_at`);
    return {
      run: runView(run),
      claims: claims.slice(-MOST_CLAIMS).map(({ number, started_at, ended_at, ...claim }) =>
        compact({
          task: refOf('task', number),
          ...claim,
          started_at: started_at.toISOString(),
          ended_at: ended_at?.toISOString(),
        }),
      ),
      earlier_claims: flag(claims.length > MOST_CLAIMS),
    };
  },
});
