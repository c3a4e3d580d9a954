import { Refusal } from '../../../core/errors.ts';
import { uuid } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { removeNote } from './note.ts';

export const deleteNote = operation({
  name: 'delete_note',
  description: 'Delete a note, by its id.',
  returns: '{deleted: true}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'replaces',
  input: { note: uuid() },
  async run(ctx, input) {
    const gone = await removeNote(ctx, input.note);
    if (!gone || gone.is_page)
      throw new Refusal('not_found', `There is no note ${input.note}. See list_notes.`);
    // What an agent deletes is kept for an undo. What a person deletes is gone.
    ctx.record({ type: 'note.deleted', before: ctx.caller.kind === 'agent' ? { ...gone } : { id: gone.id } });
    return { deleted: true };
  },
});
