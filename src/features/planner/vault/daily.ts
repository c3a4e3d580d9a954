import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../../../core/errors.ts';

const OPTIONS = z.object({ folder: z.string().optional(), format: z.string().optional() });

/** Where Obsidian's Daily notes plugin keeps a date's note. */
export async function dailyNoteName(vault: string, date: string): Promise<string> {
  const { folder = '', format } = await readFile(join(vault, '.obsidian/daily-notes.json'), 'utf8')
    .then((text) => OPTIONS.parse(JSON.parse(text)))
    .catch((error): z.output<typeof OPTIONS> => {
      if (error.code === 'ENOENT') return {};
      throw new Refusal('precondition_failed', "The vault's .obsidian/daily-notes.json cannot be read.");
    });
  // Obsidian's formats are Moment's.
  const name = format ? (await import('moment')).default.utc(date).format(format) : date;
  return join('.', folder.trim(), `${name}.md`);
}
