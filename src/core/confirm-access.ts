import { sql } from 'kysely';
import { sqlStateOf } from '../platform/postgres/outage.ts';
import type { Context } from './context.ts';

/**
 * Fails the transaction if the caller's key, session, role, policies or pause have changed since it was
 * authenticated. It must be the last statement before the commit: the migration `access-versions` says why.
 */
export function confirmAccess({ db, caller }: Context): void {
  const { kind, key, personId, workspaceId, accessVersion } = caller;
  if (kind === 'system') return;
  const subjects = [`person:${personId}`];
  if (key) subjects.push(`key:${key.id}`);
  if (kind === 'agent') subjects.push(`pause:${workspaceId}`);
  const values = [`{${subjects}}`, accessVersion, key?.expiresAt ?? null].map((value) => sql.lit(value));
  db.sendWithCommit(sql`select confirm_access(${sql.join(values)})`);
}

/** The version that `confirmAccess` expects, for actor `a` with their person `p`, and the key whose id is in `key`. */
export const accessVersion = (key = 'null') =>
  sql.raw(`(select coalesce(sum(version), 0) from access_versions where subject in (
    'person:' || p.id, 'key:' || ${key}, case when a.kind = 'agent' then 'pause:' || a.workspace_id end)) as access_version`);

export const isAccessChanged = (error: unknown) => sqlStateOf(error) === 'ND001';
