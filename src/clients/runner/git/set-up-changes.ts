// A tracked file that set-up has changed, and that the task has then changed too. Only the task's part is committed.
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Git } from './git.ts';
import { mergeOver } from './merge.ts';
import type { Checkout, Saving } from './snapshot.ts';

/** The blob `now`, less the change from `before` to `afterSetUp`. Nothing if both have changed the same lines. */
async function lessSetUp(git: Git, before: string, afterSetUp: string, now: string) {
  const treeOf = (blob: string) => git.run(['mktree'], { input: `100644 blob ${blob}\tfile\n` });
  const { tree, conflicts } = await mergeOver(
    git,
    await treeOf(afterSetUp),
    await treeOf(now),
    await treeOf(before),
  );
  return conflicts.length === 0 ? git.run(['rev-parse', `${tree}:file`]) : undefined;
}

/** The blob to commit for such a file. If there is none, the file is copied to the kept folder, and the task is told. */
export async function tasksPartOf({ git, path }: Checkout, file: string, now: string, saving: Saving) {
  const { rewritten, setUpOn, keptFolder } = saving;
  const before = await git.run(['rev-parse', `${setUpOn}:${file}`]);
  // It also fails if git has since pruned set-up's blob.
  const part = await lessSetUp(git, before, rewritten[file] as string, now).catch(() => undefined);
  if (part) return part;
  mkdirSync(keptFolder, { recursive: true });
  const copy = join(keptFolder, `${now.slice(0, 7)}-${basename(file)}`);
  copyFileSync(join(path, file), copy);
  saving.note(
    `The change to ${file} is not committed, since it cannot be told from what set-up changed there. The file is kept as ${copy}.`,
  );
  rewritten[file] = now;
  return undefined;
}
