import { sql } from 'kysely';
import { Obstacle, type Reversals } from '../../../core/reversals.ts';
import { isFull, lockRituals, named, setArchived } from './ritual.ts';
import { setTick } from './ticks.ts';

const untick = (what: string, done: boolean): Reversals[string] => ({
  what,
  subject: ({ id, date }) => `ritual/${id}/${date}`,
  async reverse(ctx, { id, date }) {
    if (!named(await lockRituals(ctx), String(id))) throw new Obstacle('The ritual is gone.');
    await setTick(ctx, String(id), String(date), done);
  },
});

export const ritualReversals: Reversals = {
  'ritual.ticked': untick('Ticked a ritual', false),
  'ritual.unticked': untick('Unticked a ritual', true),
  'ritual.added': {
    what: 'Added a ritual',
    subject: ({ id }) => `ritual/${id}`,
    async reverse(ctx, { id, archived_on }) {
      await lockRituals(ctx);
      if (archived_on) setArchived(ctx, String(id), String(archived_on));
      else ctx.db.send(sql`delete from rituals where id = ${id}`);
    },
  },
  'ritual.archived': {
    what: 'Archived a ritual',
    subject: ({ id }) => `ritual/${id}`,
    async reverse(ctx, { id }) {
      if (isFull(await lockRituals(ctx))) throw new Obstacle('There is no room among the active rituals.');
      setArchived(ctx, String(id), null);
    },
  },
};
