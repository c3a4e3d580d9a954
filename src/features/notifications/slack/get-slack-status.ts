import { sql } from 'kysely';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { operation } from '../../../core/operation.ts';
import { linkOf } from './links.ts';
import { explain, readConnection, slackProblems } from './problems.ts';

async function lastTest({ db, caller }: Context) {
  const [test] = await db.rows(sql<{ sent: boolean; problem: string | null }>`
    select message_ts is not null as sent, problem from deliveries
    where person_id = ${caller.personId} and decision_id is null and kind = 'test' and created_at > now() - interval '1 hour'
    order by id desc limit 1`);
  return test && { sent: test.sent, ...(test.problem ? explain(test.problem) : undefined) };
}

export const getSlackStatus = operation({
  name: 'get_slack_status',
  description: 'See whether Slack works and you are linked, and what keeps any of your decisions from it.',
  returns:
    '{connection?: {mode, problems}, linked, slack_user?, problems: [{problem, message, decisions}], test?}. With no `connection`, Slack is not set up. `test` is your last one of the past hour',
  callers: 'people',
  effect: 'reads',
  input: {},
  workspaceWide: true,
  async run(ctx) {
    const [connection, link, problems, test] = await Promise.all([
      readConnection(ctx),
      linkOf(ctx.db, ctx.caller.personId),
      slackProblems(ctx),
      lastTest(ctx),
    ]);
    return {
      ...compact({ connection, linked: link !== undefined, slack_user: link?.slack_user_id, test }),
      problems,
    };
  },
});
