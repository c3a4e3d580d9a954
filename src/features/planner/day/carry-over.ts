import { compact } from '../../../core/compact.ts';
import { addDays, DayClock, dateArgument, zoneArgument } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { lock } from '../../../core/locks.ts';
import { operation } from '../../../core/operation.ts';
import { lockUnfinished, moveAll } from './clear-day.ts';
import { dayList } from './list.ts';

export const carryOver = operation({
  name: 'carry_over',
  description:
    "Move a day's unfinished tasks, in order and without their times: yesterday's to today by default.",
  returns: '{from, to, moved, left?: [{ref, why}], date, timezone, tasks, progress}, with the list of `to`',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'replaces',
  input: { from: dateArgument(), to: dateArgument(), timezone: zoneArgument() },
  async run(ctx, input) {
    const clock = new DayClock(ctx.caller, input.timezone);
    const to = clock.date('to', input.to);
    const from = input.from ? clock.date('from', input.from) : addDays(to, -1);
    if (from === to) throw new Refusal('validation', `from and to are both ${to}. Name another day in to.`);
    lock(ctx, 'day', ctx.caller.personId);
    const { moved, left } = await moveAll(ctx, await lockUnfinished(ctx, from), to);
    return { from, to, moved, ...compact({ left }), ...(await dayList(ctx, clock, to)) };
  },
});
