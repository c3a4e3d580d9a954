// A decision ends and its task moves on, in one transaction, so that no answer is ever stranded.
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { clip } from '../../core/text.ts';
import { enableWrites } from '../people/index.ts';
import { move, type Task, trashTask } from '../tasks/index.ts';
import { readAnswer } from './choices.ts';
import {
  type Answer,
  closeDecision,
  closeDecisionsOf,
  type Decision,
  decisionRef,
  mayDecide,
} from './decision.ts';
import { mergeProposal } from './merge.ts';
import { adoptSteps } from './plan-steps.ts';
import { fixReview } from './review.ts';
import { briefly, endingOf, readDecision } from './view.ts';

export interface Locked {
  decision: Decision;
  task?: Task;
}

/** The first answer wins. A later one learns who chose what. */
export async function checkOpen(ctx: Context, { decision }: Locked): Promise<void> {
  if (decision.status === 'open') return;
  const view = await readDecision(ctx, decision.id);
  const { status, answer } = view;
  throw new Refusal('conflict', `${clip(endingOf(view), 300)}. Nothing was changed.`, {
    status,
    answer: briefly(answer, 500),
  });
}

export function checkMayDecide(ctx: Context, { decision }: Locked): void {
  if (mayDecide(ctx.caller, decision)) return;
  throw new Refusal(
    'forbidden',
    `${decisionRef(decision)} is for its task's owner, or an owner of the workspace. Ask one of them.`,
  );
}

async function discard(ctx: Context, proposal: Task): Promise<void> {
  await closeDecisionsOf(ctx, proposal, 'The proposal was dropped.');
  await trashTask(ctx, proposal);
}

async function moveOn(
  ctx: Context,
  decision: Decision,
  task: Task,
  choice: string | undefined,
  into?: number,
) {
  const handedBack = { handed_back_id: decision.id };
  switch (decision.kind) {
    case 'question':
    case 'permission':
      return move(ctx, task, 'resume', handedBack);
    case 'plan':
      if (choice === 'revise') return move(ctx, task, 'revise', handedBack);
      await move(ctx, task, 'approve', { ...handedBack, plan_approved_at: task.now });
      return adoptSteps(ctx, task, decision.content.steps ?? []);
    case 'completion':
      if (choice === 'send_back') return move(ctx, task, 'send_back', handedBack);
      await closeDecisionsOf(ctx, task, 'The task is done.');
      return move(ctx, task, 'accept');
    case 'proposal':
      if (choice === 'accept') return move(ctx, task, 'accept_proposal');
      if (choice === 'merge') await mergeProposal(ctx, task, into);
      return discard(ctx, task);
    default:
      return decision satisfies never;
  }
}

export async function answer(
  ctx: Context,
  locked: Locked,
  given: Answer & { into?: number; unmet?: number },
): Promise<Answer> {
  const { decision, task } = locked;
  checkMayDecide(ctx, locked);
  await checkOpen(ctx, locked);
  const chosen = readAnswer(decision, given);
  if (given.into !== undefined && chosen.choice !== 'merge') {
    throw new Refusal('validation', 'into goes only with the choice merge. Leave it out.');
  }
  if (decision.kind === 'completion')
    await fixReview(ctx, decision, { accept: chosen.choice === 'accept', seen: given.unmet });
  closeDecision(ctx, decision, 'answered', chosen);
  if (task && decision.blocking) await moveOn(ctx, decision, task, chosen.choice, given.into);
  if (
    decision.kind === 'permission' &&
    decision.content.tool === 'restore_key' &&
    chosen.choice === 'allow'
  ) {
    await enableWrites(ctx, String(decision.content.arguments.id));
  }
  return chosen;
}

/** Ends a decision without an answer. Its task goes back to what it was. */
export async function drop(
  ctx: Context,
  { decision, task }: Locked,
  status: 'withdrawn' | 'expired',
  note?: string,
) {
  closeDecision(ctx, decision, status, { note });
  if (!task || !decision.blocking) return;
  await (decision.kind === 'proposal' ? discard(ctx, task) : move(ctx, task, 'resume'));
}
