// Whose work a task is, and whether it is ready: one definition for claiming, listing and counting.
import { type RawBuilder, sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import { seesTask } from '../../core/visibility.ts';
import type { Task } from './task.ts';

/** The lanes that the caller draws from, as an array. A person watches over them all. */
function lanesOf({ kind, shared, actorId, personId, workspaceId }: Caller): RawBuilder<unknown> {
  if (kind === 'agent' && !shared) return sql`array[${actorId}, ${personId}]::integer[]`;
  const only = kind === 'agent' ? sql`and (kind = 'person' or id = ${actorId})` : sql``;
  return sql`array(select id from actors where workspace_id = ${workspaceId} ${only})`;
}

/** The same test as `lanesOf`, for an agent and a task that it can see. */
export function isAssignedTo({ actorId, personId, shared }: Caller, task: Task): boolean {
  if (!task.for_agents) return false;
  return task.assignee_id === null ? shared || task.owner_id === personId : task.assignee_id === actorId;
}

/** Task `t` could be claimed now by an agent of its lane. */
export const IS_READY = sql.raw<boolean>(
  '(t.claimable and (t.lease_expires_at is null or t.lease_expires_at <= clock_timestamp()))',
);

export const readyFor = (caller: Caller) =>
  caller.kind === 'agent' ? sql<boolean>`(${IS_READY} and t.lane = any(${lanesOf(caller)}))` : IS_READY;

/** A FROM clause for counting: the caller's tasks `t` that meet `where`. */
export const inLanes = (caller: Caller, where: RawBuilder<unknown>) =>
  sql`tasks t where t.lane = any(${lanesOf(caller)}) and ${seesTask(caller, 't')} and ${where}`;

/**
 * Runs `select` on each lane, and merges the results in queue order. Each lane is one range of an index
 * that is already in that order, so the cost does not grow with the queue.
 */
export function inQueueOrder(
  caller: Caller,
  { where, limit }: { where: RawBuilder<unknown>; limit: RawBuilder<unknown> },
  select: (rest: RawBuilder<unknown>) => RawBuilder<unknown>,
) {
  const head = sql`t.lane = lanes.id and ${seesTask(caller, 't')} and ${where} order by t.queue_rank, t.id limit ${limit}`;
  return sql`
    select head.* from unnest(${lanesOf(caller)}) lanes (id), lateral (${select(head)}) head
    order by head.queue_rank, head.id limit ${limit}`;
}

/** Handed-back tasks have the lowest `queue_rank`, so testing the rank makes this an index range scan. */
export const IS_HANDED_BACK = sql.raw(
  '(t.queue_rank < 4000000000000 and t.closed_at is null and t.deleted_at is null)',
);
