// A git folder that a task may write to. It borrows the repository's objects and has refs of its own, so
// nothing that git does in it reaches the person's branches, settings or hooks.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfThere, regainAccess, remove } from './files.ts';
import { AGENT_EMAIL, type Git } from './git.ts';

/** The repository's settings that say how files are stored, and where its remotes are. */
const SHARED_SETTINGS =
  /^(core\.(autocrlf|eol|safecrlf|filemode|symlinks|ignorecase|precomposeunicode|excludesfile|attributesfile)|extensions\.objectformat|filter\..+|(remote|submodule)\..+\.(url|fetch|active))$/s;

/** What decides which commands git runs in a folder. The sandbox keeps these read-only. */
export const SETTINGS_FILES = ['config', 'hooks', 'commondir'];

export interface Lender {
  /** The git folder whose objects are borrowed. */
  gitFolder: string;
  /** Each as `name\nvalue`, which is how `git config -z` lists them. */
  settings: string[];
}

export async function lenderAt(git: Git, gitFolder: string, author: string): Promise<Lender> {
  const config = join(gitFolder, 'config');
  const all = existsSync(config)
    ? await git.list(['config', '--file', config, '--includes', '--list', '-z'])
    : [];
  const shared = all
    .filter((setting) => SHARED_SETTINGS.test(setting.split('\n')[0] ?? ''))
    // A password in a remote's address stays outside.
    .map((setting) => setting.replace(/(\.url\nhttps?:\/\/)[^/@]+@/, '$1'));
  const own = [`user.name\n${author} (Nightdesk)`, `user.email\n${AGENT_EMAIL}`, 'commit.gpgsign\nfalse'];
  return { gitFolder, settings: ['core.repositoryformatversion\n1', 'gc.auto\n0', ...own, ...shared] };
}

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

function configEntry(setting: string): string {
  const [, section, subsection, name, value = 'true'] =
    /^([^.]+)\.(?:([^\n]*)\.)?([^.\n]+)(?:\n(.*))?$/s.exec(setting) ?? [];
  return `[${section}${subsection === undefined ? '' : ` ${quoted(subsection)}`}]\n\t${name} = ${quoted(value)}\n`;
}

/** git-crypt looks for its keys in each worktree's own git folder, and they are only in the repository's. */
export function linkCryptKeys(gitFolder: string, from: string): void {
  const [keys, link] = [join(from, 'git-crypt'), join(gitFolder, 'git-crypt')];
  if (existsSync(keys) && !existsSync(link)) symlinkSync(keys, link);
}

function writeSettings(folder: string, lender: Lender, ignored: string[]): void {
  for (const name of [
    ...SETTINGS_FILES,
    'config.worktree',
    'git-crypt',
    'info',
    'objects/info',
    'index.lock',
  ])
    remove(join(folder, name));
  for (const name of ['hooks', 'info', 'objects/info', 'refs'])
    mkdirSync(join(folder, name), { recursive: true });
  const lent = (name: string) => join(lender.gitFolder, name);
  const patterns = ignored.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`);
  const files = {
    config: lender.settings.map(configEntry).join(''),
    // It is there so that it can be made read-only: it would send git to another folder's settings.
    commondir: '.\n',
    'info/exclude': `${readIfThere(lent('info/exclude'))}\n${patterns.join('')}`,
    'info/attributes': readIfThere(lent('info/attributes')),
    'objects/info/alternates': existsSync(lent('objects')) ? `${lent('objects')}\n` : '',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  linkCryptKeys(folder, lender.gitFolder);
}

interface Start {
  /** A commit, or `ref: refs/heads/name`. */
  head: string;
  /** Lines of `commit ref`. */
  refs: string[];
  /** Paths that git is to ignore there. */
  ignored: string[];
}

/** Makes the folder afresh. It keeps `modules`, where git puts the submodules that were cloned from inside. */
export function makePrivateFolder(folder: string, lender: Lender, { head, refs, ignored }: Start): void {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (name !== 'modules') remove(join(folder, name));
  writeSettings(folder, lender, ignored);
  writeFileSync(join(folder, 'HEAD'), `${head}\n`);
  writeFileSync(join(folder, 'packed-refs'), refs.map((line) => `${line}\n`).join(''));
  const shallow = join(lender.gitFolder, 'shallow');
  if (existsSync(shallow)) cpSync(shallow, join(folder, 'shallow'));
}

/**
 * Makes a git folder that a task has written to safe for git outside the sandbox. Its settings are replaced, so
 * that they name no command. Its links go, so that it leads to no repository that the task could not read.
 */
export function sanitize(folder: string, lender: Lender, ignored: string[] = []): void {
  regainAccess(folder);
  const pending = [folder];
  for (const at of pending) {
    for (const entry of readdirSync(at, { withFileTypes: true })) {
      const path = join(at, entry.name);
      if (entry.isDirectory()) pending.push(path);
      else if (!entry.isFile() || entry.name.endsWith('.lock')) rmSync(path);
    }
  }
  writeSettings(folder, lender, ignored);
}

/** Copies commits from a private folder into the repository that `git` runs in, with their Git LFS files. */
export async function fetchCommits(
  git: Git,
  lender: Lender,
  folder: string,
  commits: string[],
  ...more: string[]
) {
  const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', ...more];
  const protocol = ['-c', 'protocol.file.allow=always', '-c', 'protocol.version=2'];
  await git.run([...protocol, 'fetch', ...options, folder, ...commits]);
  const large = join(folder, 'lfs/objects');
  if (existsSync(large))
    cpSync(large, join(lender.gitFolder, 'lfs/objects'), { recursive: true, force: false });
}
