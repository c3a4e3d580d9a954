// A description that is the opening section of a note in the vault. Only whoever linked it, and their agents, see that.
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { baseOf, noteChanged, orProblem, readNote, vaultOf, writeNote } from '../vault/files.ts';
import { openingOf, withOpening } from '../vault/opening.ts';

interface Described {
  description: string | null;
  note: string | null;
  linked_by: number | null;
}

async function open(ctx: Context, name: string) {
  const vault = await vaultOf(ctx);
  if (!vault)
    throw new Refusal(
      'precondition_failed',
      "You have no vault here. The server's operator sets NIGHTDESK_VAULT.",
    );
  const bytes = await readNote(vault, name);
  if (!bytes) throw new Refusal('not_found', `The vault has no note ${quote(name)}.`);
  return { vault, bytes, text: openingOf(bytes) };
}

/** The name under which an existing note is linked. */
export async function linkable(ctx: Context, given: string): Promise<string> {
  const name = `${given.replace(/^\[\[|\]\]$/g, '').replace(/\.md$/i, '')}.md`;
  await open(ctx, name);
  return name;
}

export async function describe(ctx: Context, { description, note, linked_by }: Described) {
  const read = note && linked_by === ctx.caller.personId ? await orProblem(open(ctx, note)) : undefined;
  const text = read && 'text' in read ? read.text : null;
  return compact({
    description: (text ?? description) || null,
    description_base: text === null ? null : baseOf(text),
    note: read && note,
    note_problem: read && 'note_problem' in read ? read.note_problem : null,
  });
}

/** Has the note's opening section replaced, if it still is what `base` was read from. Returns what an undo needs. */
export async function rewrite(
  ctx: Context,
  { note, linked_by }: Described,
  text: string,
  base: string | undefined,
) {
  if (linked_by !== ctx.caller.personId || !note)
    throw new Refusal(
      'forbidden',
      "Its description is a note in someone else's vault. Ask them to change it.",
    );
  const now = await open(ctx, note);
  if (base === undefined)
    throw new Refusal(
      'validation',
      'Its description is a linked note. Give description_base, from get_goal_progress.',
    );
  if (base !== baseOf(now.text)) throw noteChanged(quote(note));
  const bytes = withOpening(now.bytes, text);
  writeNote(ctx, now.vault, note, now.bytes, bytes);
  return { text: now.text, base: baseOf(openingOf(bytes)) };
}
