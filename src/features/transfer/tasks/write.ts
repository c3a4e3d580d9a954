// Writes imported tasks in bulk, whatever format they came in.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { batches, mapInTurns } from '../../../platform/pace.ts';
import {
  addDependencies,
  dueColumns,
  indexForSearch,
  insertTasks,
  isClosed,
  type NewTask,
  NOBODY,
  refreshOnly,
  refreshSubtrees,
  taskRef,
} from '../../tasks/index.ts';
import { analyze, BATCH_TEXT, indexInBulk, LONG, type Placement, takeIds, takeNumbersFor } from '../bulk.ts';
import type { IncomingComment, Warn } from '../incoming.ts';
import { type Anchors, findAnchors } from './anchors.ts';
import type { TaskBuffer } from './buffer.ts';
import type { Recognised } from './earlier.ts';
import type { Content, Entry } from './gather.ts';
import { link, type Placed } from './links.ts';
import { withinLimits } from './within-limits.ts';

const ROW_OVERHEAD = 500;
const BATCH_LINKS = 5000;

interface Import extends Recognised, Placement {
  /** The format's name. */
  from: string;
  buffer: TaskBuffer;
}

type Comment = IncomingComment & { task_id: number };
type Edge = [taskId: number, dependsOnId: number];

/** Makes the rows of one import. */
function rowMaker(ctx: Context, { from, assignment }: Import, nodes: Placed[], warn: Warn) {
  const awaited = new Set(nodes.flatMap(({ depends_on }) => depends_on));
  const open = new Set(nodes.filter(({ task }) => !isClosed(task)).map(({ id }) => id));
  const heldUp = new Set<number | null>();
  // The end of a day is slow to find, and many tasks share one.
  const days = new Map<string, ReturnType<typeof dueColumns>>();
  function dueOf(due: string | undefined) {
    if (due?.includes('T')) return { due_at: new Date(due) };
    if (due && !days.has(due)) days.set(due, dueColumns(ctx, due));
    return days.get(due ?? '');
  }
  const now = new Date().toISOString();
  return (node: Placed, content: Content) => {
    const { task, id, number, source, parent_id, project_id } = node;

    const { fields, comments } = withinLimits(task, content, from, warn);
    if (heldUp.has(parent_id) || node.depends_on.some((other) => open.has(other))) heldUp.add(id);
    const assigned = node.dormant ? NOBODY : assignment;
    const lastChange = new Date(content.updated_at ?? content.closed_at ?? content.created_at ?? now);
    const row: NewTask = {
      id,
      number,
      source,
      parent_id,
      project_id,
      owner_id: ctx.caller.personId,
      ...fields,
      ...assigned,
      ...dueOf(content.due),
      guarded: assigned.for_agents,
      has_subtasks: node.subtasks > 0,
      has_dependents: awaited.has(id),
      // A guess, which saves writing most rows again when readiness is worked out.
      waiting: heldUp.has(id),
      status: task.status,
      priority: content.priority,
      created_at: new Date(content.created_at ?? lastChange),
      updated_at: lastChange,
      closed_at: isClosed(task) ? new Date(content.closed_at ?? lastChange) : null,
      archived_at: task.archived ? lastChange : null,
    };
    return { row, comments: comments.map((comment): Comment => ({ ...comment, task_id: id })) };
  };
}

async function insertComments(ctx: Context, comments: Comment[]): Promise<void> {
  if (comments.length === 0) return;
  const { db, caller } = ctx;
  const ids = await takeIds(ctx, 'comments', comments.length);
  const rows = comments.map((comment, index) => ({ ...comment, subject_id: ids[index] as number }));
  db.send(sql`
    insert into comments (id, workspace_id, author_id, task_id, author_name, body, created_at) overriding system value
    select subject_id, ${caller.workspaceId}, ${caller.actorId}, task_id, author, body, coalesce(at, now())
    from json_to_recordset(${JSON.stringify(rows)})
      as c (subject_id bigint, task_id bigint, author text, body text, at timestamptz)`);
  indexForSearch(
    ctx,
    rows.map(({ subject_id, task_id, body }) => ({ kind: 'comment', subject_id, task_id, body })),
  );
}

async function insertAll(ctx: Context, job: Import, nodes: Placed[], warn: Warn) {
  const counts = {
    subtasks: 0,
    criteria: 0,
    criteria_met: 0,
    comments: 0,
    done: 0,
    cancelled: 0,
    archived: 0,
    queued: 0,
  };
  const rowOf = rowMaker(ctx, job, nodes, warn);
  const all = [...batches(nodes, BATCH_TEXT, ({ task }) => ROW_OVERHEAD + task.size)];
  const fetch = (batch: Placed[] = []) => job.buffer.take<Content>(batch.map(({ task }) => task.buffered));
  let contents = await fetch(all[0]);
  for (const [index, batch] of all.entries()) {
    const made = batch.map((node, at) => rowOf(node, contents[at] as Content));
    // Asked for before this batch is sent, so that the next is prepared while Postgres writes this one.
    const next = fetch(all[index + 1]);
    for (const { row, comments } of made) {
      counts.subtasks += Number(row.parent_id !== null);
      counts.criteria += row.criteria?.length ?? 0;
      counts.criteria_met += row.criteria?.filter(({ met }) => met).length ?? 0;
      counts.comments += comments.length;
      counts.done += Number(row.status === 'done');
      counts.cancelled += Number(row.status === 'cancelled');
      counts.archived += Number(row.archived_at !== null);
      counts.queued += Number(row.for_agents);
    }
    insertTasks(
      ctx,
      made.map(({ row }) => row),
    );
    ctx.flush();
    [contents] = await Promise.all([
      next,
      insertComments(
        ctx,
        made.flatMap(({ comments }) => comments),
      ),
    ]);
  }
  return counts;
}

async function place(ctx: Context, job: Import): Promise<Map<Entry, Placed>> {
  const first = await takeNumbersFor(ctx, 'task', job.fresh.size);
  const ids = await takeIds(ctx, 'tasks', job.fresh.size);
  const project_id = await job.project();
  const placed = new Map<Entry, Placed>();
  await mapInTurns([...job.fresh], ([task, source]) => {
    placed.set(task, {
      id: ids[placed.size] as number,
      number: first + placed.size,
      task,
      source,
      dormant: Boolean(isClosed(task) || task.archived || task.tentative),
      project_id,
      parent_id: null,
      depends_on: [],
      depth: 0,
      subtasks: 0,
    });
  });
  return placed;
}

/** Links the new tasks among themselves, and only then, briefly, to those that others may be working on. */
async function insertLinks(ctx: Context, nodes: Placed[], anchors: Anchors, long: boolean): Promise<void> {
  const edges = (outward: boolean) =>
    nodes.flatMap(({ id, depends_on }) =>
      depends_on.filter((target) => anchors.has(target) === outward).map((target): Edge => [id, target]),
    );
  for (const batch of batches(edges(false), BATCH_LINKS)) addDependencies(ctx, batch);
  if (long) analyze(ctx, ['tasks', 'dependencies', 'comments', 'search_entries', 'events']);
  const linked = nodes.filter(
    (node) => node.parent_id !== null || node.subtasks + node.depends_on.length > 0,
  );
  for (const batch of batches(linked, BATCH_LINKS))
    await refreshOnly(
      ctx,
      batch.map(({ id }) => id),
    );

  await anchors.hold(async () => {
    const outward = edges(true);
    const adopted = nodes.filter(({ parent_id }) => anchors.has(parent_id));
    const parents = [...new Set(adopted.map(({ parent_id }) => parent_id as number))];
    addDependencies(ctx, outward);
    ctx.db.send(sql`update tasks set has_subtasks = true where id = any(${parents}) and not has_subtasks`);
    await refreshSubtrees(
      ctx,
      sql`select unnest(${[...outward.map(([id]) => id), ...adopted.map(({ id }) => id)]}::bigint[])`,
    );
    await refreshOnly(ctx, parents);
  });
}

/** Makes the new tasks, and counts what they brought. Needs the import lock. */
export async function writeTasks(ctx: Context, job: Import, warn: Warn) {
  const long = job.fresh.size >= LONG;
  if (long) indexInBulk(ctx);
  // The graph before the numbers, as add_task takes them.
  const anchors = await findAnchors(ctx, job, long);
  const placed = await place(ctx, job);
  const nodes = await link(ctx, placed, anchors, warn);
  const { subtasks, ...counts } = await insertAll(ctx, job, nodes, warn);
  await insertLinks(ctx, nodes, anchors, long);
  const inOrder = [...placed.values()];
  const [first, last] = [inOrder[0], inOrder.at(-1)].map((node) => node && taskRef(node));
  const dependencies = nodes.reduce((sum, { depends_on }) => sum + depends_on.length, 0);
  return { first, last, subtasks, dependencies, ...counts };
}
