import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { foldCase } from '../../../core/text.ts';
import { isLive, keyRows } from './keys.ts';

/** The caller's live key with that id, prefix or name. What was given is never repeated, since it may be the key itself. */
export async function liveKeyNamed(ctx: Context, named: string) {
  const keys = await keyRows(ctx).where(isLive).execute();
  const exact = keys.find(({ id, prefix }) => id === named.toLowerCase() || named.startsWith(prefix));
  const [key, ...others] = exact ? [exact] : keys.filter(({ name }) => foldCase(name) === foldCase(named));
  if (!key) throw new Refusal('not_found', 'You have no such live key. list_keys shows yours.');
  if (others.length === 0) return key;
  const prefixes = [key, ...others].map(({ prefix }) => prefix).join(', ');
  throw new Refusal('validation', `Several keys have that name. Give one of ${prefixes}.`);
}
