import { sql } from 'kysely';
import { activityTopic } from '../../../core/events.ts';
import { line, waitSeconds } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { ref } from '../../../core/refs.ts';
import { nameBranch } from '../../queue/index.ts';
import { isHeld, lockTask, renew } from '../../tasks/index.ts';

export const keepClaim = operation({
  name: 'keep_claim',
  description: 'For a runner: renew a claim, after waiting to see whether it ends or agents are paused.',
  returns: '{held, outcome?}: how the claim ended, as `get_run` names it',
  callers: 'agents',
  effect: 'sets',
  heartbeat: true,
  input: {
    task: ref('task'),
    claim_id: line(100),
    branch: line().optional().describe('The proof that its task key gives will name this branch'),
    base: line().optional().describe('With branch: what it started from'),
    wait_seconds: waitSeconds(),
  },
  async run(ctx, input) {
    const { db, caller } = ctx;
    const task = await lockTask(ctx, input.task, { trash: true });
    if (task.holder_id !== caller.actorId || task.claim_id !== input.claim_id.toLowerCase()) {
      const [last] = await db.rows(sql<{ outcome: string }>`
        select outcome from past_claims where task_id = ${task.id} and agent_id = ${caller.actorId}
        order by ended_at desc limit 1`);
      return { held: false, outcome: last?.outcome };
    }
    if (!isHeld(task)) return { held: false, outcome: 'lapse' };
    // Whatever ends a claim is activity, so a claim that nobody keeps needs no signal of its own.
    ctx.waitFor({ topics: [activityTopic(caller.workspaceId)] });
    renew(ctx, task);
    if (input.branch) nameBranch(ctx, task, input.branch, input.base);
    return { held: true, outcome: undefined };
  },
});
