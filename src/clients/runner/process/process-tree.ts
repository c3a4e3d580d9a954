// Ending a process with all that it started.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

export interface ProcessTree {
  /** The leader of its process group, once it has started. */
  pid?: number;
  /** Text in the environment of each member. It finds those that have left the group, as daemons do. */
  mark: string;
}

const GRACE_MS = 3000;

/** False if there is no such process. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** The process, if it is alive and in the tree. */
function member(candidate: string, { pid, mark }: ProcessTree) {
  try {
    const stat = readFileSync(`/proc/${candidate}/stat`, 'latin1');
    const [state, parent, group, ...rest] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const belongs =
      state !== 'Z' && (Number(group) === pid || readFileSync(`/proc/${candidate}/environ`).includes(mark));
    return belongs ? { pid: Number(candidate), parent: Number(parent), startedAt: Number(rest[16]) } : [];
  } catch {
    // It has gone, or is another user's.
    return [];
  }
}

/** Only Linux shows other processes' environments in files. */
const members = (tree: ProcessTree) =>
  readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? member(name, tree) : []));

/** Who is left, as arguments for `kill`. */
function survivors(tree: ProcessTree): number[] {
  if (process.platform !== 'linux') return tree.pid && signal(-tree.pid, 0) ? [-tree.pid] : [];
  return members(tree).map(({ pid }) => pid);
}

/** On Linux, sends SIGINT to the process that started the others. False if there is none. */
export function interruptFirst(tree: ProcessTree): boolean {
  const all = members(tree);
  const [first] = all
    .filter(({ parent }) => !all.some(({ pid }) => pid === parent))
    .sort((one, other) => one.startedAt - other.startedAt);
  return first !== undefined && signal(first.pid, 'SIGINT');
}

/** Asks them to end, and then makes them. */
export async function endProcessTree(tree: ProcessTree): Promise<void> {
  const began = performance.now();
  const asked = new Set<number>();
  for (let left = survivors(tree); left.length > 0; left = survivors(tree)) {
    const waited = performance.now() - began;
    // One that is stuck in the kernel dies when it comes out.
    if (waited > 3 * GRACE_MS) return;
    for (const pid of left) {
      if (waited > GRACE_MS) signal(pid, 'SIGKILL');
      else if (!asked.has(pid)) signal(pid, 'SIGTERM');
      asked.add(pid);
    }
    await setTimeout(25);
  }
}
