// Decides which parent links and dependencies can stand, among new tasks and those already here.
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { LIMITS } from '../../core/fields.ts';
import { dependenciesOnCycles, isClosed, type Links, type TaskPlace } from '../tasks/index.ts';
import type { IncomingTask, Warn } from './incoming.ts';
import { mapInTurns } from './pace.ts';

/** A task in the graph, new or not. */
interface Node extends Links {
  /** How many ancestors it has. */
  depth: number;
  subtasks: number;
  project_id: string | null;
  /** It or an ancestor is closed, archived or a draft, so it is no work for anyone. */
  dormant: boolean;
}

export type Placed = Node & TaskPlace & { task: IncomingTask; source: string };

type Present = Node & { deleted: boolean };

/** Locks the tasks that new ones link to, and their ancestors, as an edit of the graph does. */
async function lockPresent({ db }: Context, ids: number[]): Promise<Map<number, Present>> {
  if (ids.length === 0) return new Map();
  const line = sql`with recursive line (root, id) as (
    select id, id from unnest(${ids}::bigint[]) id
    union all select line.root, t.parent_id from line join tasks t on t.id = line.id where t.parent_id is not null)`;
  db.send(sql`${line} select count(*) from (
    select from tasks where id = any(array(select id from line)) order by id for no key update) locked`);
  const rows = await db.rows(sql<Present>`${line}
    select t.id, t.project_id, t.deleted_at is not null as deleted, above.depth, above.dormant,
      (select count(*) from tasks c where c.parent_id = t.id and c.deleted_at is null) as subtasks
    from (
      select root, count(*) - 1 as depth, bool_or(a.closed_at is not null or a.archived_at is not null) as dormant
      from line join tasks a on a.id = line.id group by root) above
    join tasks t on t.id = above.root`);
  return new Map(rows.map((row) => [row.id, row]));
}

function presentLinks({ db, caller }: Context): Promise<Links[]> {
  return db.rows(sql<Links>`
    select t.id, t.parent_id, to_json(array(select depends_on_id from dependencies where task_id = t.id order by 1)) as depends_on
    from tasks t where t.workspace_id = ${caller.workspaceId} order by t.id`);
}

type Find = (task: IncomingTask) => Node | undefined;

/** Settles each task after its parent, and returns them in that order. */
async function placeUnderParents(
  placed: Map<IncomingTask, Placed>,
  find: Find,
  warn: Warn,
): Promise<Placed[]> {
  const settled = new Set<Placed>();
  /** Puts a task under its parent, or says why not. */
  function adopt(node: Placed, written: IncomingTask): string | undefined {
    const parent = find(written);
    if (!parent) return 'which is in the trash';
    const above = placed.get(written);
    if (above && !settled.has(above)) return 'because that would make a cycle';
    // Even if the link cannot stand, what is left of a finished parent is not work.
    node.dormant ||= parent.dormant || written.tentative;
    if (parent.depth >= LIMITS.depth) return `because subtasks go ${LIMITS.depth} deep at most`;
    if (parent.subtasks >= LIMITS.list) return `which has the most subtasks allowed, ${LIMITS.list}`;
    parent.subtasks++;
    Object.assign(node, { parent_id: parent.id, depth: parent.depth + 1, project_id: parent.project_id });
    return undefined;
  }

  await mapInTurns([...placed.values()], (first) => {
    const line = new Set<Placed>();
    let node: Placed | undefined = first;
    for (
      ;
      node && !settled.has(node) && !line.has(node);
      node = node.task.parent && placed.get(node.task.parent)
    )
      line.add(node);
    for (const member of [...line].reverse()) {
      const { parent } = member.task;
      const refused = parent && adopt(member, parent);
      if (refused) warn(member.task, `it is not a subtask of ${parent.name}, ${refused}.`);
      settled.add(member);
    }
  });
  return [...settled];
}

function placeDependencies(node: Placed, find: Find, warn: Warn): void {
  for (const written of new Set(node.task.depends_on)) {
    const target = find(written);
    const drop = (why: string) => warn(node.task, `its dependency on ${written.name} was dropped, ${why}.`);
    if (!target) drop('because that task is in the trash');
    else if (node.depends_on.length >= LIMITS.list) drop(`because a task has ${LIMITS.list} at most`);
    else {
      node.depends_on.push(target.id);
      if (!node.dormant && written.archived && !isClosed(written))
        warn(node.task, `it waits for ${written.name}, which is archived and not finished.`);
    }
  }
}

/** Fills in the links of the new tasks, and returns them with parents before their subtasks. */
export async function link(
  ctx: Context,
  placed: Map<IncomingTask, Placed>,
  earlier: Map<IncomingTask, number>,
  warn: Warn,
): Promise<Placed[]> {
  const linkedTo = [...placed.keys()].flatMap((task) => [
    ...task.depends_on,
    ...(task.parent ? [task.parent] : []),
  ]);
  const present = await lockPresent(ctx, [...new Set(linkedTo.flatMap((task) => earlier.get(task) ?? []))]);
  const find: Find = (task) => {
    const old = present.get(earlier.get(task) ?? -1);
    return old?.deleted ? undefined : (old ?? placed.get(task));
  };
  const nodes = await placeUnderParents(placed, find, warn);
  await mapInTurns(nodes, (node) => placeDependencies(node, find, warn));

  // Nothing that is here waits for a new task, unless that is its subtask.
  const others = nodes.some(({ parent_id }) => present.has(parent_id ?? -1)) ? await presentLinks(ctx) : [];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  // From the last task back, so that of two that wait for each other it is the later that waits.
  for (const [id, dropped] of dependenciesOnCycles([...nodes.toReversed(), ...others], (id) =>
    byId.has(id),
  )) {
    const node = byId.get(id) as Placed;
    node.depends_on = node.depends_on.filter((target) => target !== dropped);
    const written = node.task.depends_on.find((task) => find(task)?.id === dropped);
    warn(node.task, `its dependency on ${written?.name} was dropped, because it would make a cycle.`);
  }
  return nodes;
}
