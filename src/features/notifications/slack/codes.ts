// One-time codes, which prove to the Slack app who a person is.
import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { actFor, hashOf, withinCallersLife } from '../../people/index.ts';
import { link, type SlackLink } from './links.ts';

/** Sixteen of these hold 69 bits. Slack would turn digits into a phone link, and vowels would spell words. */
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';
const GROUP = `[${LETTERS}]{4}`;
const CODE = new RegExp(`(?<![a-z])${GROUP}([\\p{Pd} ]?)${GROUP}\\1${GROUP}\\1${GROUP}(?![a-z])`, 'iu');
const LIFE_MS = 24 * 60 * 60 * 1000;

const hashOfCode = (code: string) => hashOf(code.toUpperCase().replace(/[^A-Z]/g, ''));

/** The code in a message, however it was typed or pasted. */
export const codeIn = (text: string) => CODE.exec(text)?.[0];

/** A code for the calling person. It replaces their earlier one. */
export function makeSlackCode(ctx: Context) {
  const group = () => Array.from({ length: 4 }, () => LETTERS[randomInt(LETTERS.length)]).join('');
  const code = Array.from({ length: 4 }, group).join('-');
  const expiresAt = withinCallersLife(ctx, new Date(Date.now() + LIFE_MS)) as Date;
  ctx.db.send(sql`
    insert into slack_codes values (${ctx.caller.personId}, ${hashOfCode(code)}, ${expiresAt})
    on conflict (person_id) do update set hash = excluded.hash, expires_at = excluded.expires_at`);
  return { code, expires_at: expiresAt.toISOString() };
}

/** Uses up a code, inside the transaction that is open on `db`, and links its person to the sender. */
export async function redeemSlackCode(db: Session, url: string, code: string, sender: SlackLink) {
  const [found] = await db.rows(sql<{ id: number; person: string; workspace: string }>`
    delete from slack_codes c using actors a join workspaces w on w.id = a.workspace_id
    where c.hash = ${hashOfCode(code)} and c.expires_at > now() and a.id = c.person_id
    returning a.id, a.name as person, w.name as workspace`);
  if (!found) {
    throw new Refusal(
      'unauthenticated',
      'That code is wrong, was used or has expired. Get a new one in the Control Room, under Settings, Slack.',
    );
  }
  await actFor(db, { personId: found.id, url }, (ctx) => link(ctx, sender));
  return found;
}
