// Cleans up after a runner that is killed outright. It is a process of its own, which hears of the
// runner's death when its standard input closes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { cleanEnvironment } from './environment.ts';
import type { ProcessTree } from './process-tree.ts';

/** All that would have to be cleaned up now. */
export interface CleanUp {
  url: string;
  key: string;
  scratch: string;
  trees: ProcessTree[];
  /** The arguments of `stop_run`, while the run is open. */
  stop?: object;
}

export function startWatchdog(first: CleanUp) {
  const child = spawn(process.execPath, [fileURLToPath(new URL('watchdog-main.js', import.meta.url))], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: cleanEnvironment(),
  });
  const exited = once(child, 'exit');
  // A watchdog that has died must not take the night with it.
  child.stdin.on('error', () => {});
  const will = { ...first };
  const update = (changes: Partial<CleanUp>) =>
    void child.stdin.write(`${JSON.stringify(Object.assign(will, changes))}\n`);
  update({});
  return {
    update,
    /** Adds a tree, or what is new of it. */
    watch: (tree: ProcessTree) => update({ trees: [...new Set([...will.trees, tree])] }),
    forget: (tree: ProcessTree) => update({ trees: will.trees.filter((other) => other !== tree) }),
    async dismiss(): Promise<void> {
      child.stdin.end();
      await exited;
    },
  };
}

export type Watchdog = ReturnType<typeof startWatchdog>;
