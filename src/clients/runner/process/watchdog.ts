// Cleans up after a runner that is killed outright. It is a process of its own, which hears of the
// runner's death when its standard input closes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { GIT_MARK } from '../git/git.ts';
import type { RepositoryPlace } from '../git/layout.ts';
import { cleanEnvironment } from './environment.ts';
import type { ProcessTree } from './process-tree.ts';

/** All that would have to be cleaned up now. */
export interface CleanUp {
  trees: ProcessTree[];
  /** Those whose work is not yet saved. */
  worktrees: { place: RepositoryPlace; name: string }[];
  /** The call of `stop_run`, while the run is open. */
  stop?: { url: string; key: string; input: object };
}

export function startWatchdog() {
  const child = spawn(process.execPath, [fileURLToPath(new URL('watchdog-main.js', import.meta.url))], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: cleanEnvironment(),
  });
  const exited = once(child, 'exit');
  // A watchdog that has died must not take the night with it.
  child.stdin.on('error', () => {});
  const cleanUp: CleanUp = { trees: [{ mark: GIT_MARK }], worktrees: [] };
  const update = (changes: Partial<CleanUp>) =>
    void child.stdin.write(`${JSON.stringify(Object.assign(cleanUp, changes))}\n`);
  update({});
  return {
    update,
    /** Adds a tree, or what is new of it. */
    watch: (tree: ProcessTree) => update({ trees: [...new Set([...cleanUp.trees, tree])] }),
    forget: (tree: ProcessTree) => update({ trees: cleanUp.trees.filter((other) => other !== tree) }),
    /** Has a worktree saved if the runner is killed before the result is disposed of. */
    guard({ place, name }: CleanUp['worktrees'][number]): Disposable {
      const worktree = { place, name };
      update({ worktrees: [...cleanUp.worktrees, worktree] });
      return {
        [Symbol.dispose]: () =>
          update({ worktrees: cleanUp.worktrees.filter((other) => other !== worktree) }),
      };
    },
    async [Symbol.asyncDispose](): Promise<void> {
      update({ trees: cleanUp.trees.filter(({ mark }) => mark !== GIT_MARK) });
      child.stdin.end();
      await exited;
    },
  };
}

export type Watchdog = ReturnType<typeof startWatchdog>;
