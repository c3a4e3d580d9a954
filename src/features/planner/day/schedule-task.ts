import { z } from 'zod';
import { Refusal } from '../../../core/errors.ts';
import { list } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { checkWrite, readSummary, withFields } from '../../tasks/index.ts';
import { plannerFor } from '../schedule/agents-day.ts';
import { moveTask, placeOf } from '../schedule/move.ts';
import { type NOWHERE, placeArguments, readPlace } from '../schedule/place.ts';
import { checkNotSeries, lockTarget, targetArgument } from '../schedule/target.ts';

/** What goes with each field that is cleared. */
const CLEARED = {
  date: { day: null, start_minute: null, all_day: false, repeat: null },
  start: { start_minute: null },
  duration_minutes: { duration_minutes: null },
  bucket: { bucket: null },
  repeat: { repeat: null },
} satisfies Record<string, Partial<typeof NOWHERE>>;

export const scheduleTask = operation({
  name: 'schedule_task',
  description:
    'Place, move or resize a task: on a date, in a time block, or on a bucket list. Clearing date or bucket sends it to the inbox.',
  returns: '{task, timezone}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'replaces',
  input: {
    task: targetArgument(),
    ...placeArguments,
    clear_fields: list(z.enum(['date', 'start', 'duration_minutes', 'bucket', 'repeat'])).optional(),
  },
  peopleOnly: ['repeat'],
  async run(ctx, { task: target, clear_fields = [], ...input }) {
    const task = await withFields(ctx, await lockTarget(ctx, target));

    if (clear_fields.length === 0 && Object.keys(input).every((name) => name === 'timezone'))
      throw new Refusal(
        'validation',
        'Say where: give date, start, duration_minutes, all_day, position or bucket.',
      );
    checkNotSeries(ctx, task);
    await checkWrite(ctx, task);
    const planner = await plannerFor(ctx, task);
    const old = Object.assign(placeOf(task), ...clear_fields.map((name) => CLEARED[name]));
    await moveTask(ctx, planner, task, await readPlace(ctx, planner, old, input), input);
    return { task: await readSummary(ctx, task.id), timezone: input.timezone ?? planner.timezone };
  },
});
