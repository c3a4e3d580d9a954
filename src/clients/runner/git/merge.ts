// Merges that need no checkout, so that one which is given up leaves nothing behind.
import type { Git } from './git.ts';

/** How many of the base's commits are tried as the one that took a branch in. */
const MOST_CANDIDATES = 100;

async function mergeTrees(git: Git, ours: string, theirs: string) {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const { ok, output, errors } = await git.attempt(args);
  const [tree, ...conflicts] = output.split('\0').filter(Boolean);
  if (!tree || (!ok && conflicts.length === 0)) throw new Error(`git cannot merge: ${errors || output}`);
  return { tree, conflicts };
}

/** A commit that contains both. Files in conflict are committed with their markers. */
export async function mergeCommits(git: Git, ours: string, theirs: string, message: string) {
  if (await git.contains(ours, theirs)) return { commit: ours, conflicts: [] };
  if (await git.contains(theirs, ours)) return { commit: theirs, conflicts: [] };
  const { tree, conflicts } = await mergeTrees(git, ours, theirs);
  const subject = conflicts.length > 0 ? `${message}, with conflicts to resolve` : message;
  return { commit: await git.commitTree(tree, [ours, theirs], subject), conflicts };
}

/**
 * Merges the changes from one tree to each of two others, whatever their history. Git takes a chosen merge base
 * only from 2.40, so this makes three commits that have just that history.
 */
export async function mergeOver(git: Git, from: string, ours: string, theirs: string) {
  const root = await git.commitTree(`${from}^{tree}`, [], 'Merge base');
  const side = (tree: string) => git.commitTree(`${tree}^{tree}`, [root], 'One side');
  return mergeTrees(git, await side(ours), await side(theirs));
}

/** Those of `files` that have conflict markers in a commit. */
export async function withMarkers(git: Git, commit: string, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const { output } = await git.attempt(['grep', '-l', '-z', '-E', '^(<{7}|>{7}) [0-9a-f]{40}', commit]);
  return files.filter((file) => output.split('\0').includes(`${commit}:${file}`));
}

/**
 * Whether `base` got the changes of `tip` by a squash or a rebase. If so it has a commit into which `tip` merges
 * with no effect. That need not be its last, since later ones may have changed the same lines.
 */
export async function wasCopiedInto(git: Git, base: string, tip: string): Promise<boolean> {
  const fork = (await git.attempt(['merge-base', base, tip])).output;
  if (!fork) return false;
  const files = (await git.list(['diff-tree', '-r', '--name-only', '-z', fork, tip])).filter(
    (file) => !file.includes('\n'),
  );
  const touching = await git.list(['rev-list', '--reverse', '--stdin'], {
    input: [base, `^${fork}`, '--', ...files, ''].join('\n'),
  });
  for (const commit of [base, ...touching.slice(0, MOST_CANDIDATES)]) {
    const { tree, conflicts } = await mergeTrees(git, commit, tip);
    if (conflicts.length === 0 && tree === (await git.run(['rev-parse', `${commit}^{tree}`]))) return true;
  }
  return false;
}
