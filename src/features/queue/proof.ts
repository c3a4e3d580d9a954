// What finishing a task takes, for both complete_task and propose_completion.
import { sql } from 'kysely';
import { z } from 'zod';
import type { Proof } from '../../../db/shapes.ts';
import { compact, flag } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { LIMITS, line, list } from '../../core/fields.ts';
import { ref } from '../../core/refs.ts';
import { type Checklist, claimIdArgument, OPEN_STEPS, type Task, taskRef, unmetIn } from '../tasks/index.ts';

export const proofArguments = {
  task: ref('task'),
  links: list(line(LIMITS.link)).optional(),
  checks: list(z.object({ name: line(), passed: z.boolean() })).optional(),
  claim_id: claimIdArgument(),
};

type Given = Pick<Proof, 'summary' | 'links' | 'checks'>;

/** Nightdesk runs no check itself, so proof always says who reported it. */
export function proofFrom({ caller }: Context, { summary, links: given, checks }: Given): Proof {
  const { branch, base } = caller.claim ?? {};
  const links = branch && !given?.includes(branch) ? [branch, ...(given ?? [])] : given;
  return compact({ summary, links, base, checks, by: caller.name, by_agent: flag(caller.kind === 'agent') });
}

/** Each unmet criterion, open step and failed check, in words. */
export async function unmetOf({ db }: Context, task: Task, { checks }: Given): Promise<string[]> {
  const { steps } = task.has_subtasks
    ? await db.row(
        sql<Pick<Checklist, 'steps'>>`select ${OPEN_STEPS} as steps from tasks t where t.id = ${task.id}`,
      )
    : { steps: null };
  return unmetIn({ criteria: task.criteria, steps }, checks);
}

export function checkPlanned(task: Task): void {
  if (!task.needs_plan || task.plan_approved_at) return;
  throw new Refusal(
    'precondition_failed',
    `${taskRef(task)} needs an approved plan first. Call propose_plan, and use propose_completion or complete_task after that.`,
  );
}
