import { sql } from 'kysely';
import { sweep } from '../../../core/sweep.ts';
import { BATCH, daysAgo, KEEP_CHANGES_DAYS } from './retention.ts';

/** The ends of the feeds that have grown since their last mark, if that is a day old. */
const UNMARKED = sql`counters c where kind = 'event' and coalesce((
  select m.position < c.last and m.at < ${daysAgo(1)} from feed_marks m
  where m.workspace_id = c.workspace_id order by m.position desc limit 1), true)`;

/** A webhook is first told of all that happened, however long the workers were away. */
const OLD_MARKS = sql`feed_marks m where at < ${daysAgo(KEEP_CHANGES_DAYS)}
  and not exists (select from webhooks w where w.workspace_id = m.workspace_id and w.position < m.position)`;

/** The feed loses only its start, so one number tells a reader whether they have missed something. */
export const trimFeed = sweep({
  name: 'trim_feed',
  description: `Mark the feed's end each day, and drop changes after ${KEEP_CHANGES_DAYS} days.`,
  due: sql`select workspace_id from ${UNMARKED} union all select workspace_id from ${OLD_MARKS}`,
  async run({ db, caller: { workspaceId } }) {
    const here = sql`workspace_id = ${workspaceId}`;
    db.send(sql`
        insert into feed_marks (workspace_id, position) select workspace_id, last from ${UNMARKED} and ${here}
        on conflict do nothing`);
    db.send(sql`
        with moved as (
          update workspaces
          set events_forgotten = least(events_forgotten + ${sql.lit(BATCH)}, greatest(events_forgotten, old.position))
          from (select max(position) as position from ${OLD_MARKS} and ${here}) old
          where id = ${workspaceId} and old.position is not null returning events_forgotten as position),
        marks as (delete from feed_marks where ${here} and position <= (select position from moved))
        delete from events where ${here} and position <= (select position from moved)`);
  },
});
