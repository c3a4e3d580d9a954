// A task's earlier work, with the base brought in.
import type { BaseCommit } from './base.ts';
import { mergeCommits, mergeOver } from './merge.ts';
import type { Worktree } from './worktree.ts';

export interface StartingPoint {
  commit: string;
  /** Files that have conflict markers for the agent to resolve. */
  conflicts: string[];
  /** The tip that `commit` takes the place of, and does not contain. */
  replaced?: string;
}

/** The base's commit that `tip` was built on, if the base has since lost it, as by an amend or a forced push. */
export async function droppedBase({ repositoryGit: git, record }: Worktree, tip: string, base: BaseCommit) {
  const { base: earlier } = record.read();
  if (!earlier || !(await git.contains(tip, earlier))) return undefined;
  for (const holder of new Set(base.tips)) if (await git.contains(holder, earlier)) return undefined;
  return earlier;
}

/** A merge would bring the base's dropped commits back as the task's work, so then only its changes are moved. */
export async function withBase(
  worktree: Worktree,
  tip: string | undefined,
  base: BaseCommit,
): Promise<StartingPoint> {
  const { repositoryGit: git, record } = worktree;
  const dropped = tip && (await droppedBase(worktree, tip, base));
  if (!tip || !dropped) return mergeCommits(git, tip ?? base.commit, base.commit, `Merge ${base.name}`);
  const { tree, conflicts } = await mergeOver(git, dropped, tip, base.commit);
  const commit = await git.commitTree(tree, [base.commit], String(record.read().message));
  return { commit, conflicts, replaced: tip };
}
