// The person's repository, in which each task has a branch and a worktree.
import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { shellWord } from '../../../platform/shell.ts';
import { checkoutAround } from '../config/find.ts';
import { type Git, gitAt } from './git.ts';
import {
  layoutOf,
  nameOf,
  type RepositoryPlace,
  recordsFolder,
  refIn,
  stampOf,
  type TaskIdentity,
} from './layout.ts';
import { WorktreeRecord } from './record.ts';
import { untracked } from './untracked.ts';
import { Worktree } from './worktree.ts';

/** The first that can merge without a checkout. */
const OLDEST_GIT = '2.38';

/** The second name is for a repository with a branch named `nightdesk`, beside which git cannot have the first. */
const branchNames = (ref: string) => [`nightdesk/${ref}`, `nightdesk-${ref}`] as const;

export const isTaskBranch = (branch: string) => /(^|\/)nightdesk[/-]T-\d+/.test(branch);

/** A filter runs outside the sandbox. If it names a file of the repository, the person's copy is run, not the task's. */
async function filterOptions(git: Git, root: string): Promise<string[]> {
  const { output } = await git.attempt([
    'config',
    '-z',
    '--get-regexp',
    '^filter\\..*\\.(clean|smudge|process)$',
  ]);
  const isFile = (word: string) => statSync(join(root, word), { throwIfNoEntry: false })?.isFile();
  return output.split('\0').flatMap((setting) => {
    const [, name, command = ''] = /^(.*?)\n(.*)$/s.exec(setting) ?? [];
    const rooted = command.replace(/(?<=^|\s)[\w.-]*[./][\w./-]+(?=\s|$)/g, (word) =>
      !word.startsWith('/') && isFile(word) ? shellWord(join(root, word)) : word,
    );
    return rooted === command ? [] : ['-c', `${name}=${rooted}`];
  });
}

export class Repository {
  readonly place: RepositoryPlace;
  /** In the person's checkout. */
  readonly git: Git;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(place: RepositoryPlace) {
    this.place = place;
    this.git = gitAt(['-C', place.root], place.author);
  }

  /** The repository that `cwd` is in, if it is in one. */
  static async around(cwd: string, store: string, author: string): Promise<Repository | undefined> {
    const root = checkoutAround(cwd);
    if (!root) return undefined;
    const git = gitAt(['-C', cwd], author);
    const refuse = (why: string) => new Refusal('precondition_failed', why);
    // An agent must never fall back on the person's own checkout because git cannot be used.
    const [found, version, head, options] = await Promise.all([
      git.run(['rev-parse', '--path-format=absolute', '--git-common-dir', '--show-prefix']),
      git.run(['version']).then((line) => /\d+\.\d+/.exec(line)?.[0] ?? ''),
      git.commitOf('HEAD'),
      filterOptions(git, root),
    ]).catch((error) => {
      throw refuse(`${cwd} is a git repository, but: ${error.message}`);
    });
    if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
      throw refuse(`The runner needs git ${OLDEST_GIT} or newer, and this is ${version}.`);
    if (!head) throw refuse(`${cwd} has no commit for a task's branch to start from. Make one.`);
    const [gitFolder = '', prefix = ''] = found.split('\n');
    const repository = new Repository({
      root,
      gitFolder: realpathSync(gitFolder),
      prefix,
      store,
      author,
      options,
    });
    if (repository.worktreePaths().includes(root))
      throw refuse(`${root} is a task's worktree. Run this in your own checkout.`);
    mkdirSync(recordsFolder(repository.place), { recursive: true });
    return repository;
  }

  /** What tells it from other repositories: an id that moves with it, and its origin, which its clones share. */
  async identity(): Promise<string[]> {
    const file = join(recordsFolder(this.place), 'id');
    if (!existsSync(file)) writeFileSync(file, randomUUID());
    const { output: url } = await this.git.attempt(['config', 'remote.origin.url']);
    // https://ada@example.com/shop.git and git@example.com:shop are one origin.
    const origin = url
      .replace(/^(\w+:\/\/)?([^/@]*@)?/, '')
      .replace(/:(\d+\/)?/, '/')
      .replace(/(\.git)?\/*$/, '');
    return [readFileSync(file, 'utf8'), ...(origin ? [origin.toLowerCase()] : [])];
  }

  /** The names of the tasks' worktrees, wherever they are. */
  worktreeNames = () => this.linkedNames().filter(refIn);

  worktreePaths = () => this.worktreeNames().map((name) => layoutOf(this.place, name).path);

  /** The person's own checkouts: this one, the main one, and each linked worktree that is no task's. */
  checkouts(): string[] {
    const { root, gitFolder, store } = this.place;
    const linked = this.linkedNames()
      .filter((name) => !refIn(name))
      .map((name) => layoutOf(this.place, name).path)
      .filter((path) => dirname(path) !== store);
    const main = basename(gitFolder) === '.git' ? [dirname(gitFolder)] : [];
    return [...new Set([root, ...main, ...linked])].filter((path) => existsSync(path));
  }

  /** What git does not track in those checkouts. A folder with nothing tracked in it is one entry. */
  async untrackedPaths(): Promise<string[]> {
    const inCheckout = async (checkout: string) =>
      (await untracked(gitAt(['-C', checkout], this.place.author))).map((path) => join(checkout, path));
    return (await Promise.all(this.checkouts().map((path) => inCheckout(path).catch(() => [])))).flat();
  }

  /** The names of the worktrees, removed ones too, whose tasks have yet to be told something. */
  namesWithNotes = () =>
    readdirSync(recordsFolder(this.place)).flatMap((file) => /^(.+)\.notes$/.exec(file)?.[1] ?? []);

  /** A worktree that has been made before. */
  worktreeNamed(name: string): Worktree {
    const { branch = branchNames(refIn(name) ?? '')[0] } = new WorktreeRecord(
      recordsFolder(this.place),
      name,
    ).read();
    return new Worktree(this.place, name, branch);
  }

  /** A task's worktree, which need not exist yet. One at a time, since git locks its settings. */
  worktreeOf(task: TaskIdentity): Promise<Worktree> {
    const found = this.queue.then(
      async () => new Worktree(this.place, nameOf(task), await this.reserveBranch(task)),
    );
    this.queue = found.catch(() => {});
    return found;
  }

  /** A task's branch, here or on a remote, unless it belongs to another workspace's task of that number. */
  async findBranch(task: TaskIdentity): Promise<{ name: string; commit: string } | undefined> {
    const patterns = ['heads', 'remotes/*'].flatMap((kind) =>
      branchNames(task.ref).map((name) => `refs/${kind}/${name}`),
    );
    for (const line of await this.git.list([
      'for-each-ref',
      '--format=%(objectname) %(refname:lstrip=2)',
      ...patterns,
    ])) {
      const [commit = '', name = ''] = line.split(' ');
      if (name.endsWith(task.ref) && [stampOf(task), ''].includes(await this.stampOn(name)))
        return { name, commit };
    }
    return undefined;
  }

  private linkedNames(): string[] {
    const folder = join(this.place.gitFolder, 'worktrees');
    return existsSync(folder) ? readdirSync(folder) : [];
  }

  private stampOn = async (branch: string) =>
    (await this.git.attempt(['config', `branch.${branch}.nightdeskTask`])).output;

  private async reserveBranch(task: TaskIdentity): Promise<string> {
    const { git } = this;
    const [usual, other] = branchNames(task.ref);
    const existing = await git.list([
      'for-each-ref',
      '--format=%(refname:lstrip=2)',
      'refs/heads/nightdesk',
      `refs/heads/${other}`,
    ]);
    const blocked = existing.some(
      (name) => name === 'nightdesk' || name === other || name.startsWith(`${usual}/`),
    );
    const branch = blocked && !existing.includes(usual) ? other : usual;
    const stamped = await this.stampOn(branch);
    if (stamped === stampOf(task)) return branch;
    // Another workspace's branch is set aside, and never taken for this task's.
    if (stamped && existing.includes(branch)) {
      await git.run(['branch', '--move', branch, `${branch}-${stamped}`]);
      new WorktreeRecord(recordsFolder(this.place), `${task.ref}-${stamped}`).update({
        branch: `${branch}-${stamped}`,
      });
    }
    await git.run(['config', `branch.${branch}.nightdeskTask`, stampOf(task)]);
    return branch;
  }
}
