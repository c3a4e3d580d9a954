import { compact } from '../../core/compact.ts';
import { document } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { checkPlanned, claimOf, hold, proofArguments, proofFrom, unmetOf, wrapUp } from '../queue/index.ts';
import { criterionView, lockTask, move } from '../tasks/index.ts';
import { openDecision } from './decision.ts';
import { decisionStatus } from './view.ts';

export const proposeCompletion = operation({
  name: 'propose_completion',
  description: 'Hand finished work to a person for review, then move on. Report failed checks honestly.',
  returns: '{task, decision, next}',
  callers: 'agents',
  toolset: 'work',
  forTaskKeys: true,
  effect: 'adds',
  input: { ...proofArguments, summary: document() },
  async run(ctx, input) {
    const task = await lockTask(ctx, input.task);
    await hold(ctx, task, input);
    checkPlanned(task);
    const proof = proofFrom(ctx, input);
    const content = compact({
      unmet: await unmetOf(ctx, task, input),
      summary: input.summary,
      links: proof.links,
      base: proof.base,
      checks: proof.checks,
      criteria: task.criteria.map(criterionView),
    });
    const claim = claimOf(task);
    const decision = await openDecision(ctx, { kind: 'completion', content, task });
    await move(ctx, task, 'propose_completion', { proof });
    return {
      decision: { ...decisionStatus(decision), unmet: content.unmet },
      ...(await wrapUp(ctx, task, claim)),
    };
  },
});
