// A task's submodules. Each has a private git folder, and its commits are kept in the person's copy of that submodule.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { entryAt, isRealFolder, isWithin, moveInto } from './files.ts';
import { gitAt } from './git.ts';
import { checkoutOptions, type Layout, type RepositoryPlace, recordsFolder, shortHash } from './layout.ts';
import { fetchCommits, lenderAt, makePrivateFolder, sanitize } from './private-folder.ts';
import { type Checkout, commitOnto, indexEntries, type Saving, snapshot } from './snapshot.ts';
import { branchesAndStashes, leftByHead, sideBranch, tipsOf, uncovered } from './stray-commits.ts';

export class Submodules {
  /** Each one's commit when it was last saved or checked out. */
  readonly commits: Record<string, string>;
  private readonly place: RepositoryPlace;
  private readonly layout: Layout;

  constructor(place: RepositoryPlace, layout: Layout, commits: Record<string, string>) {
    this.place = place;
    this.layout = layout;
    this.commits = { ...commits };
  }

  /** Checks out each submodule whose commit this machine has. `setup` can fetch the others. */
  async checkOut({ git, path, prefix }: Checkout): Promise<void> {
    if (!entryAt(join(path, '.gitmodules'))) return;
    for (const { isGitlink, id, path: folder } of await indexEntries(git)) {
      const name = prefix + folder;
      if (!isGitlink || !isRealFolder(join(path, folder))) continue;
      if (readdirSync(join(path, folder)).length === 0) await this.create(name, id);
      const gitFolder = this.gitFolderOf(name);
      const inner = gitFolder && this.checkout(name, gitFolder);
      if (!inner || !(await inner.git.commitOf(id))) continue;
      await inner.git.run(['update-ref', '--no-deref', 'HEAD', id]);
      await inner.git.run(['read-tree', '--reset', '-u', id]);
      this.commits[name] = id;
      await this.checkOut(inner);
    }
  }

  /** Commits what was changed in a submodule. Gives its commit, or nothing if the task has not moved it. */
  async save(name: string, recorded: string | undefined, branch: string, message: string, saving: Saving) {
    const home = await this.homeOf(name);
    const gitFolder = this.gitFolderOf(name);
    const checkout = gitFolder && this.checkout(name, gitFolder);
    if (gitFolder) sanitize(gitFolder, await this.withOrigin(home.lender, gitFolder));
    const head = checkout && (await checkout.git.commitOf('HEAD'));
    if (!checkout || !head) return this.giveUp(name, saving);

    const { git } = checkout;
    const before = this.commits[name] ?? recorded;
    const { tree } = await snapshot(checkout, head, saving);
    const commit = await commitOnto(git, head, tree, message);
    const others = [...(await leftByHead(git, gitFolder)), ...(await branchesAndStashes(git))];
    const safe = [...(await tipsOf(git, 'refs/remotes')), ...(home.exists ? await tipsOf(home.git) : [])];
    const unsafe = await uncovered(git, [{ commit, what: 'The submodule' }], [...safe, before ?? []].flat());
    const strays = await uncovered(git, others, [...safe, commit, before ?? []].flat());
    if (unsafe.length + strays.length > 0) {
      if (!home.exists) await this.createHome(home.lender.gitFolder, commit);
      const commits = [...unsafe, ...strays].map((stray) => stray.commit);
      await fetchCommits(home.git, home.lender, gitFolder, commits, '--update-shallow');
    }
    const keep = async (id: string) =>
      `the branch ${await sideBranch(home.git, branch, id)} of ${home.shown}`;
    if (unsafe.length > 0)
      saving.note(
        `The submodule ${name} was changed. Its commit is on ${await keep(commit)}: push that too.`,
      );
    for (const stray of strays)
      saving.note(`${stray.what} in the submodule ${name} is kept on ${await keep(stray.commit)}.`);
    if (commit !== head) await git.run(['update-ref', 'HEAD', commit]);
    this.commits[name] = commit;
    return commit === before ? undefined : commit;
  }

  private checkout(name: string, gitFolder: string): Checkout {
    const path = join(this.layout.path, name);
    return {
      path,
      prefix: `${name}/`,
      git: gitAt(checkoutOptions(this.place, path, gitFolder), this.place.author),
    };
  }

  /** Where a submodule's `.git` leads, unless that is outside the task's own folders. */
  private gitFolderOf(name: string): string | undefined {
    const { path, gitFolder, privateGitFolder } = this.layout;
    const dotGit = join(path, name, '.git');
    const pointer = entryAt(dotGit)?.isFile() && /^gitdir: (.+)/.exec(readFileSync(dotGit, 'utf8'))?.[1];
    const target = pointer ? resolve(path, name, pointer) : dotGit;
    if (!existsSync(join(target, 'HEAD'))) return undefined;
    const real = realpathSync(target);
    const inWorktree = isWithin(real, path) && basename(real) === '.git';
    const inModules = [gitFolder, privateGitFolder].some((folder) =>
      real.startsWith(join(folder, 'modules/')),
    );
    return inWorktree || inModules ? real : undefined;
  }

  /** Where a submodule's commits are kept: the person's own copy, or else a bare repository of the runner's. */
  private async homeOf(name: string) {
    const { root, author } = this.place;
    const theirs = join(root, name);
    const found =
      existsSync(join(theirs, '.git')) &&
      (
        await gitAt(['-C', theirs], author).attempt([
          'rev-parse',
          '--path-format=absolute',
          '--git-common-dir',
        ])
      ).output;
    const gitFolder =
      found || join(recordsFolder(this.place), 'submodules', `${basename(name)}-${shortHash(name)}.git`);
    const git = gitAt(['--git-dir', gitFolder], author);
    return {
      git,
      exists: existsSync(gitFolder),
      shown: found ? theirs : gitFolder,
      lender: await lenderAt(git, gitFolder, author),
    };
  }

  private async createHome(gitFolder: string, commit: string): Promise<void> {
    const format = `--object-format=${commit.length > 40 ? 'sha256' : 'sha1'}`;
    await gitAt([], this.place.author).run(['init', '--quiet', '--bare', format, gitFolder]);
  }

  private async create(name: string, commit: string): Promise<void> {
    const { git, exists, lender } = await this.homeOf(name);
    if (!exists || !(await git.commitOf(commit))) return;
    const refs = await git.list([
      'for-each-ref',
      '--format=%(objectname) %(refname)',
      'refs/tags',
      'refs/remotes',
    ]);
    makePrivateFolder(join(this.layout.path, name, '.git'), lender, { head: commit, refs, ignored: [] });
  }

  /** A submodule that was cloned from inside keeps its origin, so that it can be updated there. */
  private async withOrigin<Lender extends { settings: string[] }>(lender: Lender, gitFolder: string) {
    const config = join(gitFolder, 'config');
    if (!entryAt(config)?.isFile() || lender.settings.some((setting) => setting.startsWith('remote.')))
      return lender;
    const args = ['config', '--file', config, '-z', '--get-regexp', '^remote\\.origin\\.(url|fetch)$'];
    const { output } = await gitAt([], this.place.author).attempt(args);
    return { ...lender, settings: [...lender.settings, ...output.split('\0').filter(Boolean)] };
  }

  /** Its `.git` cannot be used, so it is moved out. The files are then reported as not committed. */
  private giveUp(name: string, saving: Saving): undefined {
    const moved = moveInto(saving.keptFolder, `${name}.git`, join(this.layout.path, name, '.git'));
    saving.note(`The submodule ${name} has no commit that git can read, so its .git was moved to ${moved}.`);
    saving.uncommitted.push(name);
  }
}
