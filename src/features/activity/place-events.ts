import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import type { Sweep } from '../../core/sweep.ts';

/** Readers place new events themselves. This keeps the first reader after a busy night from doing it all. */
export const placeEvents: Sweep = {
  due: sql`select workspace_id from events where position is null`,
  operation: operation({
    name: 'place_events',
    description: 'Give committed events their places in the feed.',
    returns: '{}',
    callers: 'system',
    effect: 'sets',
    input: {},
    async run({ db, caller }) {
      db.send(sql`select place_events(${caller.workspaceId})`);
      return {};
    },
  }),
};
