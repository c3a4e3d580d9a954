// The folder that has one repository's worktrees, logs and caches.
import { mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { shortHash } from '../git/layout.ts';

/**
 * Apart from the server's data folder, and on macOS too not in "Application Support": many scripts break on a
 * space in their path.
 */
export const usualStores = () =>
  join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'nightdesk-runner');

export function storeFor(cwd: string, stores = usualStores()): string {
  const store = join(resolve(stores), `${basename(cwd).replace(/[^\w.-]+/g, '-')}-${shortHash(cwd)}`);
  try {
    mkdirSync(store, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal('validation', `${(error as Error).message}. Name another folder with --worktrees.`);
  }
  return realpathSync(store);
}
