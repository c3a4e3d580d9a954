import { z } from 'zod';
import { DayClock, dateArgument } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { document, line, list } from '../../../core/fields.ts';
import { lock } from '../../../core/locks.ts';
import { operation } from '../../../core/operation.ts';
import { noteChanged, vaultOf, writeNote } from '../vault/files.ts';
import { pageView, readFromVault } from './daily-note.ts';
import { notesOn, removeNote, saveNote } from './note.ts';

export const setDailyNote = operation({
  name: 'set_daily_note',
  description: "Write a day's page.",
  returns: '{date, daily_note: {text, base}}',
  callers: 'people',
  workspaceWide: true,
  effect: 'replaces',
  input: {
    text: document().optional(),
    date: dateArgument(),
    base: line(100).optional().describe('From get_day. If the page has changed since, nothing is written'),
    clear_fields: list(z.enum(['text'])).optional(),
  },
  async run(ctx, { text, base, ...input }) {
    if (text === undefined && !input.clear_fields)
      throw new Refusal('validation', 'Give either text, or clear_fields to empty the page.');
    const day = new DayClock(ctx.caller).date('date', input.date);
    lock(ctx, 'day', ctx.caller.personId);
    const { page } = await notesOn(ctx, day);
    const vault = await vaultOf(ctx);
    const file = vault ? { vault, ...(await readFromVault(vault, day)) } : undefined;
    const old = file?.bytes?.toString() ?? page?.text;
    // A note in the vault is also written from elsewhere, so it is never replaced unseen.
    if (base === undefined && file?.bytes?.length)
      throw new Refusal(
        'validation',
        `The page for ${day} is a note in your vault. Give base, from get_day.`,
      );
    if (base !== undefined && base !== pageView(old).base) throw noteChanged(`The page for ${day}`);
    if (file) {
      const newline = old?.includes('\r\n') ? '\r\n' : '\n';
      text = text?.replace(/\r?\n/g, newline);
      writeNote(ctx, file.vault, file.name, file.bytes, Buffer.from(text ?? ''));
    } else if (text !== undefined) await saveNote(ctx, { day, text, is_page: true });
    else if (page) await removeNote(ctx, page.id);
    ctx.record({ type: 'daily_note.written' });
    return { date: day, daily_note: pageView(text, file?.name) };
  },
});
