import { z } from 'zod';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { DayClock, dateArgument, zoneArgument } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { line, list } from '../../../core/fields.ts';
import { lock } from '../../../core/locks.ts';
import { operation } from '../../../core/operation.ts';
import { foldCase } from '../../../core/text.ts';
import {
  checkWrite,
  insertTasks,
  reserveTask,
  taskRef,
  type WholeTask,
  withFields,
} from '../../tasks/index.ts';
import { notBefore } from '../schedule/agents-day.ts';
import { moveTask, orderAt, placeOf } from '../schedule/move.ts';
import { lockTarget, readTarget } from '../schedule/target.ts';
import { lockUnfinished, moveAll, placeOn } from './clear-day.ts';
import { dayList } from './list.ts';
import { checkOwnDay } from './own-day.ts';

/** A position past the end of any list. */
const LAST = 100_000;

/** The task that an entry names. When a day is replaced, a title that is on it already is that task. */
async function taskNamed(ctx: Context, entry: string, present: WholeTask[]): Promise<WholeTask | undefined> {
  const target = readTarget(entry);
  if (!target) return present.find(({ title }) => foldCase(title) === foldCase(entry));
  const task = await lockTarget(ctx, target);
  checkOwnDay(ctx, task);
  await checkWrite(ctx, task);
  return withFields(ctx, task);
}

async function addTo(ctx: Context, date: string, title: string, day_order: number): Promise<string> {
  const { caller } = ctx;
  const place = await reserveTask(ctx);
  const not_before = notBefore(caller, date, new Date());
  insertTasks(ctx, [{ ...place, title, owner_id: caller.personId, day: date, day_order, not_before }]);
  return taskRef(place);
}

export const planDay = operation({
  name: 'plan_day',
  description:
    'Put tasks on a day, in order: refs of existing ones, or titles of new ones. replace first sends its other unfinished tasks to the inbox.',
  returns: '{date, timezone, tasks, progress, created?, to_inbox?, left?: [{ref, why}]}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'reworks',
  input: {
    tasks: list(line(), 50).optional(),
    date: dateArgument(),
    mode: z.enum(['append', 'replace']).optional(),
    timezone: zoneArgument(),
  },
  async run(ctx, { tasks: entries = [], mode, ...input }) {
    const { caller } = ctx;
    const replace = mode === 'replace';
    if (entries.length === 0 && !replace)
      throw new Refusal('validation', 'Give tasks: refs, or the titles of new ones.');
    const clock = new DayClock(caller, input.timezone);
    const date = clock.date('date', input.date);
    lock(ctx, 'day', caller.personId);
    const present = replace ? await lockUnfinished(ctx, date) : [];

    const created = [];
    const placed = new Set<number>();
    for (const entry of entries) {
      const task = await taskNamed(
        ctx,
        entry,
        present.filter(({ id }) => !placed.has(id)),
      );
      if (!task) created.push(await addTo(ctx, date, entry, await orderAt(ctx, caller, date)));
      if (!task || placed.has(task.id)) continue;
      placed.add(task.id);
      if (task.day !== date) await moveTask(ctx, caller, task, placeOn(date, task));
      else if (replace) await moveTask(ctx, caller, task, placeOf(task), { position: LAST });
    }
    const { moved, left } = await moveAll(
      ctx,
      present.filter(({ id }) => !placed.has(id)),
      null,
    );
    return { ...(await dayList(ctx, clock, date)), ...compact({ created, to_inbox: moved, left }) };
  },
});
