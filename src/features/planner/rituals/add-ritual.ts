import { sql } from 'kysely';
import { DayClock } from '../../../core/day-clock.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { atLimit, titleTaken } from '../../../core/refusals.ts';
import { isFull, lockRituals, MOST_ACTIVE, named, setArchived, showRitual } from './ritual.ts';

export const addRitual = operation({
  name: 'add_ritual',
  description: 'Add a daily ritual. The label of an archived one brings it back.',
  returns: '{ritual: {id, label, done, streak}, date, timezone}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'adds',
  input: { label: line() },
  async run(ctx, { label }) {
    const { db, caller } = ctx;
    const clock = new DayClock(caller);
    const rituals = await lockRituals(ctx);
    const old = named(rituals, label);
    if (old && !old.archived_on) throw titleTaken('ritual', old.label);
    if (isFull(rituals)) throw atLimit(`${MOST_ACTIVE} rituals are active`, 'Archive one first');
    if (old) setArchived(ctx, old.id, null);
    const { id } =
      old ??
      (await db.row(sql<{ id: string }>`
        insert into rituals (workspace_id, person_id, created_by, label, begun_on)
        values (${caller.workspaceId}, ${caller.personId}, ${caller.actorId}, ${label}, ${clock.today}) returning id`));
    ctx.record({ type: 'ritual.added', before: { id, archived_on: old?.archived_on } });
    return showRitual(ctx, clock, id);
  },
});
