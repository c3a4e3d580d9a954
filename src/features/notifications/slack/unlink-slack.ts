import { operation } from '../../../core/operation.ts';
import { unlink } from './links.ts';

export const unlinkSlack = operation({
  name: 'unlink_slack',
  description:
    'Stop all messages to your Slack account, and its right to decide for you. Only a code links you again.',
  returns: '{linked: false}',
  callers: 'people',
  effect: 'replaces',
  input: {},
  workspaceWide: true,
  async run(ctx) {
    await unlink(ctx, ctx.caller.personId);
    ctx.record({ type: 'slack.unlinked' });
    return { linked: false };
  },
});
