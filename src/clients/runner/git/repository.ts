// The person's repository, in which each task has a branch and a worktree.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { type Git, gitAt } from './git.ts';
import { Worktree } from './worktree.ts';

export const branchOf = (ref: string) => `nightdesk/${ref}`;

export const shortHash = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 8);

/** A branch that the person has checked out, where no agent may work. */
export class BranchInUse extends Error {}

interface Place {
  /** The folder that all of its worktrees share. */
  gitFolder: string;
  /** Where `--cwd` is within a checkout. */
  prefix: string;
  /** Where the tasks' worktrees go. */
  store: string;
  author: string;
}

export class Repository {
  private readonly git: Git;
  private readonly place: Place;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(git: Git, place: Place) {
    this.git = git;
    this.place = place;
  }

  /** The repository that `cwd` is in, if it is in one. */
  static async around(cwd: string, store: string, author: string): Promise<Repository | undefined> {
    const marked = (folder: string): boolean =>
      existsSync(join(folder, '.git')) || (folder !== dirname(folder) && marked(dirname(folder)));
    if (!marked(cwd)) return undefined;
    const git = gitAt(['-C', cwd], author);
    // An agent must never fall back on the person's own checkout because git cannot be used.
    const found = await git
      .run(['rev-parse', '--path-format=absolute', '--git-common-dir', '--show-prefix'])
      .catch((error) => {
        throw new Refusal('precondition_failed', `${cwd} is a git repository, but: ${error.message}`);
      });
    if (!(await git.holds('rev-parse', '--verify', 'HEAD')))
      throw new Refusal(
        'precondition_failed',
        `${cwd} has no commit for a task's branch to start from. Make one.`,
      );
    const [gitFolder = '', prefix = ''] = found.split('\n');
    return new Repository(git, { gitFolder, prefix, store, author });
  }

  has = (branch: string) => this.git.holds('show-ref', '--verify', `refs/heads/${branch}`);

  /** The task's worktree, on its branch, as it was left. One at a time, since git locks its settings. */
  open(task: { ref: string; created_at: string }): Promise<Worktree> {
    const opened = this.queue.then(() => this.checkOut(task.ref, task.created_at));
    this.queue = opened.catch(() => {});
    return opened;
  }

  /** Removes the worktrees whose branches the person has deleted. Git refuses one that has changes. */
  async tidy(): Promise<void> {
    for (const { path } of await this.worktrees()) {
      const ref = dirname(path) === this.place.store && /^(T-\d+)-\w{8}$/.exec(basename(path))?.[1];
      if (ref && !(await this.has(branchOf(ref)))) await this.git.attempt(['worktree', 'remove', path]);
    }
  }

  private async worktrees() {
    return (await this.git.run(['worktree', 'list', '--porcelain'])).split('\n\n').map((entry) => ({
      path: /^worktree (.*)/.exec(entry)?.[1] ?? '',
      branch: /^branch refs\/heads\/(.*)/m.exec(entry)?.[1],
    }));
  }

  private async checkOut(ref: string, createdAt: string): Promise<Worktree> {
    const { git, place } = this;
    const branch = branchOf(ref);
    // Another workspace has a T-42 too. Its branch is set aside, and never taken for this task's.
    const stamp = shortHash(createdAt);
    const setting = `branch.${branch}.nightdeskTask`;
    const { output: stamped } = await git.attempt(['config', '--get', setting]);
    if (stamped && stamped !== stamp && (await this.has(branch)))
      await git.run(['branch', '--move', branch, `${branch}-${stamped}`]);

    const name = `${ref}-${stamp}`;
    const path = join(place.store, name);
    const user = (await this.worktrees()).find((other) => other.branch === branch);
    if (user && user.path !== path && existsSync(user.path))
      throw new BranchInUse(`${branch} is checked out in ${user.path}, where the agent may not work.`);
    const isNew = !(await this.has(branch));
    if (isNew) await git.run(['branch', '--no-track', branch, 'HEAD']);
    if (stamped !== stamp) await git.run(['config', setting, stamp]);
    // The force is for a worktree whose folder was deleted by hand, which git still lists.
    if (!existsSync(path)) await git.run(['worktree', 'add', '--force', path, branch]);

    const worktree = new Worktree({
      ...place,
      path,
      branch,
      gitFolder: join(place.gitFolder, 'worktrees', name),
    });
    if (user?.path !== path) await worktree.attach();
    return worktree;
  }
}
