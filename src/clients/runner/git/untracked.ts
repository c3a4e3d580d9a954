// Files in a worktree that are on no branch: which must be kept, and which can be made again.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { entryAt, isWithin } from './files.ts';
import type { Git } from './git.ts';

/** Installed dependencies and tools' caches. */
const DISPOSABLE =
  /^(node_modules|\.venv|__pycache__|\.(pytest|mypy|ruff)_cache|\.tox|\.gradle|\.next|\.nuxt|\.turbo|\.parcel-cache|\.svelte-kit|\.eslintcache|\.DS_Store|.*\.tsbuildinfo)$/;

/** Whether a file was written after `time`, or a folder holds such a file. Caches and Python environments have a file that marks them. */
export function changedSince(path: string, time: number): boolean {
  if (DISPOSABLE.test(basename(path))) return false;
  const entry = entryAt(path);
  // A name that is not UTF-8 cannot be looked up, so it counts as changed.
  if (!entry) return path.includes('\ufffd');
  if (!entry.isDirectory()) return entry.ctimeMs > time;
  const names = readdirSync(path);
  return (
    !names.includes('CACHEDIR.TAG') &&
    !names.includes('pyvenv.cfg') &&
    names.some((name) => changedSince(join(path, name), time))
  );
}

/** All that is not in the index, ignored or not. A folder with nothing in the index is one entry. */
export const untracked = async (git: Git) =>
  (await git.list(['ls-files', '--others', '--directory', '-z'])).map((path) => path.replace(/\/$/, ''));

/** The path, or the folder of dependencies that it lies in. */
export function upToDependencies(path: string): string {
  const parts = path.replace(/\/$/, '').split('/');
  const at = parts.findIndex((part) => DISPOSABLE.test(part));
  return (at === -1 ? parts : parts.slice(0, at + 1)).join('/');
}

/** Gives the test of whether a path is one of `paths`, or lies in one. */
export function withinAnyOf(paths: Iterable<string>): (path: string) => boolean {
  const set = new Set(paths);
  return (path) => path.split('/').some((_, index, parts) => set.has(parts.slice(0, index + 1).join('/')));
}

export const overlap = (one: string, other: string) => isWithin(one, other) || isWithin(other, one);
