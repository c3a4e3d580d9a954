import { type DecisionDelivery, routeDecision } from '../../../features/notifications/index.ts';
import { notice } from '../views/blocks.ts';
import { handleOf } from '../views/buttons.ts';
import { endedMessage, openMessage } from '../views/decision-message.ts';
import type { Sender } from './sender.ts';

/** Brings a decision's message in line with the decision, and says whether it posted one. */
export async function sendDecision(sender: Sender, pending: DecisionDelivery): Promise<boolean> {
  const { decision, delivery } = pending;
  const { url } = sender.app;
  await sender.findOutIfSent();
  if (decision.status !== 'open') {
    if (delivery.state === 'sent') await sender.rewrite(() => endedMessage(decision, url));
    await sender.save({ state: 'ended' });
    return false;
  }

  // An undo has opened it again, after its message lost its buttons.
  if (delivery.state === 'ended') await sender.forget();
  // It says nothing of the task, which this reader may no longer be allowed to see.
  const farewell = () =>
    notice(`➡️ ${decision.ref} is no longer answered here. It waits for ${decision.waits_for}.`);
  const draft = (small: boolean) =>
    openMessage(decision, handleOf(delivery.workspace_id, decision), url, small);
  if (!(await sender.isWithPerson(farewell)))
    return sender.post((ctx, to) => routeDecision(ctx, pending, to), draft);
  // Its criteria and steps may have changed.
  if (decision.kind === 'completion') await sender.rewrite(draft);
  await sender.save({ person_id: pending.personId });
  return false;
}
