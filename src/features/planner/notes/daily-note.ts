// The day's page: a row among the notes, or the daily note of the person's vault.
import type { Context } from '../../../core/context.ts';
import { dailyNoteName } from '../vault/daily.ts';
import { baseOf, orProblem, readNote, vaultOf } from '../vault/files.ts';

export const pageView = (text = '', note?: string) => ({ text, base: baseOf(text), ...(note && { note }) });

export async function readFromVault(vault: string, day: string) {
  const name = await dailyNoteName(vault, day);
  return { name, bytes: await readNote(vault, name) };
}

/** `stored` is the text of the day's row, if it has one. */
export async function dailyNote(ctx: Context, day: string, stored: string | undefined) {
  const vault = await vaultOf(ctx);
  const read = vault && (await orProblem(readFromVault(vault, day)));
  if (!read) return pageView(stored);
  return 'name' in read ? pageView(read.bytes?.toString() ?? stored, read.name) : { ...pageView(), ...read };
}
