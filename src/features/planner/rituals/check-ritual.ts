import { z } from 'zod';
import { DayClock, dateArgument, zoneArgument } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { quote } from '../../../core/text.ts';
import { lockRitual, showRitual } from './ritual.ts';
import { setTick } from './ticks.ts';

export const checkRitual = operation({
  name: 'check_ritual',
  description: 'Tick or untick a ritual, by id or label, for today or an earlier date.',
  returns:
    '{ritual: {id, label, done, streak}, date, timezone}. `done` is for that date, and `streak` as of today',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'sets',
  input: { ritual: line(), done: z.boolean(), date: dateArgument(), timezone: zoneArgument() },
  async run(ctx, { done, ...input }) {
    const clock = new DayClock(ctx.caller, input.timezone);
    const date = clock.date('date', input.date);
    const { id, label, archived_on } = await lockRitual(ctx, input.ritual);
    if (date > clock.today)
      throw new Refusal('validation', `${date} is still to come: today is ${clock.today}.`);
    if (archived_on && date >= archived_on)
      throw new Refusal(
        'precondition_failed',
        `${quote(label)} is archived. add_ritual with its label brings it back.`,
      );
    if (await setTick(ctx, id, date, done))
      ctx.record({ type: done ? 'ritual.ticked' : 'ritual.unticked', before: { id, date } });
    const shown = await showRitual(ctx, clock, id);
    return { ...shown, ritual: { ...shown.ritual, done }, date };
  },
});
