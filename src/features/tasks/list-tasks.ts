import { sql } from 'kysely';
import { z } from 'zod';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { DayClock, dateArgument } from '../../core/day-clock.ts';
import { line, list } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { countOf, page, pageArguments } from '../../core/paging.ts';
import { ref } from '../../core/refs.ts';
import { seesTask } from '../../core/visibility.ts';
import { readAssignee } from './arguments.ts';
import { readBucket } from './bucket.ts';
import { allOf, type Condition, hasLabels, hasStatus, IS_OVERDUE, inProject, LISTED } from './filters.ts';
import { IS_READY, readyFor } from './lanes.ts';
import { OPEN, STATUSES } from './lifecycle.ts';
import { tasksWith } from './readiness.ts';
import { taskHasWords } from './search/entries.ts';
import { queuePage, type SummaryRow, summaryColumns, summaryView } from './summary.ts';
import { IS_STEP } from './task.ts';

async function assignedTo(ctx: Context, name: string): Promise<Condition> {
  const { assignee_id, for_agents } = await readAssignee(ctx, name);
  if (assignee_id !== null) return sql`t.assignee_id = ${assignee_id}`;
  return for_agents ? sql`t.for_agents` : sql`not t.for_agents and t.assignee_id is null`;
}

/** Spelled out either way, since only then can the planner choose an index that holds one side. */
const whether = (wanted: boolean | undefined, condition: Condition) =>
  wanted !== undefined && (wanted ? condition : sql`not ${condition}`);

type Where = {
  date?: string;
  from?: string;
  to?: string;
  inbox?: boolean;
  bucket?: string;
  repeating?: boolean;
};

const onDays = ({ date, from, to }: Where) => Boolean(date ?? from ?? to);

/** Days, the inbox and the bucket lists are each person's own. */
function placeFilters(caller: Caller, input: Where): (Condition | false | undefined)[] {
  const own = sql`t.planner = ${caller.personId}`;
  const nowhere = sql`(t.day is null and t.bucket is null and (t.parent_id is null or not ${IS_STEP('t')}))`;
  const { from = '-infinity', to = 'infinity' } = onDays(input) ? new DayClock(caller).range(input) : {};
  const bucket = input.bucket === undefined ? undefined : (readBucket(caller, input.bucket) ?? null);
  return [
    onDays(input) && sql`${own} and t.day between ${from} and ${to} and t.repeat is null`,
    input.inbox !== undefined && (input.inbox ? sql`${own} and ${nowhere}` : sql`not ${nowhere}`),
    bucket !== undefined && sql`${own} and t.bucket = coalesce(${bucket}, t.bucket) and t.bucket is not null`,
    input.repeating !== undefined &&
      (input.repeating ? sql`${own} and t.repeat is not null` : sql`t.repeat is null`),
  ];
}

export const listTasks = operation({
  name: 'list_tasks',
  description: 'List tasks, newest first; with ready, in queue order.',
  returns: 'a list of tasks',
  callers: 'anyone',
  toolset: 'every',
  effect: 'reads',
  input: {
    status: list(z.enum(STATUSES)).optional(),
    query: line().optional(),
    project: line().optional(),
    label: list(line()).optional(),
    assignee: line().optional(),
    parent: ref('task').optional(),
    steps: z.boolean().optional(),
    ready: z.boolean().optional(),
    overdue: z.boolean().optional(),
    idle_days: z.int().min(1).max(36_500).optional(),
    date: dateArgument(),
    from: dateArgument(),
    to: dateArgument(),
    inbox: z.boolean().optional().describe('Open, with no date'),
    bucket: line().optional().describe('A heading, or true for both'),
    repeating: z.boolean().optional(),
    for_agents: z.boolean().optional(),
    archived: z.boolean().optional(),
    trash: z.boolean().optional(),
    ...pageArguments,
  },
  peopleOnly: ['for_agents', 'repeating'],
  async run(ctx, given) {
    const { db, caller } = ctx;
    const input = given.inbox ? { status: OPEN, ...given } : given;
    const archivedOrListed = input.archived
      ? sql`t.archived_at is not null and t.deleted_at is null`
      : LISTED;
    const where = allOf([
      // A ready task is never archived, deleted or proposed. Leaving those conditions out lets the count read one index alone.
      input.trash ? sql`t.deleted_at is not null` : (input.archived || !input.ready) && archivedOrListed,
      (input.status || !(input.trash || input.ready)) && hasStatus(input.status),
      input.project !== undefined && (await inProject(ctx, input.project)),
      input.query !== undefined && taskHasWords(caller, input.query),
      input.label && hasLabels(input.label),
      input.assignee !== undefined && (await assignedTo(ctx, input.assignee)),
      input.parent !== undefined &&
        sql`t.parent_id = (select id from tasks where workspace_id = ${caller.workspaceId} and number = ${input.parent})`,
      whether(input.steps, sql`(t.parent_id is not null and ${IS_STEP('t')})`),
      input.ready === false && sql`not ${readyFor(caller)}`,
      input.idle_days !== undefined && sql`t.updated_at < now() - make_interval(days => ${input.idle_days})`,
      whether(input.for_agents, sql`t.for_agents`),
      ...placeFilters(caller, input),
      input.overdue && IS_OVERDUE,
      input.overdue === false && sql`not coalesce(${IS_OVERDUE}, false)`,
    ]);
    if (input.ready) return queuePage(ctx, ['tasks', input], sql`${IS_READY} and ${where}`);

    const tasks = sql`tasks t where ${seesTask(caller, 't')} and ${where}`;
    const newest = (before: number, limit: number, also = sql`true`) =>
      sql`select t.id, t.number from ${tasks} and ${also} and t.number < ${before}::bigint order by t.number desc limit ${limit}`;
    // Each status is one range of an index, so a rare status is found at once among many of another.
    const byStatus = !input.query && !onDays(input) && !input.bucket && !input.trash && !input.archived;
    const statuses = [...new Set(input.status ?? STATUSES.filter((status) => status !== 'proposed'))];
    const chosen = (before: number, limit: number) =>
      byStatus
        ? sql`select head.* from unnest(${statuses}::text[]) wanted (status), lateral (${newest(before, limit, sql`t.status = wanted.status`)}) head
          order by head.number desc limit ${limit}`
        : newest(before, limit);
    return page(ctx, {
      of: ['tasks', input],
      count: countOf(tasks),
      rows: ([before = 2 ** 31], limit) =>
        db.rows(sql<SummaryRow>`
          select ${summaryColumns(caller)} from (${chosen(before, limit)}) chosen, ${tasksWith('id', 'chosen.id', 't')}
          order by chosen.number desc`),
      position: ({ number }) => [number],
      item: (task) => summaryView(caller, task),
    });
  },
});
