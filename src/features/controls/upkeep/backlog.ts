import { sql } from 'kysely';
import type { JobName } from '../../../core/outbox.ts';
import { countOf } from '../../../core/paging.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { IS_READY } from '../../tasks/index.ts';

/** What waits for agents, people and workers, in all workspaces together. */
export async function readBacklog(db: Session) {
  const [counts, jobs] = await Promise.all([
    db.row(sql<{ ready: number; decisions: number }>`
      select ${countOf(sql`tasks t where ${IS_READY}`)} as ready,
        ${countOf(sql`decisions where status = 'open'`)} as decisions`),
    db.rows(sql<{ job: JobName; count: number; seconds: number }>`
      select job, count(*), extract(epoch from now() - min(created_at)) as seconds from outbox group by job`),
  ]);
  return { ...counts, jobs };
}
