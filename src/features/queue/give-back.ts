import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { clip } from '../../core/text.ts';
import { openDecision } from '../decisions/index.ts';
import { asSystem } from '../people/index.ts';
import type { Run } from '../runs/index.ts';
import { isHeld, lockTasks, move, type Task, type TaskChanges, taskRef } from '../tasks/index.ts';
import { hasTaskKey } from './task-key.ts';

const MOST_STRIKES = 3;

async function parkAsStuck(ctx: Context, task: Task): Promise<void> {
  const { resume_note } = task;
  const content = {
    question: `${taskRef(task)} was claimed ${MOST_STRIKES} times in a row with no outcome. How should an agent go on?`,
    recommendation: 'Try again',
    reasoning: [
      'It is parked so that it cannot use up the night. Answer in words to give the agent a hint, or take the task over.',
      resume_note && `The agent's last note: ${clip(resume_note, 2000)}`,
    ]
      .filter(Boolean)
      .join('\n\n'),
  };
  await openDecision(ctx, { kind: 'question', content, task });
  await move(ctx, task, 'ask');
}

/**
 * Ends a claim that has no outcome, and parks the task if that keeps happening.
 * `blameless` is for a claim that the budget cut short. Nor is one blamed that a pause fell in,
 * or one that lapsed under a task key: its runner renews it, so the runner or the server was away.
 */
export async function giveBack(
  ctx: Context,
  task: Task,
  how: 'release' | 'lapse',
  changes: TaskChanges = {},
  blameless = false,
) {
  const { pause } = ctx.caller;
  const paused = pause.on || (pause.at !== null && task.claimed_at !== null && task.claimed_at <= pause.at);
  const excused = blameless || paused || (how === 'lapse' && (await hasTaskKey(ctx, task)));
  // Naming what blocks the task is an outcome: it takes the task out of the queue.
  const strikes = changes.blocked_reason ? 0 : task.strikes + (excused ? 0 : 1);
  await move(how === 'lapse' ? await asSystem(ctx) : ctx, task, how, { ...changes, strikes });
  if (strikes >= MOST_STRIKES) await parkAsStuck(await asSystem(ctx), task);
}

/** However a run ends, its tasks come back. Returns how many it held. */
export async function releaseClaims(ctx: Context, run: Run, blameless: boolean): Promise<number> {
  const held = await lockTasks(
    ctx,
    sql`t.holder_id = ${run.agent_id} and t.claim_run_id = ${run.id} order by t.id`,
  );
  for (const task of held) await giveBack(ctx, task, isHeld(task) ? 'release' : 'lapse', {}, blameless);
  return held.length;
}
