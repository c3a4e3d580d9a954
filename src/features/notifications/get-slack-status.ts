import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { operation } from '../../core/operation.ts';
import { linkOf } from './links.ts';

/** What holds the person's messages back, and how many for each reason. */
export const slackProblems = ({ db, caller }: Context) =>
  db.rows(sql<{ problem: string; decisions: number }>`
      select v.problem, count(*) as decisions from deliveries v join decisions d on d.id = v.decision_id
      where v.workspace_id = ${caller.workspaceId} and v.problem is not null and d.person_id = ${caller.personId}
      group by v.problem order by v.problem`);

export const getSlackStatus = operation({
  name: 'get_slack_status',
  description: 'See whether you are linked to Slack, and what keeps any of your decisions from it.',
  returns: '{linked, slack_user?, problems: [{problem, decisions}]}',
  callers: 'people',
  effect: 'reads',
  input: {},
  workspaceWide: true,
  async run(ctx) {
    const link = await linkOf(ctx.db, ctx.caller.personId);
    const problems = await slackProblems(ctx);
    return { linked: link !== undefined, slack_user: link?.slack_user_id, problems };
  },
});
