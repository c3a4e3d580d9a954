// Each task is two nodes, its start and its finish. It finishes after it starts and after its subtasks
// finish. It starts after its dependencies finish and after its parent may start.

export interface Links {
  id: number;
  parent_id: number | null;
  depends_on: number[];
}

const start = (id: number) => id * 2;
const finish = (id: number) => id * 2 + 1;
const taskOf = (node: number) => Math.floor(node / 2);

function graphOf(tasks: Links[]): Map<number, number[]> {
  const awaits = new Map<number, number[]>();
  for (const { id, parent_id, depends_on } of tasks) {
    awaits.set(start(id), [...depends_on.map(finish), ...(parent_id === null ? [] : [start(parent_id)])]);
    awaits.set(finish(id), [start(id)]);
  }
  for (const { id, parent_id } of tasks)
    if (parent_id !== null) awaits.get(finish(parent_id))?.unshift(finish(id));
  return awaits;
}

/**
 * Shows `onCycle` each path whose last node is also an earlier one. It answers with the place on the
 * path whose link to the next is to be cut, or with -1 to stop.
 */
function walk(tasks: Links[], onCycle: (path: number[]) => number): void {
  const awaits = graphOf(tasks);
  const cleared = new Set<number>();
  // Depth first, with its own stack: a chain of dependencies can be longer than the call stack.
  for (const root of awaits.keys()) {
    const path = cleared.has(root) ? [] : [root];
    const onPath = new Set(path);
    for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
      const next = awaits.get(node)?.at(-1);
      if (next === undefined) {
        cleared.add(node);
        onPath.delete(node);
        path.pop();
      } else if (cleared.has(next)) {
        awaits.get(node)?.pop();
      } else if (onPath.has(next)) {
        path.push(next);
        const cut = onCycle(path);
        if (cut === -1) return;
        for (const left of path.splice(cut + 1).slice(0, -1)) onPath.delete(left);
        awaits.get(path[cut] as number)?.pop();
      } else {
        path.push(next);
        onPath.add(next);
      }
    }
  }
}

/** The ids along a cycle, first and last the same, or `undefined` if there is none. */
export function findCycle(tasks: Links[]): number[] | undefined {
  let cycle: number[] | undefined;
  walk(tasks, (path) => {
    const ids = path.slice(path.indexOf(path.at(-1) as number)).map(taskOf);
    const distinct = ids.filter((id, index) => id !== ids[index - 1]);
    cycle = distinct.length > 1 ? distinct : [...distinct, ...distinct];
    return -1;
  });
  return cycle;
}

/**
 * Dependencies whose removal leaves no cycle, found in one pass. Only those of tasks that `mayLose`
 * are taken; without them there must be no cycle.
 */
export function dependenciesOnCycles(tasks: Links[], mayLose: (id: number) => boolean) {
  const dropped: [taskId: number, dependsOnId: number][] = [];
  walk(tasks, (path) => {
    const after = (index: number) => path[index + 1] ?? 0;
    const isDependency = (from: number, to: number) =>
      from === start(taskOf(from)) && to === finish(taskOf(to));
    const cut = path.findLastIndex(
      (node, index) => isDependency(node, after(index)) && mayLose(taskOf(node)),
    );
    if (cut !== -1) dropped.push([taskOf(path[cut] as number), taskOf(after(cut))]);
    return cut;
  });
  return dropped;
}
