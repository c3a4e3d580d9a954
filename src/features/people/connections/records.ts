// What the OAuth provider remembers, each thing under the hash of its id.
import { sql } from 'kysely';
import type { Session } from '../../../platform/postgres/session.ts';
import { isLive } from '../access/keys.ts';
import { hashOf } from '../access/secrets.ts';

interface Name {
  kind: string;
  id: string;
}

interface NewRecord extends Name {
  payload: object;
  seconds: number;
  /** The connection that it comes from, and falls with. */
  keyId?: string;
  audience?: string;
}

const named = ({ kind, id }: Name) => sql`hash = ${hashOf(id)} and kind = ${kind}`;

/**
 * A client's parallel calls each refresh when they meet an expired token, and a reply can be lost.
 * So a refresh token may come again for a moment. Any other second use is a replay.
 */
const SPENT = sql`(consumed_at is not null and (kind <> 'RefreshToken' or consumed_at < now() - interval '10 seconds'))`;

/** A connection lasts as long as its last token. Its grant, and its client's registration, outlast it. */
async function keepAlive(db: Session, keyId: string, until: Date): Promise<void> {
  const [key] = await db.rows(sql<{ client_id: string }>`
    update keys set expires_at = greatest(expires_at, ${until}) where id = ${keyId} and ${isLive}
    returning client_id`);
  if (!key) return;
  for (const name of [
    { kind: 'Grant', id: keyId },
    { kind: 'Client', id: key.client_id },
  ])
    db.send(sql`update oauth_records set expires_at = now() + interval '1 year' where ${named(name)}`);
}

/** Needs a transaction. */
export async function saveRecord(db: Session, record: NewRecord): Promise<void> {
  const { kind, id, payload, seconds, keyId = null, audience = null } = record;
  const { expires_at } = await db.row(sql<{ expires_at: Date }>`
    insert into oauth_records (hash, kind, payload, key_id, audience, expires_at)
    values (${hashOf(id)}, ${kind}, ${JSON.stringify(payload)}, ${keyId}, ${audience},
      now() + make_interval(secs => ${seconds}))
    on conflict (hash, kind) do update set payload = excluded.payload, expires_at = excluded.expires_at
    returning expires_at`);
  if (keyId && kind.endsWith('Token')) await keepAlive(db, keyId, expires_at);
}

export async function findRecord(db: Session, name: Name) {
  const [row] = await db.rows(sql<{ payload: string; consumed: boolean }>`
    select payload, ${SPENT} as consumed from oauth_records r
    where ${named(name)} and expires_at > now()
      and (key_id is null or exists (select from keys where keys.id = r.key_id and ${isLive}))`);
  return row && { payload: JSON.parse(row.payload) as object, consumed: row.consumed };
}

/**
 * Uses up a code or refresh token, and keeps it a day at least, so that a replay is known for one.
 * Of several callers with one code, one is `in_time`. Refresh tokens that were issued side by side are used up
 * together, so that only one line of them goes on.
 */
export async function consumeRecord(db: Session, name: Name) {
  const [row] = await db.rows(sql<{ key_id: string; in_time: boolean }>`
    with found as (select key_id, consumed_at from oauth_records where ${named(name)}),
    used as (
      update oauth_records
      set consumed_at = coalesce(consumed_at, now()), expires_at = greatest(expires_at, now() + interval '1 day')
      where ${named(name)} and not ${SPENT} returning 1),
    siblings as (
      update oauth_records set consumed_at = now()
      where key_id = (select key_id from found where consumed_at is null)
        and kind = 'RefreshToken' and consumed_at is null and hash <> ${hashOf(name.id)})
    select key_id, exists (select from used) as in_time from found`);
  return row;
}

export async function deleteRecord(db: Session, name: Name): Promise<void> {
  await db.rows(sql`delete from oauth_records where ${named(name)}`);
}
