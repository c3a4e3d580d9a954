// Puts a task where it is to sit, and keeps its day in order.
import { sql } from 'kysely';
import type { Caller } from '../../../core/caller.ts';
import type { Context } from '../../../core/context.ts';
import { DayClock } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { isClosed, ON_SHOW, type plannerOf, saveEdit, taskRef, type WholeTask } from '../../tasks/index.ts';
import { notBefore, plannerFor } from './agents-day.ts';
import { NOWHERE, type Place, type PlaceInput, placeArguments, readPlace } from './place.ts';
import { applyDate, INSTANCE_ORDER } from './series.ts';

export const placeOf = (task: Place) =>
  Object.fromEntries(Object.keys(NOWHERE).map((column) => [column, task[column as keyof Place]])) as Place;

/** Makes room at a position of a day's list, or at its end, and gives the `day_order` for it. */
export async function orderAt(
  { db }: Context,
  planner: Caller,
  day: string,
  position?: number,
  id = 0,
): Promise<number> {
  const others = sql`t.planner = ${planner.personId} and t.day = ${day} and t.id <> ${id} and t.day_order < ${sql.lit(INSTANCE_ORDER)}`;
  if (position === undefined)
    return (
      (
        await db.row(
          sql<{ last: number }>`select coalesce(max(day_order), 0) as last from tasks t where ${others}`,
        )
      ).last + 1
    );
  const { count } = await db.row(sql<{ count: number }>`
    with listed as (
      select id, row_number() over (order by day_order, id) as place from tasks t where ${others} and ${ON_SHOW}),
    moved as (
      update tasks t set day_order = place + (place >= ${position})::integer from listed
      where t.id = listed.id and t.day_order <> place + (place >= ${position})::integer)
    select count(*) from listed`);
  return Math.min(position, count + 1);
}

/** The columns that say where a new task sits, if its arguments say anything of that. */
export async function firstPlace(
  ctx: Context,
  task: Parameters<typeof plannerOf>[0] & { parent_id?: number; status?: string },
  input: PlaceInput,
) {
  if (Object.keys(placeArguments).every((name) => !(name in input))) return undefined;
  if (input.repeat && (task.parent_id || task.status))
    throw new Refusal('validation', 'A subtask or a proposal cannot repeat. Leave repeat out.');
  const planner = await plannerFor(ctx, task);
  const place = await readPlace(ctx, planner, NOWHERE, input);
  const day_order = place.day === null ? null : await orderAt(ctx, planner, place.day, input.position);
  return { ...place, day_order, not_before: notBefore(planner, place.day, new Date()) };
}

/** Whether a move would take a person's task for agents out of the queue, or put it in. No agent may do either. */
export function crossesQueue(planner: Caller, task: WholeTask, place: Place): boolean {
  const deferred = ({ day, bucket }: Place) => bucket !== null || notBefore(planner, day, task.now) !== null;
  const moves = place.day !== task.day || place.bucket !== task.bucket;
  return task.guarded && moves && (deferred(task) || deferred(place));
}

/** `carried` says that the task's day is over, even if it is today. */
export async function moveTask(
  ctx: Context,
  planner: Caller,
  task: WholeTask,
  place: Place,
  { position, carried = false }: { position?: number; carried?: boolean } = {},
): Promise<void> {
  const { db, caller } = ctx;
  if (task.status === 'proposed')
    throw new Refusal(
      'precondition_failed',
      `${taskRef(task)} is only a proposal. Place it once a person has accepted it.`,
    );
  if (caller.kind === 'agent' && crossesQueue(planner, task, place)) {
    throw new Refusal(
      'forbidden',
      `A person gave ${taskRef(task)} to agents, so only a person changes when it is worked. If it must change, say so with ask_decision.`,
    );
  }
  if (place.repeat && !task.repeat && (task.series_id || task.parent_id || task.status !== 'not_started')) {
    throw new Refusal(
      'precondition_failed',
      `Only a task that is not started, and is no subtask or instance, can begin to repeat. Add a new one in place of ${taskRef(task)}.`,
    );
  }

  const newDay = place.day !== task.day;
  const changed = (Object.keys(NOWHERE) as (keyof Place)[]).filter(
    (column) => place[column] !== task[column],
  );
  if (changed.length === 0 && position === undefined) return;
  const over = task.day !== null && (carried || task.day < new DayClock(planner, undefined, task.now).today);
  if (
    newDay &&
    over &&
    !isClosed(task) &&
    !task.repeat &&
    (place.day === null || place.day > (task.day as string))
  ) {
    db.send(sql`
      insert into left_days values (${caller.workspaceId}, ${planner.personId}, ${task.day}, ${task.id}) on conflict do nothing`);
  }
  const day_order =
    place.day && (newDay || position)
      ? await orderAt(ctx, planner, place.day, position, task.id)
      : place.day && task.day_order;
  const not_before = notBefore(planner, place.day, task.now);
  // All of the place is logged, so that an undo puts back one that holds together.
  saveEdit(ctx, task, { ...place, day_order: day_order || null, not_before }, [
    changed.includes('repeat') ? 'repeat' : 'schedule',
  ]);
  await applyDate(ctx, task);
}
