import { sql } from 'kysely';
import { sweep } from '../../../core/sweep.ts';
import { TRASH_DAYS } from '../../tasks/index.ts';
import { daysAgo } from './retention.ts';

/** A deleted date of a series stays until it has passed, or it would come back. */
const OLD_TRASH = sql`tasks where deleted_at < ${daysAgo(TRASH_DAYS)}
  and (occurs_on is null or occurs_on < current_date - 1)`;

export const emptyTrash = sweep({
  name: 'empty_trash',
  description: 'Drop the tasks that have been in the trash for long enough.',
  due: sql`select workspace_id from ${OLD_TRASH}`,
  async run({ db, caller }) {
    const here = sql`workspace_id = ${caller.workspaceId}`;
    db.send(sql`
        with gone as (
          delete from tasks where id = any(array(select id from ${OLD_TRASH} and ${here} limit 500))
          returning id, workspace_id, source, number, status, owner_id, project_id),
        sources as (
          insert into spent_sources (workspace_id, source, number, status, owner_id, project_id)
          select workspace_id, source, number, status, owner_id, project_id from gone where source is not null
          on conflict do nothing),
        claims as (delete from past_claims where task_id = any(array(select id from gone)))
        delete from events where task_id = any(array(select id from gone))`);
  },
});
