// One task's own checkout.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Git, gitAt } from './git.ts';

interface Place {
  path: string;
  branch: string;
  /** Git's own records of this worktree, which are outside it. */
  gitFolder: string;
  prefix: string;
  author: string;
}

export class Worktree {
  readonly branch: string;
  /** Where the agent starts. */
  readonly cwd: string;
  private readonly gitFolder: string;
  private readonly git: Git;

  constructor({ path, branch, gitFolder, prefix, author }: Place) {
    this.branch = branch;
    this.cwd = join(path, prefix);
    this.gitFolder = gitFolder;
    // Named outright, because the `.git` file in the worktree is the agent's to overwrite.
    this.git = gitAt(['-C', path, '--git-dir', gitFolder, '--work-tree', path], author);
    mkdirSync(this.cwd, { recursive: true });
  }

  get isSetUp(): boolean {
    return existsSync(join(this.gitFolder, 'nightdesk-set-up'));
  }

  markSetUp(): void {
    writeFileSync(join(this.gitFolder, 'nightdesk-set-up'), '');
  }

  async attach(): Promise<void> {
    await this.git.run(['switch', this.branch]);
  }

  /** Lets go of the branch, so that the person can check it out or delete it. The files stay. */
  async detach(): Promise<void> {
    await this.git.run(['switch', '--detach']);
  }

  /** Merges a branch, and returns the files that conflict. Those are committed with their markers, or else nothing is. */
  async merge(branch: string, keepConflicts: boolean): Promise<string[]> {
    const { ok, errors, output } = await this.git.attempt([
      'merge',
      '--ff',
      '--no-edit',
      `refs/heads/${branch}`,
    ]);
    if (ok) return [];
    const conflicts = await this.git.run(['diff', '--name-only', '-z', '--diff-filter=U']);
    if (!conflicts) throw new Error(`git merge failed: ${errors || output}`);
    if (keepConflicts) await this.commit(`Merge ${branch}, with conflicts to resolve`);
    else await this.git.run(['merge', '--abort']);
    return conflicts.split('\0').filter(Boolean);
  }

  /** Commits all that is there to the task's branch. No other process may be at work in the worktree. */
  async commit(message: string): Promise<void> {
    const { git } = this;
    const ours = `refs/heads/${this.branch}`;
    // What a git that was killed leaves behind.
    rmSync(join(this.gitFolder, 'index.lock'), { force: true });
    // The agent may have moved to another branch, even one of the person's.
    if ((await git.attempt(['symbolic-ref', 'HEAD'])).output !== ours) {
      if (await git.holds('merge-base', '--is-ancestor', ours, 'HEAD'))
        await git.run(['update-ref', ours, 'HEAD']);
      await git.run(['symbolic-ref', 'HEAD', ours]);
    }
    const added = await git.attempt(['add', '--all', '--ignore-errors']);
    const merging = existsSync(join(this.gitFolder, 'MERGE_HEAD'));
    if (merging || !(await git.holds('diff', '--cached', '--quiet')))
      await git.run(['commit', '--file=-'], message);
    if (!added.ok) throw new Error(`git add failed: ${added.errors}`);
  }
}
