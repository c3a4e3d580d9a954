import { sql } from 'kysely';
import { sweep } from '../../../core/sweep.ts';

/** Readers place new events themselves. This keeps the first reader after a busy night from doing it all. */
export const placeEvents = sweep({
  name: 'place_events',
  description: 'Give committed events their places in the feed.',
  due: sql`select workspace_id from events where position is null`,
  async run({ db, caller }) {
    db.send(sql`select place_events(${caller.workspaceId})`);
  },
});
