import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import type { Sweep } from '../../core/sweep.ts';

const EXPIRED = sql`oauth_records where expires_at <= now()`;

export const forgetOldRecords: Sweep = {
  // A registration belongs to no workspace, so the first one's system does this for all.
  due: sql`select id as workspace_id from workspaces where exists (select from ${EXPIRED}) order by id limit 1`,
  operation: operation({
    name: 'forget_old_oauth_records',
    description: 'Drop expired codes and tokens, and registrations that are not in use.',
    returns: '{}',
    callers: 'system',
    effect: 'replaces',
    input: {},
    async run({ db }) {
      db.send(sql`
        delete from oauth_records where (hash, kind) in (
          select hash, kind from ${EXPIRED} limit 1000 for update skip locked)`);
      return {};
    },
  }),
};
