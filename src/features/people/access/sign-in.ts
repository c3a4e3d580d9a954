import { sql } from 'kysely';
import type { Caller } from '../../../core/caller.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { hashOf, newSecret } from './secrets.ts';

/** A link that signs the calling person in once, within a day. It replaces their earlier ones. */
export function makeSignInLink({ db, caller, url }: Context): string {
  const token = newSecret();
  db.send(sql`delete from sign_in_links where person_id = ${caller.personId}`);
  db.send(
    sql`insert into sign_in_links values (${hashOf(token)}, ${caller.personId}, now() + interval '1 day')`,
  );
  return `${url}/sign-in/${token}`;
}

/** Uses up a sign-in link, and returns whose it was. */
export async function redeemSignInLink(db: Session, token: string): Promise<number> {
  const [link] = await db.rows(sql<{ person_id: number }>`
    delete from sign_in_links where hash = ${hashOf(token)} and expires_at > now() returning person_id`);
  if (link) return link.person_id;
  throw new Refusal(
    'unauthenticated',
    'This link was used or has expired. `nightdesk admin sign-in-link`, on the server, makes a new one.',
  );
}

export async function hasPassword(db: Session, personId: number): Promise<boolean> {
  const found = await db.rows(sql`select from people where id = ${personId} and password_hash is not null`);
  return found.length > 0;
}

/** Whether the caller can set a password without giving the current one. */
export const mayResetPassword = ({ session }: Caller, hasOne: boolean) =>
  session !== undefined && (session.freshFromLink || !hasOne);
