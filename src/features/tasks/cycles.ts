export interface Links {
  id: number;
  parent_id: number | null;
  depends_on: number[];
}

/**
 * The ids along a cycle, first and last the same, or `undefined` if there is none.
 *
 * Each task is two nodes, its start and its finish. It finishes after it starts and after its subtasks
 * finish. It starts after its dependencies finish and after its parent may start.
 */
export function findCycle(tasks: Links[]): number[] | undefined {
  const start = (id: number) => id * 2;
  const finish = (id: number) => id * 2 + 1;
  const awaits = new Map<number, number[]>();
  for (const { id, parent_id, depends_on } of tasks) {
    awaits.set(start(id), [...depends_on.map(finish), ...(parent_id === null ? [] : [start(parent_id)])]);
    awaits.set(finish(id), [start(id)]);
  }
  for (const { id, parent_id } of tasks)
    if (parent_id !== null) awaits.get(finish(parent_id))?.unshift(finish(id));

  // Depth first, with its own stack: a chain of dependencies can be longer than the call stack.
  const seen = new Set<number>();
  for (const root of awaits.keys()) {
    const path = seen.has(root) ? [] : [root];
    const onPath = new Set(path);
    for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
      seen.add(node);
      const next = awaits.get(node)?.pop();
      if (next === undefined) {
        onPath.delete(node);
        path.pop();
      } else if (onPath.has(next)) {
        const ids = [...path.slice(path.indexOf(next)), next].map((member) => Math.floor(member / 2));
        const distinct = ids.filter((id, index) => id !== ids[index - 1]);
        return distinct.length > 1 ? distinct : [...distinct, ...distinct];
      } else if (!seen.has(next)) {
        path.push(next);
        onPath.add(next);
      }
    }
  }
  return undefined;
}
