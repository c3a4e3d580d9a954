// What `copy` and `setup` make in a worktree. It is noted, so that it is never committed and can be made again.
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { entryAt, isRealFolder, remove } from './files.ts';
import type { Git } from './git.ts';
import type { Facts } from './record.ts';
import { overlap, untracked, upToDependencies } from './untracked.ts';

/** Copies files of the person's checkout to the same places in a worktree. Returns those that it does not have. */
export function copyFiles(paths: string[], from: string, to: string): string[] {
  return paths.filter((path) => {
    const [source, target] = [join(from, path), join(to, path)];
    if (!existsSync(source)) return true;
    let above = dirname(target);
    while (!entryAt(above)) above = dirname(above);
    // A link on the task's branch could lead the copy out of the worktree.
    if (!isRealFolder(above)) throw new Error(`${path} cannot be copied, since ${above} is a link.`);
    mkdirSync(dirname(target), { recursive: true });
    if (!entryAt(target)) cpSync(source, target, { recursive: true, dereference: true });
    return false;
  });
}

/** All that differs from the commit in a worktree that was clean, but for `leftOut`, before set-up ran. */
export async function madeBySetUp(git: Git, path: string, facts: Facts, finished: boolean) {
  const { leftOut, saved = '' } = facts;
  const args = ['--untracked-files=all', '--ignored=matching', '--no-renames', '--ignore-submodules=all'];
  const changes = (await git.list(['status', '--porcelain', '-z', ...args])).map((line) => ({
    state: line[1],
    file: line.slice(3),
  }));
  const made = changes.flatMap(({ state, file }) =>
    state === '?' || state === '!' ? upToDependencies(file) : [],
  );
  // An agent may run it again, so what it made the last time counts too.
  if (!finished) made.push(...facts.made.filter((file) => !entryAt(join(path, file))));
  const rewritten: Facts['rewritten'] = {};
  for (const { state, file } of changes) {
    if (state === 'D') rewritten[file] = '0'.repeat(saved.length);
    else if (state === 'M' && entryAt(join(path, file))?.isFile())
      rewritten[file] = await git.run(['hash-object', '-w', '--', file]);
  }
  return {
    made: [...new Set(made)].filter((file) => !leftOut.some((own) => overlap(own, file))),
    rewritten,
    setUpOn: saved,
    setUpAt: Date.now(),
  };
}

/** Deletes each untracked path but the task's own, so that set-up can run as if for the first time. */
export async function removeUntracked(git: Git, path: string, leftOut: string[]): Promise<void> {
  for (const file of await untracked(git))
    if (!leftOut.some((own) => overlap(own, file))) remove(join(path, file));
}
