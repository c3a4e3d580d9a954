// The folders that `nightdesk init` has registered on this machine, for `runner --all`.
import { existsSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { homeFolder } from '../../../platform/home.ts';
import { shortHash } from '../git/layout.ts';

/** It has a link to each, so that two `init`s at once cannot lose one, and `rm` takes one out. */
export const registryFolder = () => join(homeFolder(process.env), 'repositories');

export function register(folder: string): void {
  const link = join(registryFolder(), `${basename(folder)}-${shortHash(folder)}`);
  mkdirSync(registryFolder(), { recursive: true, mode: 0o700 });
  rmSync(link, { force: true });
  symlinkSync(folder, link);
}

export function registeredFolders(): string[] {
  if (!existsSync(registryFolder())) return [];
  return readdirSync(registryFolder(), { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .map((entry) => readlinkSync(join(entry.parentPath, entry.name)))
    .sort();
}
