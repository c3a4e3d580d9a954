import { sql } from 'kysely';
import { KEEP_REPLIES_DAYS } from '../../core/idempotency.ts';
import { operation } from '../../core/operation.ts';
import type { Sweep } from '../../core/sweep.ts';
import { TRASH_DAYS } from '../tasks/index.ts';

const OLD_TRASH = sql`tasks where deleted_at < now() - make_interval(days => ${sql.lit(TRASH_DAYS)})`;
const OLD_REPLIES = sql`saved_replies where created_at < now() - make_interval(days => ${sql.lit(KEEP_REPLIES_DAYS)})`;

export const forgetOld: Sweep = {
  due: sql`select workspace_id from ${OLD_TRASH} union all select workspace_id from ${OLD_REPLIES}`,
  operation: operation({
    name: 'forget_old',
    description: 'Empty old trash, and drop old saved replies.',
    returns: '{}',
    callers: 'system',
    effect: 'replaces',
    input: {},
    async run({ db, caller }) {
      const here = sql`workspace_id = ${caller.workspaceId}`;
      db.send(sql`
        with gone as (
          delete from tasks where id = any(array(select id from ${OLD_TRASH} and ${here} limit 500)) returning id),
        claims as (delete from past_claims where task_id = any(array(select id from gone)))
        delete from events where task_id = any(array(select id from gone))`);
      db.send(sql`delete from ${OLD_REPLIES} and ${here}`);
      return {};
    },
  }),
};
