import { setTimeout } from 'node:timers/promises';
import type { AllMiddlewareArgs, BlockButtonAction, SlackActionMiddlewareArgs } from '@slack/bolt';
import { z } from 'zod';
import type { App } from '../../app.ts';
import { Refusal } from '../../core/errors.ts';
import { decide, decisionRef } from '../../features/decisions/index.ts';
import { findClicker } from '../../features/notifications/index.ts';
import type { SlackApi } from './api.ts';
import { notice } from './blocks.ts';
import { DECIDE } from './decision-message.ts';

/** Slack gives three seconds, and never sends a click again. So the answer is saved first, unless that takes this long. */
const ACK_BY_MS = 2000;

/** Decides, and returns what the person should hear that the rewritten message will not say. */
async function choose({ database, pipeline }: App, user: string, value: unknown, choice: string) {
  const token = z.guid().safeParse(value).data;
  if (!token) throw new Refusal('validation', 'That button names no decision. Nothing was changed.');
  const { personId, decision } = await database.session((db) => findClicker(db, token, user));
  const caller = await pipeline.authenticate({ kind: 'person', personId }, 'slack');
  const result = await pipeline.call(caller, decide, { decision: decisionRef({ number: decision }), choice });
  return result.held_back?.message;
}

/** The general wording of these speaks of tools and keys, which a click has none of. */
function inSlackWords({ code, message }: Refusal): string {
  if (code === 'unavailable') return 'Nightdesk cannot reach its database. Click again shortly.';
  return code === 'not_found'
    ? 'That decision is gone, or is not yours to decide. Nothing was changed.'
    : message;
}

export const onClick =
  (app: App, slack: SlackApi) =>
  async ({ ack, action, body }: SlackActionMiddlewareArgs<BlockButtonAction> & AllMiddlewareArgs) => {
    const user = body.user.id;
    const choosing = choose(app, user, action.value, action.action_id.slice(DECIDE.length)).catch((error) =>
      inSlackWords(app.pipeline.refusalFor(error)),
    );
    await Promise.race([choosing, setTimeout(ACK_BY_MS, undefined, { ref: false })]);
    // A socket that has just closed cannot carry the ack, and the person should still hear.
    await ack().catch((err) => app.log.debug({ err }, 'A click could not be acknowledged'));
    const words = await choosing;
    if (!words) return;
    const channel = body.channel?.id ?? body.container?.channel_id ?? (await slack.openDm(user));
    await slack.whisper(channel, user, notice(words));
  };
