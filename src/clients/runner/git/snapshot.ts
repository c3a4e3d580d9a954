// Turns the files of one checkout into a tree that can be committed.
import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { entryAt, isRealFolder, moveInto } from './files.ts';
import { type Git, nulSeparated } from './git.ts';
import { tasksPartOf } from './set-up-changes.ts';
import { untracked, withinAnyOf } from './untracked.ts';

/** A task's worktree, or a submodule in it. */
export interface Checkout {
  git: Git;
  /** The folder of its files. */
  path: string;
  /** Its place in the task's worktree: '' or such as 'vendor/lib/'. */
  prefix: string;
}

/** What the snapshots of one worktree and its submodules share. Its paths are from the top of the worktree. */
export interface Saving {
  /** The untracked paths that set-up made. */
  made: string[];
  /** The tracked files that set-up changed, each with the blob that it left. */
  rewritten: Record<string, string>;
  /** The commit that set-up ran on. */
  setUpOn?: string;
  /** When set-up ended. In a submodule, a file that has not changed since is set-up's. */
  setUpAt: number;
  /** Where nested repositories' histories go. */
  keptFolder: string;
  /** Collects the paths that are not committed. */
  uncommitted: string[];
  note(text: string): void;
  /** Saves a submodule that has a `.git`. Gives its commit, or nothing to leave the link as it is. */
  saveSubmodule(path: string, recorded: string | undefined): Promise<string | undefined>;
}

const GITLINK = '160000';
const SYMLINK = '120000';
const FILE = '100';

const asUtf8 = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

export async function indexEntries(git: Git) {
  return (await git.list(['ls-files', '--stage', '-v', '-z'])).map((line) => {
    const [, flag, mode, id = '', path = ''] = /^(.) (\d+) (\w+) \d\t(.*)$/s.exec(line) ?? [];
    return { hidden: flag !== 'H' && flag !== 'M', isGitlink: mode === GITLINK, id, path };
  });
}

type Entries = Awaited<ReturnType<typeof indexEntries>>;

/** The paths that differ from the index, as bytes. It does not enter submodules, whose settings are not yet safe. */
async function changedPaths(git: Git): Promise<string[]> {
  const args = [
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
    '--ignore-submodules=all',
  ];
  const { ok, output, errors } = await git.attempt(args, { encoding: 'latin1' });
  // A folder that cannot be read is only a warning to git.
  if (!ok || errors.includes('Permission denied')) throw new Error(`git status failed: ${errors}`);
  return output.split('\0').flatMap((line) => (line && line[1] !== ' ' ? line.slice(3) : []));
}

/** `assume-unchanged` and `skip-worktree` hide a file's changes. One that a sparse checkout left out stays hidden. */
async function unhide({ git, path }: Checkout, entries: Entries): Promise<void> {
  const hidden = entries.filter((entry) => entry.hidden && entryAt(join(path, entry.path)));
  if (hidden.length === 0) return;
  for (const option of ['--no-assume-unchanged', '--no-skip-worktree'])
    await git.run(['update-index', option, '-z', '--stdin'], {
      input: nulSeparated(hidden.map(({ path }) => path)),
    });
}

/** The paths that `.gitmodules` names, and the links to repositories that `start` had without it. */
async function submodulePaths({ git, path }: Checkout, start: string): Promise<Set<string>> {
  const named = entryAt(join(path, '.gitmodules'))?.isFile()
    ? (
        await git.attempt([
          'config',
          '--file',
          '.gitmodules',
          '-z',
          '--get-regexp',
          '^submodule\\..*\\.path$',
        ])
      ).output
    : '';
  const linked = (await git.list(['ls-tree', '-r', '-d', '-z', start])).filter((line) =>
    line.startsWith(GITLINK),
  );
  return new Set([
    ...named.split('\0').map((setting) => setting.slice(setting.indexOf('\n') + 1)),
    ...linked.map((line) => line.slice(line.indexOf('\t') + 1)),
  ]);
}

function foldersAbove(paths: string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths)
    for (let folder = dirname(path); folder !== '.' && !folders.has(folder); folder = dirname(folder))
      folders.add(folder);
  return folders;
}

/** Stages a submodule's commit. Files in one that was never checked out are hidden from git, and are reported. */
async function stageSubmodule(
  { git, path, prefix }: Checkout,
  folder: string,
  entries: Entries,
  saving: Saving,
) {
  const recorded = entries.find((entry) => entry.path === folder && entry.isGitlink)?.id;
  const hasGit = () => isRealFolder(join(path, folder)) && entryAt(join(path, folder, '.git'));
  const commit = hasGit() && (await saving.saveSubmodule(prefix + folder, recorded));
  if (commit) await git.run(['update-index', '--add', '--replace', '--cacheinfo', GITLINK, commit, folder]);
  else if (recorded && !hasGit()) saving.uncommitted.push(prefix + folder);
}

/** Git would commit a bare link in place of a nested repository's files, so its `.git` is moved out. */
async function flatten({ git, path, prefix }: Checkout, folder: string, saving: Saving): Promise<void> {
  const [name, dotGit] = [prefix + folder, join(path, folder, '.git')];
  await git.run(['update-index', '--force-remove', '--', folder]);
  if (!isRealFolder(dirname(dotGit)) || !entryAt(dotGit)) return;
  if (entryAt(dotGit)?.isFile() && /^gitdir: .*\/worktrees\//.test(readFileSync(dotGit, 'utf8'))) {
    // Its files are a second copy of the repository's. Its commits are kept with the agent's other branches.
    const moved = moveInto(saving.keptFolder, name, dirname(dotGit));
    return saving.note(`${name} is a second worktree, so it is not committed. It was moved to ${moved}.`);
  }
  const history = moveInto(saving.keptFolder, `${name}.git`, dotGit);
  saving.note(
    `${name} had a git repository of its own. Its files are committed, and its history is in ${history}.`,
  );
}

/** Deals with each folder that has a `.git`, and returns the paths that are then left to stage. */
async function stageNested(checkout: Checkout, start: string, saving: Saving): Promise<string[]> {
  const { git, path, prefix } = checkout;
  const isMade = withinAnyOf(saving.made);
  const isOld = (file: string) => prefix && Number(entryAt(join(path, file))?.ctimeMs) <= saving.setUpAt;
  const entries = await indexEntries(git);
  await unhide(checkout, entries);
  const done = new Set<string>();
  let nested = [
    ...entries.flatMap((entry) => (entry.isGitlink ? entry.path : [])),
    ...[...foldersAbove(entries.map((entry) => entry.path))].filter((folder) =>
      entryAt(join(path, folder, '.git')),
    ),
  ];
  for (;;) {
    const submodules = nested.length > 0 ? await submodulePaths(checkout, start) : undefined;
    for (const folder of nested) {
      done.add(folder);
      if (submodules?.has(folder)) await stageSubmodule(checkout, folder, entries, saving);
      else if (!isMade(prefix + folder)) await flatten(checkout, folder, saving);
    }
    // Git lists an untracked repository with a slash, and what is inside it only once that is dealt with.
    const changed = (await changedPaths(git)).filter((bytes) => !isMade(prefix + asUtf8(bytes)));
    nested = changed
      .flatMap((bytes) => (bytes.endsWith('/') ? asUtf8(bytes).slice(0, -1) : []))
      .filter((folder) => !done.has(folder));
    if (nested.length === 0) return changed.filter((bytes) => !bytes.endsWith('/') && !isOld(asUtf8(bytes)));
  }
}

/**
 * Takes out of the index what must never be committed: set-up's work, and links that lead out of the checkout,
 * which on a merge could replace the very folder that they point to. Returns the paths that it took out whole.
 */
async function withhold(checkout: Checkout, start: string, saving: Saving): Promise<string[]> {
  const { git, prefix } = checkout;
  const isMade = withinAnyOf(saving.made);
  const diff = await git.list([
    'diff-index',
    '--cached',
    '--no-renames',
    '--ignore-submodules=all',
    '-z',
    start,
  ]);
  const [restored, withheld]: [string[], string[]] = [[], []];
  for (let at = 0; at < diff.length; at += 2) {
    const [oldMode, mode, oldId, id = ''] = (diff[at] ?? '').slice(1).split(' ');
    const path = diff[at + 1] ?? '';
    const target = mode === SYMLINK ? await git.run(['cat-file', 'blob', id]) : '';
    const leadsOut =
      isAbsolute(target) || `${normalize(join(prefix, dirname(path), target))}/`.startsWith('../');
    const bySetUp = saving.rewritten[prefix + path];
    if (leadsOut && !isMade(prefix + path) && bySetUp !== id)
      saving.note(`${prefix + path} is a link to ${target}, outside the repository, so it is not committed.`);
    const old = `${oldMode} ${oldId}\t${path}`;
    if (leadsOut || isMade(prefix + path)) {
      withheld.push(path);
      restored.push(old);
    } else if (bySetUp === id) restored.push(old);
    else if (bySetUp && !/^0+$/.test(bySetUp) && mode?.startsWith(FILE)) {
      const part = await tasksPartOf(checkout, path, id, saving);
      restored.push(part ? `${mode} ${part}\t${path}` : old);
    }
  }
  if (restored.length > 0)
    await git.run(['update-index', '-z', '--index-info'], { input: nulSeparated(restored) });
  return withheld;
}

/** Stages all that is to be committed on top of `start`. No other process may be at work in the checkout. */
export async function snapshot(checkout: Checkout, start: string, saving: Saving) {
  const { git, prefix } = checkout;
  const changed = await stageNested(checkout, start, saving);
  if (changed.length > 0) {
    const input = nulSeparated(changed);
    await git.run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
      input,
      encoding: 'latin1',
    });
  }
  const withheld = await withhold(checkout, start, saving);
  const [tree, others] = await Promise.all([git.run(['write-tree']), untracked(git)]);
  saving.uncommitted.push(...others.map((path) => prefix + path));
  return { tree, withheld };
}

/** A commit of `tree` on top of `head`, or `head` itself if it has that tree. */
export async function commitOnto(git: Git, head: string, tree: string, message: string): Promise<string> {
  return (await git.run(['rev-parse', `${head}^{tree}`])) === tree
    ? head
    : git.commitTree(tree, [head], message);
}
