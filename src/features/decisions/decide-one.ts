// What `decide` and `decide_many` do to each decision.
import { z } from 'zod';
import { compact } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { line, note } from '../../core/fields.ts';
import { ref } from '../../core/refs.ts';
import { statusView } from '../tasks/index.ts';
import { answer, type Locked } from './answer.ts';
import { heldBack } from './held-back.ts';
import { remember } from './standing-answers.ts';
import { readDecision } from './view.ts';

export const answerArguments = {
  decision: ref('decision'),
  choice: line()
    .optional()
    .describe(
      'Question: o1 to o4, or recommended. Plan: approve, revise. Completion: accept, send_back. Permission: allow, deny. Proposal: accept, merge, reject',
    ),
  note: note().optional().describe('Answers a question by itself. revise and send_back need one'),
  into: ref('task').optional().describe('The open task that a proposal is merged into'),
  unmet: z
    .int()
    .min(0)
    .optional()
    .describe('How many unmet items you saw in a completion. If it has more, accept is refused'),
  remember: z
    .boolean()
    .optional()
    .describe(
      "Keep a question's answer for later briefs in the task's project, or with none for your own agents",
    ),
};

export async function decideOne(
  ctx: Context,
  locked: Locked,
  input: z.output<z.ZodObject<typeof answerArguments>>,
) {
  const { task } = locked;
  const chosen = await answer(ctx, locked, input);
  if (input.remember)
    remember(ctx, locked.decision, task ? task.project_id : locked.decision.project_id, chosen);
  return compact({
    decision: await readDecision(ctx, locked.decision.id),
    task: task && statusView(task),
    held_back: task && locked.decision.blocking ? await heldBack(ctx, task) : null,
  });
}
