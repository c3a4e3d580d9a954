// Writes imported tasks in bulk, whatever format they came in.
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { dueColumns } from '../planning/index.ts';
import { indexForSearch } from '../search/index.ts';
import {
  type Assignment,
  addDependencies,
  insertTasks,
  isClosed,
  type NewTask,
  NOBODY,
  refreshOnly,
  reserveTasks,
  type TaskPlace,
  taskRef,
} from '../tasks/index.ts';
import type { IncomingComment, IncomingTask, Warn } from './incoming.ts';
import { link, type Placed } from './links.ts';
import { batches, mapInTurns } from './pace.ts';
import { withinLimits } from './within-limits.ts';

/** A batch is about this many characters, so that preparing one does not hold up other calls. */
const BATCH_TEXT = 250_000;
const ROW_OVERHEAD = 500;
const BATCH_LINKS = 5000;
/** From this many tasks on, the planner's idea of the tables is out of date. */
const LARGE = 1000;

interface Import {
  /** The tasks to make, with the `source` of each. */
  fresh: Map<IncomingTask, string>;
  /** The ids of those that are here already. */
  earlier: Map<IncomingTask, number>;
  projectId: string | null;
  assignment: Assignment;
}

type Comment = IncomingComment & { task_id: number };

function rowOf(ctx: Context, node: Placed, assignment: Assignment, warn: Warn) {
  const { task, id, number, source, parent_id, project_id } = node;
  const { fields, comments } = withinLimits(task, warn);
  const assigned = node.dormant ? NOBODY : assignment;
  const lastChange = task.updated_at ?? task.closed_at ?? task.created_at ?? new Date();
  const row: NewTask = {
    id,
    number,
    source,
    parent_id,
    project_id,
    owner_id: ctx.caller.personId,
    ...fields,
    ...assigned,
    ...dueColumns(ctx, task.due ?? null),
    guarded: assigned.for_agents,
    has_subtasks: node.subtasks > 0,
    status: task.status,
    priority: task.priority,
    blocked_reason: task.blocked_reason,
    created_at: task.created_at ?? lastChange,
    updated_at: lastChange,
    closed_at: isClosed(task) ? (task.closed_at ?? lastChange) : null,
    archived_at: task.archived ? lastChange : null,
  };
  return { row, comments: comments.map((comment): Comment => ({ ...comment, task_id: id })) };
}

async function insertComments(ctx: Context, comments: Comment[]): Promise<void> {
  const { db, caller } = ctx;
  const saved = await db.rows(sql<{ subject_id: number; task_id: number; body: string }>`
    insert into comments (workspace_id, author_id, task_id, author_name, body, created_at)
    select ${caller.workspaceId}, ${caller.actorId}, task_id, author, body, coalesce(at, now())
    from json_to_recordset(${JSON.stringify(comments)}) as c (task_id bigint, author text, body text, at timestamptz)
    returning id as subject_id, task_id, body`);
  indexForSearch(
    ctx,
    saved.map((comment) => ({ kind: 'comment', ...comment })),
  );
}

/** Prepares each batch while Postgres writes the one before, and never gets further ahead than that. */
async function insertAll(ctx: Context, rows: NewTask[]): Promise<void> {
  const weigh = (row: NewTask) =>
    (row.criteria ?? []).reduce(
      (sum, { text }) => sum + text.length,
      ROW_OVERHEAD + (row.description?.length ?? 0),
    );
  let written: Promise<unknown> = Promise.resolve();
  for (const batch of batches(rows, BATCH_TEXT, weigh)) {
    insertTasks(ctx, batch);
    ctx.flush();
    const before = written;
    written = ctx.db.rows(sql`select`);
    // A failure is raised by the wait below, or by the next.
    written.catch(() => {});
    await before;
  }
  await written;
}

async function place(ctx: Context, { fresh, projectId }: Import): Promise<Map<IncomingTask, Placed>> {
  const places = fresh.size > 0 ? await reserveTasks(ctx, fresh.size) : [];
  const placed = new Map<IncomingTask, Placed>();
  await mapInTurns([...fresh], ([task, source]) => {
    const { id, number } = places[placed.size] as TaskPlace;
    const dormant = isClosed(task) || task.archived || task.tentative;
    placed.set(task, {
      id,
      number,
      task,
      source,
      dormant,
      project_id: projectId,
      parent_id: null,
      depends_on: [],
      depth: 0,
      subtasks: 0,
    });
  });
  return placed;
}

/** Makes the new tasks, and counts what they brought. Needs the graph lock. */
export async function writeTasks(ctx: Context, job: Import, warn: Warn) {
  const placed = await place(ctx, job);
  const nodes = await link(ctx, placed, job.earlier, warn);
  const made = await mapInTurns(nodes, (node) => rowOf(ctx, node, job.assignment, warn));
  const rows = made.map(({ row }) => row);
  const comments = made.flatMap((task) => task.comments);
  const edges = nodes.flatMap(({ id, depends_on }) =>
    depends_on.map((target): [number, number] => [id, target]),
  );
  const parents = [...new Set(nodes.flatMap(({ parent_id }) => parent_id ?? []))];

  await insertAll(ctx, rows);
  if (rows.length >= LARGE) ctx.db.send(sql`analyze tasks`);
  for (const batch of batches(comments, BATCH_TEXT, ({ body }) => ROW_OVERHEAD + body.length))
    await insertComments(ctx, batch);
  for (const batch of batches(edges, BATCH_LINKS)) addDependencies(ctx, batch);
  ctx.db.send(sql`update tasks set has_subtasks = true where id = any(${parents}) and not has_subtasks`);
  if (rows.length >= LARGE) ctx.db.send(sql`analyze dependencies, comments, search_entries, events`);
  const linked = nodes
    .filter((node) => node.parent_id !== null || node.depends_on.length > 0)
    .map(({ id }) => id);
  for (const batch of batches([...new Set([...linked, ...parents])], BATCH_LINKS))
    await refreshOnly(ctx, batch);

  const counted = (is: (row: NewTask) => unknown) => rows.filter(is).length;
  const criteria = rows.flatMap((row) => row.criteria ?? []);
  const inOrder = [...placed.values()];
  const [first, last] = [inOrder[0], inOrder.at(-1)].map((node) => node && taskRef(node));
  return {
    first,
    last,
    subtasks: counted((row) => row.parent_id),
    dependencies: edges.length,
    criteria: criteria.length,
    criteria_met: criteria.filter(({ met }) => met).length,
    comments: comments.length,
    done: counted((row) => row.status === 'done'),
    cancelled: counted((row) => row.status === 'cancelled'),
    archived: counted((row) => row.archived_at),
    queued: counted((row) => row.for_agents),
  };
}
