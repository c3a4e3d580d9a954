// Commits that are on none of the repository's branches, and would be lost with a worktree's git folder.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from './git.ts';

export interface Stray {
  commit: string;
  /** Such as "A stash". */
  what: string;
}

/** What HEAD left behind: detached commits that it moved away from, and a merge or rebase that was not finished. */
export async function leftByHead(git: Git, gitFolder: string): Promise<Stray[]> {
  const moves = (await git.attempt(['reflog', 'show', '--format=%gs', 'HEAD'])).output;
  const detached = [...moves.matchAll(/^checkout: moving from (\w{40,64}) to/gm)].map(([, commit = '']) => ({
    commit,
    what: 'A commit made on no branch',
  }));
  const unfinished = [
    'MERGE_HEAD',
    'rebase-merge/orig-head',
    'rebase-merge/autostash',
    'rebase-apply/orig-head',
  ]
    .map((name) => join(gitFolder, name))
    .filter(existsSync)
    .flatMap((file) => readFileSync(file, 'utf8').match(/^[0-9a-f]{40,64}$/gm) ?? [])
    .map((commit) => ({ commit, what: 'Part of an unfinished merge or rebase' }));
  return [...detached, ...unfinished];
}

/** The branches and stashes of a git folder that the repository does not share. */
export async function branchesAndStashes(git: Git): Promise<Stray[]> {
  const [branches, stashes] = await Promise.all([
    git.list(['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', 'refs/heads']),
    git.attempt(['reflog', 'show', '--format=%H', 'refs/stash', '--']),
  ]);
  return [
    ...branches
      .map((line) => line.split(' '))
      .map(([commit = '', name]) => ({ commit, what: `The branch ${name}` })),
    ...(stashes.output.match(/\w+/g) ?? []).map((commit) => ({ commit, what: 'A stash' })),
  ];
}

/** Those of `strays` that no commit of `safe` contains, less those that another of them contains. */
export async function uncovered(git: Git, strays: Stray[], safe: string[]): Promise<Stray[]> {
  const doubtful = strays.filter(({ commit }) => !safe.includes(commit));
  if (doubtful.length === 0) return [];
  const input = [...doubtful.map(({ commit }) => commit), ...safe.map((commit) => `^${commit}`)].join('\n');
  const lines = await git.list(['rev-list', '--parents', '--ignore-missing', '--stdin'], {
    input: `${input}\n`,
  });
  const [commits, parents] = [new Set<string>(), new Set<string>()];
  for (const [commit = '', ...above] of lines.map((line) => line.split(' '))) {
    commits.add(commit);
    for (const parent of above) parents.add(parent);
  }
  return doubtful.filter(({ commit }) => !parents.has(commit) && commits.delete(commit));
}

/** The commits that a repository's branches, tags and remote branches point to. */
export const tipsOf = (git: Git, ...refs: string[]) =>
  git.list([
    'for-each-ref',
    '--format=%(objectname)',
    ...(refs.length > 0 ? refs : ['refs/heads', 'refs/tags', 'refs/remotes']),
  ]);

/** Makes a branch for a commit that the repository has, named after `branch`. Returns its name. */
export async function sideBranch(git: Git, branch: string, commit: string): Promise<string> {
  const name = `${branch}-${commit.slice(0, 7)}`;
  await git.run(['update-ref', `refs/heads/${name}`, commit]);
  return name;
}
