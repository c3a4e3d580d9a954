import { sql } from 'kysely';
import type { Database } from '../../platform/postgres/database.ts';
import type { Session } from '../../platform/postgres/session.ts';
import { hashOf, newSecret } from './access/secrets.ts';

export const SESSION_DAYS = 30;

/** Someone who is not yet a caller, and what serves them. */
export interface Visitor {
  database: Database;
  /** The server's public address. */
  url: string;
  /** Where their requests come from. */
  address: string;
}

export interface SignedIn {
  /** For the cookie. Only its hash is kept. */
  token: string;
}

/** Needs a transaction. */
export function startSession(db: Session, personId: number, { fromLink = false } = {}): SignedIn {
  const token = newSecret();
  db.send(sql`delete from sessions where person_id = ${personId} and expires_at <= now()`);
  db.send(sql`
    insert into sessions (hash, person_id, from_link, expires_at)
    values (${hashOf(token)}, ${personId}, ${fromLink}, now() + make_interval(days => ${SESSION_DAYS}))`);
  return { token };
}

/** Returns the session's workspace, if there was such a session. */
export async function endSession(db: Session, token: string): Promise<number | undefined> {
  const [ended] = await db.rows(sql<{ workspace_id: number }>`
    delete from sessions s using people p where s.hash = ${hashOf(token)} and p.id = s.person_id
    returning p.workspace_id`);
  return ended?.workspace_id;
}

/** Ends a person's sessions, but for the one with the hash `keep`, and the links that could start another. */
export function signOutEverywhere(db: Session, personId: number, keep = ''): void {
  db.send(sql`delete from sign_in_links where person_id = ${personId}`);
  db.send(sql`delete from sessions where person_id = ${personId} and hash <> ${keep}`);
}
