import { sql } from 'kysely';
import type { Database } from './database.ts';
import { DatabaseDown, READ_ONLY } from './outage.ts';

/**
 * Fails with `DatabaseDown` unless Postgres answers and can write. The series does not fit in the least memory that a
 * statement may have, so it spills into a new temporary file. That finds a full disk, and leaves no row or log behind.
 */
export async function checkWritable(database: Database): Promise<void> {
  const { read_only } = await database.transaction((db) => {
    db.send(sql`set local work_mem = '64kB'`);
    return db.row(sql<{ read_only: boolean }>`
      select count(*), current_setting('transaction_read_only')::boolean as read_only from generate_series(1, 10000)`);
  });
  if (read_only) throw new DatabaseDown(READ_ONLY);
}
