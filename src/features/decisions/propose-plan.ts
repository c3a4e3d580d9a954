import { document, line, list } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { claimOf, hold, wrapUp } from '../queue/index.ts';
import { claimIdArgument, lockTask, makeRoomBelow, move } from '../tasks/index.ts';
import { openDecision } from './decision.ts';
import { decisionStatus } from './view.ts';

export const proposePlan = operation({
  name: 'propose_plan',
  description:
    'For big or unclear work, or needs_plan: park the task until a person approves your plan, then move on.',
  returns: '{decision, task, next}',
  callers: 'agents',
  toolset: 'work',
  forTaskKeys: true,
  effect: 'adds',
  input: { task: ref('task'), plan: document(), steps: list(line()).optional(), claim_id: claimIdArgument() },
  async run(ctx, { plan, steps, ...input }) {
    const task = await lockTask(ctx, input.task);
    await hold(ctx, task, input);
    // Checked now, so that the person is not shown a plan that cannot be approved.
    if (steps) await makeRoomBelow(ctx, task, { count: steps.length });
    const claim = claimOf(task);
    const decision = await openDecision(ctx, { kind: 'plan', content: { plan, steps }, task });
    // An approval covers only the plan that was shown.
    await move(ctx, task, 'propose_plan', { plan_approved_at: null });
    return { decision: decisionStatus(decision), ...(await wrapUp(ctx, task, claim)) };
  },
});
