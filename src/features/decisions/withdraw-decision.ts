import { compact } from '../../core/compact.ts';
import { Refusal } from '../../core/errors.ts';
import { note } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { statusView } from '../tasks/index.ts';
import { checkMayDecide, checkOpen, drop } from './answer.ts';
import { decisionRef, lockDecision } from './decision.ts';
import { decisionStatus } from './view.ts';

export const withdrawDecision = operation({
  name: 'withdraw_decision',
  description: 'Take back your own open question, plan or proposal. A parked task returns to the queue.',
  returns: '{decision, task?}',
  callers: 'anyone',
  toolset: 'work',
  effect: 'replaces',
  input: { decision: ref('decision'), reason: note().optional() },
  async run(ctx, input) {
    const locked = await lockDecision(ctx, input.decision);
    const { decision, task } = locked;
    if (decision.asked_by !== ctx.caller.actorId) {
      if (ctx.caller.kind === 'agent') {
        throw new Refusal(
          'forbidden',
          `You did not open ${decisionRef(decision)}, so it is not yours to withdraw. Leave it open.`,
        );
      }
      checkMayDecide(ctx, locked);
    }
    await checkOpen(ctx, locked);
    await drop(ctx, locked, 'withdrawn', input.reason);
    return compact({ decision: decisionStatus(decision), task: task && statusView(task) });
  },
});
