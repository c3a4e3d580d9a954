// A series is never worked itself. An instance is a line in a day until somebody needs it, and then a task of its own.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { addDays, DayClock } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { asSystem } from '../../people/index.ts';
import {
  columns,
  IS_STEP,
  insertTasks,
  isClosed,
  lockTaskById,
  type NewTask,
  reserveTasks,
  selected,
  type Task,
  type TaskRow,
  taskRef,
  wakeAgents,
} from '../../tasks/index.ts';
import { agentsBegin, agentsDay, notBefore, plannerFor } from './agents-day.ts';
import { occurrences } from './recurrence.ts';

/** Instances come after a day's other tasks, in the order of their series, whether or not they are tasks yet. */
export const INSTANCE_ORDER = 1_000_000;

const COPIED = columns('copied', true);

type Series = Pick<Task, 'repeat' | 'day' | 'closed_at'>;

/** The dates of a series from `from` to `to`. Closing it ends it. */
export function datesOf(
  clock: DayClock,
  { repeat, day, closed_at }: Series,
  from: string,
  to: string,
): string[] {
  const dates = repeat && day ? occurrences(repeat, day, from, to) : [];
  return closed_at ? dates.filter((date) => date < clock.dayOf(closed_at)) : dates;
}

async function findInstance({ db }: Context, series: Task, date: string): Promise<number | undefined> {
  const [found] = await db.rows(
    sql<{ id: number }>`select id from tasks where series_id = ${series.id} and occurs_on = ${date}`,
  );
  return found?.id;
}

/** The server makes it, so that undoing what an agent did to an instance leaves the instance. The series is locked. */
async function makeInstance(ctx: Context, series: Task, date: string): Promise<number> {
  const [own, ...steps] = await ctx.db.rows(sql<Pick<TaskRow, (typeof COPIED)[number]>>`
    select ${selected(COPIED)} from tasks t
    where id = any(array(select id from tasks where parent_id = ${series.id}) || ${series.id}::bigint)
      and (id = ${series.id} or ${IS_STEP('t')} and deleted_at is null and archived_at is null)
    order by id <> ${series.id}, plan_order, id`);
  const [place, ...places] = await reserveTasks(ctx, 1 + steps.length);
  if (!own || !place) throw new Error('A locked series is missing.');
  const afresh = ({ criteria }: typeof own) => criteria.map(({ text }) => ({ text, met: false }));
  const instance: NewTask = {
    ...own,
    ...place,
    criteria: afresh(own),
    series_id: series.id,
    occurs_on: date,
    day: date,
    day_order: INSTANCE_ORDER + series.number,
    not_before: notBefore(await plannerFor(ctx, series), date, series.now),
    has_subtasks: steps.length > 0,
  };
  const below = steps.map(
    (step, index) =>
      ({
        ...step,
        ...places[index],
        criteria: afresh(step),
        parent_id: place.id,
        start_minute: null,
        all_day: false,
      }) as NewTask,
  );
  insertTasks(await asSystem(ctx), [instance, ...below]);
  return place.id;
}

/** Locks the instance of a locked series for that date, making it a task first if need be. */
export async function lockInstance(ctx: Context, series: Task, date: string): Promise<Task> {
  const found = await findInstance(ctx, series, date);
  if (found === undefined && datesOf(new DayClock(ctx.caller), series, date, date).length === 0) {
    const why = series.repeat ? `does not fall on ${date}` : 'does not repeat';
    throw new Refusal('not_found', `${taskRef(series)} ${why}. Use a ref that get_day gives.`);
  }
  return lockTaskById(ctx, found ?? (await makeInstance(ctx, series, date)));
}

/** Queues the latest date that has come, unless an earlier instance is still open. */
async function queueInstance(ctx: Context, series: Task, from: string, to: string): Promise<void> {
  const date = occurrences(series.repeat as string, series.day as string, from, to).at(-1);
  if (!date || (await findInstance(ctx, series, date)) !== undefined) return;
  const open = await ctx.db.rows(sql`
    select from tasks where series_id = ${series.id} and closed_at is null and occurs_on < ${date}
      and for_agents and deleted_at is null and archived_at is null limit 1`);
  if (open.length === 0) await makeInstance(ctx, series, date);
}

/** Does what the date asks of a locked task: lets agents at it, or queues a series' instance. Says when to look again. */
export async function applyDate(ctx: Context, task: Task): Promise<void> {
  if (task.day === null) return;
  const planner = await plannerFor(ctx, task);
  let next = notBefore(planner, task.day, task.now);
  if (task.repeat && task.for_agents && !isClosed(task)) {
    const day = agentsDay(planner, task.now);
    if (!task.deleted_at && !task.archived_at && task.status !== 'proposed')
      await queueInstance(ctx, task, new DayClock(planner, undefined, task.now).today, day);
    next = agentsBegin(planner, addDays(day, 1));
  }
  if (next?.getTime() === task.not_before?.getTime()) return;
  // Not saved as an edit: nobody has touched the task.
  ctx.db.send(sql`update tasks set not_before = ${next} where id = ${task.id}`);
  task.not_before = next;
  if (next !== null || !task.for_agents || isClosed(task)) return;
  (await asSystem(ctx)).record({ type: 'task.day_begun', task_id: task.id });
  wakeAgents(ctx, task);
}
