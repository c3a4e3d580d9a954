import { sql } from 'kysely';
import { sweep } from '../../../core/sweep.ts';
import { BATCH, RETENTION } from './retention.ts';

const EXPIRING = Object.entries(RETENTION).flatMap(([name, rule]) =>
  typeof rule === 'string' ? [] : [{ table: sql.id(name), ...rule }],
);

const ANY_EXPIRED = sql.join(
  EXPIRING.map(({ table, expired }) => sql`exists (select from ${table} where ${expired})`),
  sql` or `,
);

export const forgetOld = sweep({
  name: 'forget_old',
  description: 'Drop a batch of expired rows from each table that has them.',
  // Some rows belong to no workspace, so the first one's system does this for all.
  due: sql`select id as workspace_id from workspaces where ${ANY_EXPIRED} order by id limit 1`,
  async run({ db }) {
    for (const { table, expired, note = sql`select` } of EXPIRING) {
      db.send(sql`
          with gone as (
            delete from ${table} where ctid = any(array(
              select ctid from ${table} where ${expired} limit ${sql.lit(BATCH)} for update skip locked))
            returning *)
          ${note}`);
    }
  },
});
