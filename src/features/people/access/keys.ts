import { sql } from 'kysely';
import type { Policies, Scope, Toolset } from '../../../../db/shapes.ts';
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { lock } from '../../../core/locks.ts';
import { keyTopic } from '../../../core/pipeline.ts';
import { atLimit } from '../../../core/refusals.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { hashOf, newKey } from './secrets.ts';

const MOST_LIVE_KEYS = 100;

export const isLive = sql<boolean>`(keys.revoked_at is null and coalesce(keys.expires_at > now(), true))`;

interface Grant {
  name: string;
  actor_id: number;
  scope: Scope;
  tools: Toolset[];
  project_id: string | null;
  expires_at: Date | null;
  rate_limit?: number;
  policies?: Policies;
}

/** A key never outlives the key that made it. */
export function withinCallersLife({ caller }: Context, expiresAt: Date | null): Date | null {
  const limit = caller.key?.expiresAt;
  return limit && (!expiresAt || expiresAt > limit) ? limit : expiresAt;
}

/** Serialises changes to a person's keys, so that none is made by a key that is being revoked. */
export async function lockKeys(ctx: Context): Promise<void> {
  lock(ctx, 'keys', ctx.caller.personId);
  if (!ctx.caller.key) return;
  const live = await ctx.db
    .selectFrom('keys')
    .select('id')
    .where('id', '=', ctx.caller.key.id)
    .where(isLive)
    .execute();
  if (live.length === 0) throw new Refusal('unauthenticated', 'This key has just been revoked. Use another.');
}

export async function issueKey(ctx: Context, grant: Grant): Promise<{ key: string; id: string }> {
  const { db, caller } = ctx;
  await lockKeys(ctx);
  const live = await ownKeys(ctx).select('keys.id').where(isLive).execute();
  if (live.length >= MOST_LIVE_KEYS) {
    throw atLimit(`You have ${MOST_LIVE_KEYS} live keys`, 'Revoke one first');
  }
  const { key, stored } = newKey();
  const { id } = await db
    .insertInto('keys')
    .values({
      ...grant,
      ...stored,
      workspace_id: caller.workspaceId,
      person_id: caller.personId,
      made_by_key_id: caller.key?.id,
      expires_at: withinCallersLife(ctx, grant.expires_at),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  ctx.record({ type: 'key.created', data: { name: grant.name } });
  return { key, id };
}

/** A key with all of the calling person's rights, for their CLI. */
export function issuePersonalKey(ctx: Context, name: string) {
  const actor_id = ctx.caller.personId;
  return issueKey(ctx, { name, actor_id, scope: 'write', tools: [], project_id: null, expires_at: null });
}

export async function isKnownKey(db: Session, key: string): Promise<boolean> {
  return (await db.selectFrom('keys').select('id').where('hash', '=', hashOf(key)).execute()).length > 0;
}

const ownKeys = ({ db, caller }: Context) =>
  db.selectFrom('keys').where('keys.person_id', '=', caller.personId);

export function keyRows(ctx: Context) {
  return ownKeys(ctx)
    .innerJoin('actors', 'actors.id', 'keys.actor_id')
    .leftJoin('projects', 'projects.id', 'keys.project_id')
    .select([
      'keys.id',
      'keys.number',
      'keys.name',
      'prefix',
      'client_id',
      'scope',
      'tools',
      'rate_limit',
      'keys.created_at',
    ])
    .select(['last_used_at', 'expires_at', 'revoked_at', 'kind', 'shared', 'projects.title as project'])
    .select(['policies', 'writes_disabled_at', isLive.as('live')]);
}

type KeyRow = Awaited<ReturnType<ReturnType<typeof keyRows>['execute']>>[number];

export async function findKey(ctx: Context, id: string): Promise<KeyRow> {
  const key = await keyRows(ctx).where('keys.id', '=', id).executeTakeFirst();
  if (!key) throw new Refusal('not_found', `You have no key ${id}. list_keys shows yours.`);
  return key;
}

export function keyView(key: KeyRow) {
  const ended = key.revoked_at ? 'revoked' : 'expired';
  return compact({
    id: key.id,
    name: key.name,
    prefix: key.prefix,
    status: key.live ? 'live' : ended,
    person: flag(key.kind === 'person'),
    connection: flag(key.client_id !== null),
    shared: flag(key.shared),
    scope: key.scope,
    tools: key.tools,
    project: key.project,
    rate_limit: key.rate_limit,
    policies: Object.keys(key.policies).length > 0 ? key.policies : null,
    writes_disabled: flag(key.writes_disabled_at !== null),
    created_at: key.created_at.toISOString(),
    last_used_at: key.last_used_at?.toISOString(),
    expires_at: key.expires_at?.toISOString(),
  });
}

/** Lets a stopped key of the caller's write again. The id may be from an imported permission, so any other is passed over. */
export async function enableWrites(ctx: Context, id: string): Promise<void> {
  const own = sql`id::text = ${id} and person_id = ${ctx.caller.personId}`;
  ctx.db.send(sql`delete from rates where key_id = (select id from keys where ${own})`);
  const [key] = await ctx.db.rows(sql<{ name: string }>`
    update keys set writes_disabled_at = null where ${own} and writes_disabled_at is not null returning name`);
  if (key) ctx.record({ type: 'key.restored', data: key });
}

/** Revokes a key, and every key that was made with it. */
export async function revokeWithDescendants(ctx: Context, id: string) {
  const revoked = await ctx.db.rows(sql<{ id: string; name: string; person_id: number }>`
    with recursive descendants as (
      select ${id}::uuid as id union select k.id from keys k join descendants on k.made_by_key_id = descendants.id)
    update keys set revoked_at = now() where id in (select id from descendants) and revoked_at is null
    returning id, name, person_id`);
  for (const { id, name, person_id } of revoked) {
    ctx.record({ type: 'key.revoked', person_id, data: { name } });
    ctx.wake(keyTopic(id));
  }
  return revoked.map(({ id, name }) => ({ id, name }));
}
