import { sql } from 'kysely';
import { z } from 'zod';
import { DayClock, zoneArgument } from '../../../core/day-clock.ts';
import { operation } from '../../../core/operation.ts';
import { ACTIVE, ritualsOn } from './ritual.ts';

export const listRituals = operation({
  name: 'list_rituals',
  description: "List the person's daily rituals, each with today's tick and its streak.",
  returns: '{date, timezone, items: [{id, label, done, streak}], total}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'reads',
  input: { archived: z.boolean().optional(), timezone: zoneArgument() },
  async run(ctx, input) {
    const clock = new DayClock(ctx.caller, input.timezone);
    const items = await ritualsOn(ctx, clock, clock.today, input.archived ? sql`not ${ACTIVE}` : ACTIVE);
    return { date: clock.today, timezone: clock.timezone, items, total: items.length };
  },
});
