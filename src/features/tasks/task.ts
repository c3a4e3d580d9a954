import { type RawBuilder, sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { writeOutboxFrom } from '../../core/outbox.ts';
import { refOf } from '../../core/refs.ts';
import { seesTask } from '../../core/visibility.ts';
import { highestNumber } from './criteria.ts';
import { type Columns, type ComputedColumn, columns, selected, type TaskRow } from './fields.ts';

/** A task that this transaction has locked, with the database's time as it was once the lock was had. */
export type Task = Pick<TaskRow, Columns<'loaded', 'always'>> & { now: Date };

export type TaskChanges = Partial<Omit<TaskRow, 'id' | 'workspace_id' | 'number' | ComputedColumn>>;

const STATE_COLUMNS = selected(columns('loaded', 'always'));

/** Selects and locks the tasks `t` that `rest` (a WHERE clause, perhaps with an order and a limit) picks. */
export const lockedTasks = (
  rest: RawBuilder<unknown>,
  skipLocked = false,
  also: RawBuilder<unknown> = sql``,
) =>
  sql`select ${STATE_COLUMNS} ${also} from tasks t where ${rest} for no key update of t ${sql.raw(skipLocked ? 'skip locked' : '')}`;

/** Runs a locking query. The clock is read outside it: a lease may lapse while the lock is awaited. */
export function withClock({ db }: Context, locking: RawBuilder<unknown>): Promise<Task[]> {
  return db.rows(
    sql<Task>`with locked as materialized (${locking}) select *, clock_timestamp() as now from locked`,
  );
}

export const lockTasks = (ctx: Context, where: RawBuilder<unknown>) => withClock(ctx, lockedTasks(where));

export const taskRef = ({ number }: { number: number }) => refOf('task', number);

export function noSuchTask(number: number): Refusal {
  return new Refusal(
    'not_found',
    `There is no task ${taskRef({ number })}. Look for it with search or list_tasks.`,
  );
}

/** Locks the task with that number, if the caller may see it. */
export async function lockTask(ctx: Context, number: number, { trash = false } = {}): Promise<Task> {
  const [task] = await lockTasks(ctx, sql`t.number = ${number} and ${seesTask(ctx.caller, 't')}`);
  if (!task) throw noSuchTask(number);
  if (task.deleted_at && !trash) {
    throw new Refusal(
      'not_found',
      `${taskRef(task)} is in the trash. A person can bring it back with restore_task.`,
    );
  }
  return task;
}

export async function lockTaskById(ctx: Context, id: number): Promise<Task> {
  const [task] = await lockTasks(ctx, sql`t.id = ${id}`);
  if (!task) throw new Refusal('not_found', 'That task has just been removed for good.');
  return task;
}

export const isClosed = ({ status }: Pick<Task, 'status'>) => status === 'done' || status === 'cancelled';

export const isWorkable = ({ status }: Pick<Task, 'status'>) =>
  status === 'not_started' || status === 'in_progress';

/** A subtask with no assignee of its own. It is never queued, and whoever holds its parent ticks it. */
export const isStep = (task: Pick<Task, 'parent_id' | 'for_agents' | 'assignee_id'>) =>
  task.parent_id !== null && !task.for_agents && task.assignee_id === null;

/** The person whose day it is on. The column `planner` holds the same. */
export const plannerOf = (task: Pick<Task, 'for_agents' | 'assignee_id' | 'owner_id'>) =>
  task.for_agents ? task.owner_id : (task.assignee_id ?? task.owner_id);

export const IS_STEP = (alias: string) =>
  sql.raw(`(not ${alias}.for_agents and ${alias}.assignee_id is null)`);

/** What agents wait on in `next_task`: a lane, and for shared agents the workspace's projects. */
export const laneTopic = (lane: number) => `lane:${lane}`;
export const sharedTopic = (workspaceId: number) => `shared:${workspaceId}`;

export function wakeAgents(ctx: Context, task: Pick<Task, 'assignee_id' | 'owner_id' | 'project_id'>): void {
  ctx.wake(laneTopic(task.assignee_id ?? task.owner_id));
  if (task.assignee_id === null && task.project_id) ctx.wake(sharedTopic(ctx.caller.workspaceId));
}

/** Has the message of any open review of these tasks rewritten, since their criteria or steps may have changed. */
export function redeliverReviews({ db, caller }: Context, taskIds: (number | null | undefined)[]): void {
  const ids = [...new Set(taskIds.filter((id) => typeof id === 'number'))];
  if (ids.length === 0) return;
  writeOutboxFrom(
    db,
    caller.workspaceId,
    sql`select 'deliver-decision', id from decisions
      where task_id = any(${ids}) and status = 'open' and blocking and kind = 'completion'`,
  );
}

/** Writes changes to a locked task, and to `task` itself. A status changes only through `move`. */
export function saveTask(ctx: Context, task: Task, changes: TaskChanges): void {
  // Postgres recomputes and re-indexes by the columns that are named, so unchanged ones are not.
  const changed = Object.entries(changes).filter(([name, value]) => value !== task[name as keyof Task]);
  const assignments = [...changed, ['updated_at', task.now]].map(
    // pg would send a list as an array, and this column is JSON.
    ([name, value]) => sql`${sql.raw(`"${name}"`)} = ${name === 'criteria' ? JSON.stringify(value) : value}`,
  );
  const highest = changes.criteria ? highestNumber(task.criteria) : 0;
  if (highest > highestNumber(changes.criteria ?? []))
    assignments.push(sql`highest_removed_criterion = greatest(highest_removed_criterion, ${highest})`);
  ctx.db.send(sql`update tasks set ${sql.join(assignments)} where id = ${task.id}`);
  const inReview = task.status === 'in_review' && changes.criteria;
  redeliverReviews(ctx, [inReview ? task.id : null, isStep(task) ? task.parent_id : null, changes.parent_id]);
  Object.assign(task, changes);
  if (task.for_agents && isWorkable(task) && !task.claim_id && !task.waiting) wakeAgents(ctx, task);
}
