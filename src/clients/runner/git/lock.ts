// One process at a time works on a task's worktree. The lock is a link whose target is its holder's process id.
import { lstatSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { uptime } from 'node:os';
import { setTimeout } from 'node:timers/promises';

const RETRY_MS = 50;

/** Those of this process. A lock with its id that is not here was left by an earlier process with the same id. */
const held = new Set<string>();

function isAbandoned(file: string): boolean {
  try {
    const pid = Number(readlinkSync(file));
    if (pid === process.pid) return !held.has(file);
    if (lstatSync(file).mtimeMs < Date.now() - uptime() * 1000) return true;
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Takes the lock, unless a live process has it. */
export function tryLock(file: string): Disposable | undefined {
  if (isAbandoned(file)) rmSync(file, { force: true });
  try {
    symlinkSync(String(process.pid), file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return undefined;
    throw error;
  }
  held.add(file);
  return {
    [Symbol.dispose]() {
      if (held.delete(file)) rmSync(file, { force: true });
    },
  };
}

/** Waits for the lock. It throws if `signal` aborts first. */
export async function lock(file: string, signal?: AbortSignal): Promise<Disposable> {
  for (;;) {
    const taken = tryLock(file);
    if (taken) return taken;
    await setTimeout(RETRY_MS, undefined, { signal });
  }
}
