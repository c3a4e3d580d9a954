import { DayClock, dateArgument, zoneArgument } from '../../../core/day-clock.ts';
import { note } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { noteView, saveNote } from './note.ts';

export const addNote = operation({
  name: 'add_note',
  description: "Keep a timestamped thought on the person's day.",
  returns: '{note: {id, date, text, at}, timezone}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'adds',
  input: { text: note(), date: dateArgument(), timezone: zoneArgument() },
  async run(ctx, input) {
    const clock = new DayClock(ctx.caller, input.timezone);
    const saved = await saveNote(ctx, { day: clock.date('date', input.date), text: input.text });
    ctx.record({ type: 'note.added', before: { id: saved.id } });
    return { note: noteView(saved, clock.timezone), timezone: clock.timezone };
  },
});
