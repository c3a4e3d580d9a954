// The Obsidian vault's files. No path, link or setting leads outside it, or to anything but a note.
import { createHash, randomUUID } from 'node:crypto';
import { lstat, mkdir, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { sql } from 'kysely';
import writeFileAtomic from 'write-file-atomic';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { firstOwner } from '../../people/index.ts';

const MOST_BYTES = 1024 * 1024;

/** What tells an edit of this text from an edit of an older one. */
export const baseOf = (text: string) => createHash('sha256').update(text).digest('base64url').slice(0, 16);

/** The vault's folder, if it is the caller's person's. An email that two people have names neither. */
export async function vaultOf({ db, caller, vault }: Context): Promise<string | undefined> {
  if (!vault) return undefined;
  if (vault.email === undefined) return (await firstOwner(db)) === caller.personId ? vault.path : undefined;
  const named = await db.rows(
    sql<{
      id: number;
    }>`select id from people where email = ${foldCase(vault.email)} and email_vouched and removed_at is null`,
  );
  return named.length === 1 && named[0]?.id === caller.personId ? vault.path : undefined;
}

/** The system's own message would name the server's folders. */
const trouble = (name: string) => (error: NodeJS.ErrnoException) =>
  Promise.reject(
    error instanceof Refusal
      ? error
      : new Refusal(
          'precondition_failed',
          `The vault's note ${quote(name)} is out of reach (${error.code}).`,
        ),
  );

/** Where a path really leads, also if its end does not exist yet. */
async function follow(path: string): Promise<string> {
  const exists = await lstat(path).then(
    () => true,
    () => false,
  );
  return exists ? realpath(path) : join(await follow(dirname(path)), basename(path));
}

async function locate(vault: string, name: string): Promise<string> {
  const root = await realpath(vault);
  const path = await follow(resolve(root, name));
  const hidden = relative(root, path)
    .split(sep)
    .some((part) => part.startsWith('.'));
  if (path.startsWith(root + sep) && path.endsWith('.md') && !hidden) return path;
  throw new Refusal(
    'validation',
    `${quote(name)} is not a note inside the vault. Give its path from the vault's top.`,
  );
}

/** A note's bytes, or nothing if there is no such note. */
export async function readNote(vault: string, name: string): Promise<Buffer | undefined> {
  const path = await locate(vault, name).catch(trouble(name));
  const found = await stat(path).catch((error) =>
    error.code === 'ENOENT' ? undefined : trouble(name)(error),
  );
  if (found && (!found.isFile() || found.size > MOST_BYTES))
    throw new Refusal(
      'precondition_failed',
      `The vault's note ${quote(name)} is not a file of 1 MB or less.`,
    );
  return found && readFile(path).catch(trouble(name));
}

export const noteChanged = (what: string) =>
  new Refusal(
    'note_changed',
    `${what} has changed since you read it, so nothing was written. Read it again, and repeat your edit.`,
  );

/** Replaces a note once the call has committed, unless it no longer is `old`. A reader sees all of one or the other. */
export function writeNote(
  ctx: Context,
  vault: string,
  name: string,
  old: Buffer | undefined,
  bytes: Buffer,
): void {
  async function draft() {
    const now = await readNote(vault, name);
    if (now?.toString('latin1') !== old?.toString('latin1')) throw noteChanged(quote(name));
    const path = await locate(vault, name);
    await mkdir(dirname(path), { recursive: true });
    // Obsidian passes over names that start with a dot.
    const beside = join(dirname(path), `.nightdesk-${randomUUID()}`);
    const like = now && (await stat(path));
    await writeFileAtomic(beside, bytes, like && { mode: like.mode, chown: like });
    return { publish: () => rename(beside, path).catch(trouble(name)), discard: () => rm(beside) };
  }
  ctx.writeFile(() => draft().catch(trouble(name)));
}

/** For a read that must not fail because of a note. */
export const orProblem = <Read>(reading: Promise<Read>) =>
  reading.catch((error) =>
    error instanceof Refusal ? { note_problem: error.message } : Promise.reject(error),
  );
