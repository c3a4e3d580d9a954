// A task in one line, as lists and writes return it.
import { type RawBuilder, sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import { compact, flag } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { wallTime } from '../../core/day-clock.ts';
import { localTime } from '../../core/local-time.ts';
import { countOf, page } from '../../core/paging.ts';
import { clip } from '../../core/text.ts';
import { bucketLists, isAgent, nameOf } from '../people/index.ts';
import { type Columns, columns, selected, type TaskRow } from './fields.ts';
import { IS_OVERDUE } from './filters.ts';
import { inLanes, inQueueOrder, readyFor } from './lanes.ts';
import { tasksWith } from './readiness.ts';
import { type Task, taskRef } from './task.ts';
import { type Unserved, unservedColumn, unservedWords } from './unserved.ts';

export type SummaryRow = Pick<TaskRow, Columns<'shown', 'summary'>> & {
  ready: boolean;
  overdue: boolean | null;
  handed_back: boolean;
  archived: boolean;
  deleted: boolean;
  project: string | null;
  parent: number | null;
  series: number | null;
  scheduled: boolean;
  assignee: string | null;
  owner: string;
  held_by: string | null;
  by_agent: boolean;
  unserved: Unserved | null;
};

/** The steps of a plan are made by whoever approves it, but their words are the agent's. */
export const writtenByAgent = (alias: string) =>
  sql<boolean>`(${sql.raw(alias)}.from_plan or ${isAgent(`${alias}.created_by`)})`;

const SUMMARY = sql`${selected(columns('shown', 'summary'))},
  ${IS_OVERDUE} as overdue, t.handed_back_id is not null as handed_back, t.archived_at is not null as archived, t.deleted_at is not null as deleted,
  (select title from projects where id = t.project_id) as project,
  (select number from tasks where id = t.parent_id) as parent,
  case when t.series_id is not null then (select number from tasks where id = t.series_id) end as series,
  t.for_agents and t.closed_at is null and t.repeat is null and t.not_before is not null as scheduled,
  ${nameOf('t.assignee_id')} as assignee, ${nameOf('t.owner_id')} as owner, ${writtenByAgent('t')} as by_agent,
  case when t.lease_expires_at > clock_timestamp() then ${nameOf('t.holder_id')} end as held_by`;

/** The columns of a `SummaryRow`, for task `t`. Only a person can mend an unserved task, so only a person is told. */
export const summaryColumns = (caller: Caller) => sql`${SUMMARY}, ${readyFor(caller)} as ready,
  ${caller.kind === 'person' ? unservedColumn(caller) : sql`null`} as unserved`;

/** How long a block is unless it says. */
export const DEFAULT_MINUTES = 30;

export function summaryView({ timezone, settings }: Caller, task: SummaryRow) {
  const start = task.day && task.start_minute !== null ? wallTime(task.day, task.start_minute) : null;
  return compact({
    ref: taskRef(task),
    title: task.title,
    status: task.status,
    ready: task.ready,
    unserved: task.unserved && unservedWords(task.unserved, task),
    priority: task.priority,
    due: task.due_date ?? (task.due_at && localTime(task.due_at, timezone)),
    overdue: flag(task.overdue),
    date: task.day,
    start,
    duration_minutes: task.duration_minutes ?? (start ? DEFAULT_MINUTES : null),
    all_day: flag(task.all_day),
    bucket: task.bucket === null ? null : bucketLists(settings)[task.bucket - 1],
    repeat: task.repeat,
    series: task.series === null ? null : taskRef({ number: task.series }),
    // Its day has yet to begin for agents.
    scheduled: flag(task.scheduled),
    labels: task.labels,
    project: task.project,
    parent: task.parent === null ? null : taskRef({ number: task.parent }),
    assignee: task.assignee ?? (task.for_agents ? 'agent' : null),
    // Said only where a name leaves it open.
    for_agents: flag(task.for_agents && task.assignee !== null),
    owner: task.owner,
    held_by: task.held_by,
    agent_ok: flag(task.agent_ok),
    needs_plan: flag(task.needs_plan),
    handed_back: flag(task.handed_back),
    waiting: flag(task.waiting),
    blocked_reason: task.blocked_reason && clip(task.blocked_reason, 500),
    archived: flag(task.archived),
    deleted: flag(task.deleted),
    by_agent: flag(task.by_agent),
    version: task.version,
  });
}

export type TaskSummary = ReturnType<typeof summaryView>;

/** The summary of a task that the caller has just found or written. */
export async function readSummary({ db, caller }: Context, id: number): Promise<TaskSummary> {
  return summaryView(
    caller,
    await db.row(sql<SummaryRow>`select ${summaryColumns(caller)} from tasks t where t.id = ${id}`),
  );
}

/** All that a work call says of its task. */
export const statusView = (task: Task) => ({ ref: taskRef(task), status: task.status });

/** The caller's tasks that meet `where`, in queue order, after a position. */
export function queueRows(
  { db, caller }: Context,
  where: RawBuilder<unknown>,
  limit: number,
  [rank = -1, id = 0]: number[] = [],
) {
  const after = sql`${where} and (t.queue_rank, t.id) > (${rank}::bigint, ${id}::bigint)`;
  const ids = inQueueOrder(
    caller,
    { where: after, limit: sql`${limit}` },
    (rest) => sql`select t.id, t.queue_rank from tasks t where ${rest}`,
  );
  return db.rows(sql<SummaryRow>`
    select ${summaryColumns(caller)} from (${ids}) chosen, ${tasksWith('id', 'chosen.id', 't')}
    order by chosen.queue_rank, chosen.id`);
}

export function queuePage(ctx: Context, of: [string, object], where: RawBuilder<unknown>) {
  return page(ctx, {
    of,
    count: countOf(inLanes(ctx.caller, where)),
    rows: (after, limit) => queueRows(ctx, where, limit, after),
    position: (task) => [task.queue_rank, task.id],
    item: (task) => summaryView(ctx.caller, task),
  });
}
