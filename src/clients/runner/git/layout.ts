// Where a task's worktree, and all that belongs to it, is on disk.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');
export const shortHash = (text: string) => hashOf(text).slice(0, 8);

/** A repository, as plain data that can be sent to the watchdog. */
export interface RepositoryPlace {
  /** The top of the person's checkout. */
  root: string;
  /** The git folder that all of its worktrees share. */
  gitFolder: string;
  /** Where agents start, from the top of a checkout. */
  prefix: string;
  /** Where new worktrees go. */
  store: string;
  author: string;
  /** Options for each git that runs in a worktree. */
  options: string[];
}

export interface TaskIdentity {
  ref: string;
  created_at: string;
}

/** Another workspace has a T-42 too, so a task's time of making is part of its name. */
export const stampOf = (task: TaskIdentity) => shortHash(task.created_at);
export const nameOf = (task: TaskIdentity) => `${task.ref}-${stampOf(task)}`;
export const refIn = (name: string) => /^(T-\d+)-[0-9a-f]{8}$/.exec(name)?.[1];

/** Holds the runner's records, locks and copies of submodules. */
export const recordsFolder = ({ gitFolder }: RepositoryPlace) => join(gitFolder, 'nightdesk');

/** Holds a task's temporary files, its agent's state and its private git folder. */
export const privateFolderIn = (store: string, name: string) => join(store, 'private', name);

export function layoutOf(place: RepositoryPlace, name: string) {
  const gitFolder = join(place.gitFolder, 'worktrees', name);
  // Git knows where a worktree is, also if it was made with another --worktrees.
  const pointer = join(gitFolder, 'gitdir');
  const path = existsSync(pointer)
    ? dirname(resolve(gitFolder, readFileSync(pointer, 'utf8').trim()))
    : join(place.store, name);
  const privateFolder = privateFolderIn(dirname(path), name);
  return {
    path,
    /** Git's own records of the worktree. */
    gitFolder,
    privateFolder,
    privateGitFolder: join(privateFolder, 'git'),
    /** Gets the task's files that are on no branch, when the worktree can no longer hold them. */
    keptFolder: join(dirname(path), 'kept', name),
    lockFile: join(recordsFolder(place), `${name}.lock`),
  };
}

export type Layout = ReturnType<typeof layoutOf>;

/** The options that run git on these files with this git folder, whatever their `.git` says. */
export const checkoutOptions = ({ options }: RepositoryPlace, path: string, gitFolder: string) => [
  ...['-C', path, '--git-dir', gitFolder, '--work-tree', path],
  ...options,
];
