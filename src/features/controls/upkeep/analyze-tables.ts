import { sql } from 'kysely';
import { sweep } from '../../../core/sweep.ts';

const OUTGROWN = sql`pg_class c where c.relnamespace = current_schema()::regnamespace and c.relkind = 'r'
  and pg_relation_size(c.oid) > (2 * c.relpages + 8) * 8192::bigint`;

/**
 * Statements are planned once, for the tables as they were. Postgres notices growth only once a minute,
 * in which a new workspace can grow a thousandfold, so a table that has doubled is analyzed at once.
 */
export const analyzeTables = sweep({
  name: 'analyze_tables',
  description: 'Refresh the statistics of tables that have doubled.',
  due: sql`select min(id) as workspace_id from workspaces having count(*) > 0 and exists (select from ${OUTGROWN})`,
  async run({ db }) {
    for (const { name } of await db.rows(sql<{ name: string }>`select c.relname as name from ${OUTGROWN}`)) {
      db.send(sql`analyze (skip_locked) ${sql.id(name)}`);
    }
  },
});
