// Decides which parent links and dependencies can stand, among new tasks and those already here.
import type { Context } from '../../../core/context.ts';
import { LIMITS } from '../../../core/fields.ts';
import { mapInTurns } from '../../../platform/pace.ts';
import { dependenciesOnCycles, isClosed, type Links, type TaskPlace } from '../../tasks/index.ts';
import type { Warn } from '../incoming.ts';
import { type Anchor, type Anchors, linksOfWorkspace } from './anchors.ts';
import type { Entry } from './gather.ts';

/** A task in the graph, new or not. */
type Node = Omit<Anchor, 'deleted'>;

export type Placed = Node & Links & TaskPlace & { task: Entry; source: string };

type Find = (task: Entry) => Node | undefined;

/** Places each task after its parent, and returns them in that order. */
async function placeUnderParents(placed: Map<Entry, Placed>, find: Find, warn: Warn): Promise<Placed[]> {
  const ordered = new Set<Placed>();
  /** Puts a task under its parent, or says why not. */
  function adopt(node: Placed, written: Entry): string | undefined {
    const parent = find(written);
    if (!parent) return 'which was deleted here';
    const above = placed.get(written);
    if (above && !ordered.has(above)) return 'because that would make a cycle';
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
      node && !ordered.has(node) && !line.has(node);
      node = node.task.parent && placed.get(node.task.parent)
    )
      line.add(node);
    for (const member of [...line].reverse()) {
      const { parent } = member.task;
      const refused = parent && adopt(member, parent);
      if (refused) warn(member.task, `it is not a subtask of ${parent.name}, ${refused}.`);
      ordered.add(member);
    }
  });
  return [...ordered];
}

function placeDependencies(node: Placed, find: Find, warn: Warn): void {
  for (const written of new Set(node.task.depends_on)) {
    const target = find(written);
    const drop = (why: string) => warn(node.task, `its dependency on ${written.name} was dropped, ${why}.`);
    if (!target) drop('because that task was deleted here');
    else if (node.depends_on.length >= LIMITS.list) drop(`because a task has ${LIMITS.list} at most`);
    else {
      // Not push, which leaves room for sixteen more in each of very many lists.
      node.depends_on = node.depends_on.concat(target.id);
      if (!node.dormant && written.archived && !isClosed(written))
        warn(node.task, `it waits for ${written.name}, which is archived and not finished.`);
    }
  }
}

/** Fills in the links of the new tasks, and returns them with parents before their subtasks. */
export async function link(
  ctx: Context,
  placed: Map<Entry, Placed>,
  anchors: Anchors,
  warn: Warn,
): Promise<Placed[]> {
  const find: Find = (task) => anchors.find(task) ?? placed.get(task);
  const nodes = await placeUnderParents(placed, find, warn);
  await mapInTurns(nodes, (node) => placeDependencies(node, find, warn));

  // Nothing that is here waits for a new task, unless that is its subtask.
  const others = nodes.some(({ parent_id }) => anchors.has(parent_id)) ? await linksOfWorkspace(ctx) : [];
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
