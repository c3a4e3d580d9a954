import { type Bulletin, routeBulletin } from '../../../features/notifications/index.ts';
import { notice } from '../views/blocks.ts';
import { bulletinMessage } from '../views/bulletin.ts';
import type { Sender } from './sender.ts';

/** Brings a bulletin in line with its decisions, and says whether it posted one. */
export async function sendBulletin(sender: Sender, bulletin: Bulletin): Promise<boolean> {
  const { delivery, open } = bulletin;
  const draft = (small: boolean) => bulletinMessage(bulletin, small);
  const markSent = () => sender.save({ state: open.length > 0 ? 'sent' : 'ended' });
  await sender.findOutIfSent();
  if (await sender.isWithPerson(() => notice('➡️ These are no longer answered here.'))) {
    // It may be the only message of a decision that has just joined it, so one that is stuck is posted afresh.
    if ((await sender.rewrite(draft)) || open.length === 0) {
      await markSent();
      return false;
    }
    await sender.forget();
  }
  if (!bulletin.worthSending) {
    await sender.save({ state: 'ended' });
    return false;
  }
  const posted = await sender.post((ctx, to) => routeBulletin(ctx, delivery, to), draft);
  if (posted) await markSent();
  return posted;
}
