// Where a calendar comes from: a feed's address, or an uploaded file.
import { unescape as decode } from 'node:querystring';
import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { LIMITS, line } from '../../../core/fields.ts';
import { type Calendar, MOST_BYTES } from './calendar.ts';
import { readCopy, saveCopy } from './copy.ts';
import { markRefreshed } from './refresh.ts';

/** Line ends and backslashes double in JSON. */
export const MOST_REQUEST_BYTES = 1.2 * MOST_BYTES;

export const sourceArguments = {
  url: line(LIMITS.link).optional().describe("A feed's https:// or webcal:// address"),
  ics: z.string().optional().describe('In place of url: the text of an .ics file'),
  username: line().optional(),
  password: z.string().max(LIMITS.title).optional(),
};

type Source = z.output<z.ZodObject<typeof sourceArguments>>;

/** The refusal does not repeat the text, which may be a secret with a slip in it. */
function readAddress(text: string) {
  const spelt = text.replace(/^webcals?:/i, 'https:');
  const url = URL.canParse(spelt) ? new URL(spelt) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Refusal(
      'validation',
      'url must be an address that begins with https://, webcal:// or http://.',
    );
  const [username, password] = [url.username, url.password].map(
    (part) => decode(part).replaceAll('\0', '') || null,
  );
  return { url: url.origin + url.pathname + url.search, username, password };
}

export async function setSource(ctx: Context, calendar: Calendar, { url, ics, username, password }: Source) {
  const { db } = ctx;
  const row = db.updateTable('calendars').where('id', '=', calendar.id);
  if (url && ics) throw new Refusal('validation', 'Give either url or ics.');
  if ((username || password) && (ics || !(url ?? calendar.url)))
    throw new Refusal('validation', 'username and password go with a url. Leave them out for a file.');
  if (ics) {
    const copy = await readCopy(ctx.caller.workspaceId, calendar, ics);
    if (copy) await saveCopy(ctx, calendar, copy);
    db.send(row.set({ url: null, username: null, password: null }));
    markRefreshed(ctx, calendar.id);
  } else if (url || username || password) {
    // A new address never gets the old one's password.
    const feed = url ? readAddress(url) : calendar;
    db.send(
      row.set({ url: feed.url, username: username ?? feed.username, password: password ?? feed.password }),
    );
    ctx.enqueue('refresh-calendar', calendar.number);
  }
}
