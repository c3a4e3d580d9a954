import { operation } from '../../../core/operation.ts';
import { makeSlackCode } from './codes.ts';

export const createSlackCode = operation({
  name: 'create_slack_code',
  description:
    'Get a one-time code. Send it to the Slack app in a DM, and your decisions go to that Slack account.',
  returns: '{code, expires_at}',
  callers: 'people',
  effect: 'replaces',
  input: {},
  workspaceWide: true,
  secrets: ['code'],
  async run(ctx) {
    ctx.record({ type: 'slack.code_created', person_id: ctx.caller.personId });
    return makeSlackCode(ctx);
  },
});
