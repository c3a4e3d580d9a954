// File operations in folders that an agent has written to, where any name may be a link to somewhere else.
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

export const isWithin = (path: string, folder: string) => path === folder || path.startsWith(`${folder}/`);

export const readIfThere = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/** What is at a path, without following a link there. */
export function entryAt(path: string) {
  try {
    return lstatSync(path);
  } catch (error) {
    if (/^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** It is a folder, and no part of its path is a link. */
export const isRealFolder = (path: string) =>
  entryAt(path)?.isDirectory() === true && realpathSync(path) === path;

/** Undoes a `chmod` that keeps the owner out of a folder's contents. It follows no link. */
export function regainAccess(folder: string): void {
  execFileSync('chmod', ['-R', 'u+rwX', folder], { stdio: 'ignore' });
}

/** Deletes a file or folder, even one that was made read-only, as Go makes its modules. */
export function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    regainAccess(path);
    rmSync(path, { recursive: true, force: true });
  }
}

/** Writes a file for the owner alone. A link of that name is replaced, and not followed. */
export function writeNew(path: string, content: string, mode = 0o600): void {
  remove(path);
  writeFileSync(path, content, { flag: 'wx', mode });
}

/** Moves a file or folder to `name` in `folder`, with a number added if that is taken. Returns where it is now. */
export function moveInto(folder: string, name: string, source: string): string {
  let target = join(folder, name);
  for (let count = 2; entryAt(target); count++) target = join(folder, `${name}.${count}`);
  let above = dirname(target);
  while (!entryAt(above)) above = dirname(above);
  // Something that was moved here before may be a link, or a file where a folder is now needed.
  if (!existsSync(above) || !isRealFolder(above)) return moveInto(folder, name.replaceAll('/', '_'), source);
  mkdirSync(dirname(target), { recursive: true });
  renameSync(source, target);
  return target;
}
