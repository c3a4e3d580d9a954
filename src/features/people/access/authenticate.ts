import { sql } from 'kysely';
import type {
  ActorKind,
  Policies,
  Role,
  Scope,
  StoredSettings,
  Toolset,
  Via,
} from '../../../../db/shapes.ts';
import type { Caller, Credential } from '../../../core/caller.ts';
import { accessVersion } from '../../../core/confirm-access.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Session } from '../../../platform/postgres/session.ts';

interface ActorRow {
  id: number;
  workspace_id: number;
  kind: ActorKind;
  name: string;
  person_id: number | null;
  shared: boolean;
  role: Role | null;
  settings: StoredSettings | null;
  timezone: string;
  paused: boolean;
  pause_reason: string | null;
  paused_at: Date | null;
  access_version: number;
}

interface KeyRow {
  key_id: string;
  scope: Scope;
  tools: Toolset[];
  project_id: string | null;
  expires_at: Date | null;
  ended: 'was revoked' | 'has expired' | null;
  policies: Policies;
  rate_limit: number | null;
  writes_disabled: boolean;
  unused_lately: boolean;
  claim?: Caller['claim'];
}

const ACTOR = sql.raw(
  `a.id, a.workspace_id, a.kind, a.name, a.person_id, a.shared, p.role, p.settings,
  w.timezone, w.paused_by is not null as paused, w.pause_reason, w.paused_at`,
);
const WITH_PERSON = sql.raw(`join workspaces w on w.id = a.workspace_id
  left join people p on p.id = coalesce(a.person_id, a.id)`);

function callerOf(actor: ActorRow, credential: Credential, via: Via): Caller {
  return {
    credential,
    via,
    workspaceId: actor.workspace_id,
    kind: actor.kind,
    actorId: actor.id,
    name: actor.name,
    personId: actor.person_id ?? actor.id,
    role: actor.role ?? 'member',
    shared: actor.shared,
    timezone: actor.settings?.timezone ?? actor.timezone,
    settings: actor.settings ?? {},
    accessVersion: actor.access_version,
    pause: { on: actor.paused, reason: actor.pause_reason, at: actor.paused_at },
    projectId: null,
  };
}

type KeyCredential = Credential & { kind: 'key' | 'task' | 'token' | 'connection' };

/** What a task key adds to the look-up of the key that made it. */
const BY_CLAIM = {
  column: sql.raw(`, json_build_object(
    'id', t.claim_id, 'taskId', t.id, 'task', t.number, 'runId', t.claim_run_id, 
    'branch', tk.branch, 'base', tk.base) as claim`),
  join: sql.raw(`join task_keys tk on tk.key_id = k.id and tk.key_hash = k.hash
    join tasks t on t.id = tk.task_id and t.claim_id = tk.claim_id and t.lease_expires_at > clock_timestamp()`),
};
const NO_CLAIM = { column: sql.raw(''), join: sql.raw('') };

function keyOf(credential: KeyCredential) {
  if (credential.kind === 'task') return sql`tk.hash = ${credential.hash}`;
  if (credential.kind === 'key') return sql`k.hash = ${credential.hash}`;
  if (credential.kind === 'connection') return sql`k.id = ${credential.keyId}`;
  return sql`k.id = (
    select t.key_id from oauth_records t
    where t.hash = ${credential.hash} and t.kind = 'AccessToken'
      and t.audience = ${credential.audience} and t.expires_at > now())`;
}

function turnedAway({ kind }: KeyCredential, ended: KeyRow['ended'] | undefined): string {
  if (kind === 'task')
    return 'This task key has ended with its claim, so the task is no longer yours. Stop work.';
  if (kind === 'key')
    return `This key ${ended ?? 'is not known to this server'}. A person can make a new one with \`nightdesk key create\`.`;
  return ended
    ? `This connection ${ended}. A person can connect the app again.`
    : 'This token has expired, or is not for this address. Refresh it, or connect again.';
}

async function byKey(db: Session, credential: KeyCredential, via: Via): Promise<Caller> {
  const claim = credential.kind === 'task' ? BY_CLAIM : NO_CLAIM;
  const [row] = await db.rows(sql<ActorRow & KeyRow>`
    select ${ACTOR}, ${accessVersion('k.id')}, k.id as key_id, k.scope, k.tools, k.project_id, k.expires_at,
      k.policies, k.rate_limit, k.writes_disabled_at is not null as writes_disabled,
      case when coalesce(k.revoked_at, p.removed_at) is not null then 'was revoked'
        when k.expires_at <= now() then 'has expired' end as ended,
      coalesce(k.last_used_at < now() - interval '1 minute', true) as unused_lately ${claim.column}
    from keys k ${claim.join} join actors a on a.id = k.actor_id ${WITH_PERSON}
    where ${keyOf(credential)}`);
  if (!row || row.ended) throw new Refusal('unauthenticated', turnedAway(credential, row?.ended));
  if (row.unused_lately) {
    await db.rows(sql`
      update keys set last_used_at = now()
      where id = (select id from keys where id = ${row.key_id} for no key update skip locked)`);
  }
  const caller = callerOf(row, credential, via);
  caller.key = {
    id: row.key_id,
    scope: row.scope,
    tools: row.tools,
    expiresAt: row.expires_at,
    policies: row.policies,
    rateLimit: row.rate_limit,
    writesDisabled: row.writes_disabled,
  };
  caller.projectId = row.project_id;
  caller.claim = row.claim;
  if (credential.kind === 'token') caller.credential = { kind: 'connection', keyId: row.key_id };
  return caller;
}

async function bySession(
  db: Session,
  credential: Credential & { kind: 'session' },
  via: Via,
): Promise<Caller> {
  const [row] = await db.rows(sql<ActorRow & { fresh: boolean }>`
    select ${ACTOR}, ${accessVersion()}, s.from_link and s.created_at > now() - interval '1 hour' as fresh
    from sessions s join actors a on a.id = s.person_id ${WITH_PERSON}
    where s.hash = ${credential.hash} and s.expires_at > now() and p.removed_at is null`);
  if (!row) throw new Refusal('unauthenticated', 'Your session has ended. Sign in again.');
  return { ...callerOf(row, credential, via), session: { hash: credential.hash, freshFromLink: row.fresh } };
}

export async function authenticate(db: Session, credential: Credential, via: Via): Promise<Caller> {
  if (credential.kind === 'session') return bySession(db, credential, via);
  if (credential.kind !== 'person' && credential.kind !== 'system') return byKey(db, credential, via);
  const which =
    credential.kind === 'person'
      ? sql`a.kind = 'person' and a.id = ${credential.personId} and p.removed_at is null`
      : sql`a.kind = 'system' and a.workspace_id = ${credential.workspaceId}`;
  const [row] = await db.rows(
    sql<ActorRow>`select ${ACTOR}, ${accessVersion()} from actors a ${WITH_PERSON} where ${which}`,
  );
  if (!row)
    throw new Refusal('unauthenticated', 'This account does not exist. Ask an owner of the workspace.');
  return callerOf(row, credential, via);
}

/** The same transaction with the server as the actor, for what no caller chose to do. */
export async function asSystem(ctx: Context): Promise<Context> {
  return ctx.as(
    await authenticate(ctx.db, { kind: 'system', workspaceId: ctx.caller.workspaceId }, 'system'),
  );
}
