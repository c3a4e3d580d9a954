import type { Reversals } from '../../../core/reversals.ts';
import { type Note, removeNote, saveNote } from './note.ts';

const subject = ({ id }: { id?: unknown }) => `note/${id}`;

export const noteReversals: Reversals = {
  'note.added': { what: 'Added a note', subject, reverse: (ctx, { id }) => removeNote(ctx, String(id)) },
  'note.deleted': { what: 'Deleted a note', subject, reverse: (ctx, note) => saveNote(ctx, note as Note) },
};
