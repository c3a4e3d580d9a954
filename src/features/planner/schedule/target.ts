// What a day tool can be pointed at: a task, one date of a series, or by mistake a block that is only shown.
import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { readAs } from '../../../core/fields.ts';
import { ref } from '../../../core/refs.ts';
import { lockTask, type Task, taskRef } from '../../tasks/index.ts';
import { lockInstance } from './series.ts';

export type Target = { number: number; date?: string } | { block: string };

export const instanceRef = (series: { number: number }, date: string) => `${taskRef(series)}@${date}`;

export function readTarget(text: string): Target | undefined {
  if (/^(routine|event):\S+$/i.test(text) || z.guid().safeParse(text).success)
    return { block: text.toLowerCase() };
  const [name, date, ...rest] = text.split('@');
  const number = ref('task').safeParse(name).data;
  const whole = rest.length === 0 && (date === undefined || z.iso.date().safeParse(date).success);
  return number !== undefined && whole ? { number, date } : undefined;
}

export const targetArgument = () =>
  readAs("a task's ref, such as T-42, or T-42@2027-03-05 for one date of a series", readTarget);

async function refuseBlock({ db, caller }: Context, id: string): Promise<never> {
  const routines = await db.rows(
    sql`select from routines where person_id = ${caller.personId} and id::text = ${id}`,
  );
  if (id.startsWith('event:'))
    throw new Refusal('read_only', 'That is a calendar event. It is changed in its own calendar.');
  if (id.startsWith('routine:') || routines.length > 0)
    throw new Refusal(
      'read_only',
      'That is a routine. A person changes it in Settings, or with update_routine.',
    );
  throw new Refusal('validation', "That is no task's ref. Give one such as T-42.");
}

export async function lockTarget(ctx: Context, target: Target, { trash = false } = {}): Promise<Task> {
  if ('block' in target) return refuseBlock(ctx, target.block);
  const task = await lockTask(ctx, target.number, { trash });
  if (target.date === undefined) return task;
  // The instance may since have gone to someone else, or into the trash.
  return lockTask(ctx, (await lockInstance(ctx, task, target.date)).number, { trash });
}

/** Refuses an agent's change to a series. */
export function checkNotSeries({ caller }: Context, task: Task): void {
  if (task.repeat === null || caller.kind !== 'agent') return;
  throw new Refusal(
    'forbidden',
    `${taskRef(task)} repeats, and only a person changes the series. For one date, use the ref that get_day gives.`,
  );
}
