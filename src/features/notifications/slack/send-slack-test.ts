import { sql } from 'kysely';
import { operation } from '../../../core/operation.ts';
import { addBulletin } from './bulletins.ts';

export const sendSlackTest = operation({
  name: 'send_slack_test',
  description:
    'Send yourself a message in Slack, quiet hours or not. get_slack_status says what became of it. If it arrives, all that was stuck follows.',
  returns: '{queued: true}',
  callers: 'people',
  effect: 'adds',
  input: {},
  workspaceWide: true,
  async run(ctx) {
    const { db, caller } = ctx;
    // Tests that never went would otherwise all arrive together one day.
    db.send(sql`
      delete from deliveries where person_id = ${caller.personId} and decision_id is null and kind = 'test' and state = 'waiting'`);
    await addBulletin(ctx, caller.personId, 'test');
    return { queued: true };
  },
});
