import { type Errand, routeDecision } from '../../../features/notifications/index.ts';
import { notice } from '../views/blocks.ts';
import { handleOf } from '../views/buttons.ts';
import { endedMessage, openMessage } from '../views/decision-message.ts';
import type { Courier } from './courier.ts';

/** Brings a decision's message in line with the decision, and says whether it posted one. */
export async function carryDecision(courier: Courier, errand: Errand): Promise<boolean> {
  const { decision, delivery } = errand;
  const { url } = courier.app;
  await courier.findOutIfSent();
  if (decision.status !== 'open') {
    if (delivery.state === 'sent') await courier.rewrite(() => endedMessage(decision, url));
    await courier.save({ state: 'ended' });
    return false;
  }

  // An undo has opened it again, after its message lost its buttons.
  if (delivery.state === 'ended') await courier.forget();
  // It says nothing of the task, which this reader may no longer be allowed to see.
  const farewell = () =>
    notice(`➡️ ${decision.ref} is no longer answered here. It waits for ${decision.waits_for}.`);
  const draft = (small: boolean) =>
    openMessage(decision, handleOf(delivery.workspace_id, decision), url, small);
  if (!(await courier.isWithPerson(farewell)))
    return courier.post((ctx, to) => routeDecision(ctx, errand, to), draft);
  // Its criteria and steps may have changed.
  if (decision.kind === 'completion') await courier.rewrite(draft);
  await courier.save({ person_id: errand.personId });
  return false;
}
