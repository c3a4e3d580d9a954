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

function belongs(candidate: string, { pid, mark }: ProcessTree): boolean {
  try {
    const stat = readFileSync(`/proc/${candidate}/stat`, 'latin1');
    const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return (
      state !== 'Z' && (Number(group) === pid || readFileSync(`/proc/${candidate}/environ`).includes(mark))
    );
  } catch {
    // It has gone, or is another user's.
    return false;
  }
}

/** Who is left, as arguments for `kill`. Only Linux shows other processes' environments in files. */
function survivors(tree: ProcessTree): number[] {
  if (process.platform !== 'linux') return tree.pid && signal(-tree.pid, 0) ? [-tree.pid] : [];
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && belongs(name, tree))
    .map(Number);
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
