// One task's own checkout. Whoever calls a method that changes it holds its lock.
import { copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { entryAt, moveInto, regainAccess, remove, writeNew } from './files.ts';
import { type Git, gitAt } from './git.ts';
import { checkoutOptions, type Layout, layoutOf, type RepositoryPlace, recordsFolder } from './layout.ts';
import { lock, tryLock } from './lock.ts';
import { fetchCommits, lenderAt, linkCryptKeys, makePrivateFolder, sanitize } from './private-folder.ts';
import { WorktreeRecord } from './record.ts';
import { listed, saveWork } from './save.ts';
import { madeBySetUp, removeUntracked } from './set-up.ts';
import { sideBranch } from './stray-commits.ts';
import { Submodules } from './submodules.ts';
import { overlap } from './untracked.ts';

export class Worktree {
  readonly place: RepositoryPlace;
  readonly name: string;
  readonly branch: string;
  readonly layout: Layout;
  readonly record: WorktreeRecord;
  /** Where the agent starts. */
  readonly cwd: string;
  /** In the worktree, with the repository's git folder. */
  readonly git: Git;
  /** In the person's checkout. */
  readonly repositoryGit: Git;

  constructor(place: RepositoryPlace, name: string, branch: string) {
    this.place = place;
    this.name = name;
    this.branch = branch;
    this.layout = layoutOf(place, name);
    this.record = new WorktreeRecord(recordsFolder(place), name);
    this.cwd = join(this.layout.path, place.prefix).replace(/\/$/, '');
    this.git = gitAt(checkoutOptions(place, this.layout.path, this.layout.gitFolder), place.author);
    this.repositoryGit = gitAt(['-C', place.root], place.author);
  }

  get exists(): boolean {
    return existsSync(join(this.layout.gitFolder, 'HEAD'));
  }

  lock = (signal?: AbortSignal) => lock(this.layout.lockFile, signal);
  tryLock = () => tryLock(this.layout.lockFile);

  /** The other checkout that has the branch, if one has. */
  branchUser = async (): Promise<string | undefined> => {
    const format = '--format=%(worktreepath)';
    const path = await this.repositoryGit.run(['for-each-ref', format, `refs/heads/${this.branch}`]);
    return path && path !== this.layout.path && existsSync(path) ? path : undefined;
  };

  /** Commits all that was changed since the last save, by an agent or by a person. */
  async save(): Promise<void> {
    const { layout, record } = this;
    if (!this.exists) return;
    if (!entryAt(layout.path)) {
      // The folder was deleted by hand, which deletes nothing from the branch.
      if (record.read().step === 'agent')
        await this.keepAgentsCommits().catch(() =>
          this.setAside([layout.privateGitFolder], "The agent's own commits"),
        );
      record.update({ step: 'checkout' });
      mkdirSync(layout.path, { recursive: true });
    }
    for (const name of ['index.lock', 'HEAD.lock']) remove(join(layout.gitFolder, name));
    this.pointGitTo(layout.gitFolder);
    if (record.read().step === 'setup') await this.endSetUp(undefined);
    await saveWork(this).catch((error) => {
      if (!/permission denied/i.test(error.message)) throw error;
      regainAccess(layout.path);
      return saveWork(this);
    });
  }

  /** Makes the files those of `commit`, unless they are and have had this set-up. All must be saved. */
  async checkOut(commit: string, setUp: string): Promise<void> {
    const { git, layout, record, place } = this;
    const facts = record.read();
    const isCurrent = this.exists && !facts.step && facts.saved === commit && facts.setUp === setUp;
    if (!isCurrent) {
      record.update({ step: 'checkout', setUp: undefined, branch: this.branch });
      if (this.exists) await this.clear(commit);
      else await this.create(commit);
      await git.run(['update-ref', '--no-deref', 'HEAD', commit]);
      await git.run(['reset', '--hard', '--quiet']);
      const submodules = new Submodules(place, layout, record.read().submodules);
      await submodules.checkOut({ git, path: layout.path, prefix: '' });
      record.update({
        step: undefined,
        saved: commit,
        rewritten: {},
        submodules: submodules.commits,
      });
    }
    mkdirSync(this.cwd, { recursive: true });
  }

  /** Moves the branch from `tip` to `commit`, which is checked out, and takes the branch. */
  async attach(commit: string, tip: string | undefined): Promise<void> {
    const ours = `refs/heads/${this.branch}`;
    if (commit !== tip) await this.git.run(['update-ref', ours, commit, tip ?? '']);
    await this.git.run(['symbolic-ref', 'HEAD', ours]);
  }

  /** Has git in the worktree use the task's private git folder, which knows the branch, its base and the tags. */
  async handOver(step: 'setup' | 'agent', base: { name: string; commit: string }): Promise<void> {
    const { git, layout, place, record, branch } = this;
    const { saved, made } = record.read();
    const [lender, tags] = await Promise.all([
      lenderAt(git, place.gitFolder, place.author),
      git.list(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags']),
    ]);
    const named =
      /^(HEAD|[0-9a-f]{7,})$|[~^@:]/.test(base.name) || base.name === branch
        ? []
        : [`${base.commit} refs/heads/${base.name}`];
    const refs = [`${saved} refs/heads/${branch}`, ...named, ...tags];
    makePrivateFolder(layout.privateGitFolder, lender, {
      head: `ref: refs/heads/${branch}`,
      refs,
      ignored: step === 'agent' ? made : [],
    });
    copyFileSync(join(layout.gitFolder, 'index'), join(layout.privateGitFolder, 'index'));
    // Inside, the settings are read-only, and `git submodule update --init` would add to them.
    if (entryAt(join(layout.path, '.gitmodules')))
      await gitAt(checkoutOptions(place, layout.path, layout.privateGitFolder), place.author).attempt([
        'submodule',
        'init',
      ]);
    record.update({ step });
    this.pointGitTo(layout.privateGitFolder);
  }

  /** Notes what set-up has made. `setUp` names it if it ran to its end. */
  async endSetUp(setUp: string | undefined): Promise<void> {
    const { git, layout, place, record } = this;
    if (entryAt(layout.privateGitFolder))
      sanitize(layout.privateGitFolder, await lenderAt(git, place.gitFolder, place.author));
    this.pointGitTo(layout.gitFolder);
    const made = await madeBySetUp(git, layout.path, record.read(), setUp !== undefined);
    record.update({ ...made, setUp, step: undefined });
  }

  /** Saves it, moves out the files that are on no branch, and deletes the rest. */
  async remove(): Promise<void> {
    await this.save();
    this.moveOut(this.record.read().leftOut);
    this.discard();
  }

  /** Deletes it with all that it holds. */
  discard(): void {
    const { layout, record } = this;
    // In one step, so that a half-deleted worktree is never taken for the task's work.
    mkdirSync(layout.privateFolder, { recursive: true });
    if (entryAt(layout.path)) moveInto(layout.privateFolder, 'worktree', layout.path);
    remove(layout.privateFolder);
    remove(layout.gitFolder);
    record.update({ step: undefined, setUp: undefined, made: [], rewritten: {}, submodules: {} });
  }

  /** For a worktree that was deleted while its agent was at work. */
  private async keepAgentsCommits(): Promise<void> {
    const { layout, place, record, branch, repositoryGit: git } = this;
    const lender = await lenderAt(git, place.gitFolder, place.author);
    sanitize(layout.privateGitFolder, lender);
    const tip = await gitAt(['--git-dir', layout.privateGitFolder], place.author).run(['rev-parse', 'HEAD']);
    await fetchCommits(git, lender, layout.privateGitFolder, [tip]);
    const kept =
      tip === record.read().saved
        ? ''
        : ` What it had committed is on ${await sideBranch(git, branch, tip)}.`;
    record.note(`Its worktree was deleted while the agent was at work.${kept}`);
  }

  private async create(commit: string): Promise<void> {
    const { layout, place } = this;
    // The repository has forgotten it, as a new clone in the same folder has.
    if (entryAt(layout.path) && readdirSync(layout.path).some((name) => name !== '.git'))
      this.setAside([layout.path], 'The files of an earlier worktree');
    remove(layout.path);
    remove(layout.gitFolder);
    // The files come later, when git-crypt can find its keys.
    await this.repositoryGit.run([
      'worktree',
      'add',
      '--quiet',
      '--no-checkout',
      '--detach',
      layout.path,
      commit,
    ]);
    linkCryptKeys(layout.gitFolder, place.gitFolder);
  }

  /** Removes what set-up made, and moves out those of the task's uncommitted files that are in the way. */
  private async clear(commit: string): Promise<void> {
    const { git, layout, record } = this;
    const { leftOut, made } = record.read();
    const incoming =
      leftOut.length > 0 ? await git.list(['diff-tree', '-r', '--name-only', '-z', 'HEAD', commit]) : [];
    this.moveOut(leftOut.filter((own) => [...made, ...incoming].some((path) => overlap(own, path))));
    await removeUntracked(git, layout.path, record.read().leftOut);
    for (const name of ['rebase-merge', 'rebase-apply', 'sequencer']) remove(join(layout.gitFolder, name));
    linkCryptKeys(layout.gitFolder, this.place.gitFolder);
  }

  private moveOut(paths: string[]): void {
    const { layout, record, branch } = this;
    if (paths.length === 0) return;
    record.note(`What is not on ${branch} was moved to ${layout.keptFolder}: ${listed(paths)}.`);
    for (const path of paths) moveInto(layout.keptFolder, path, join(layout.path, path));
    record.update({ leftOut: record.read().leftOut.filter((path) => !paths.includes(path)) });
  }

  private setAside(folders: string[], what: string): void {
    for (const folder of folders.filter(entryAt))
      this.record.note(`${what} are in ${moveInto(this.layout.keptFolder, 'earlier', folder)}.`);
  }

  private pointGitTo(gitFolder: string): void {
    const dotGit = join(this.layout.path, '.git');
    // With no sandbox, an agent can put a repository of its own there.
    if (entryAt(dotGit)?.isDirectory()) this.setAside([dotGit], "The agent's own commits");
    writeNew(dotGit, `gitdir: ${gitFolder}\n`, 0o644);
  }
}
