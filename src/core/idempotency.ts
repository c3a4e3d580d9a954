import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Session } from '../platform/postgres/session.ts';
import type { Caller } from './caller.ts';
import type { Context } from './context.ts';
import { Refusal } from './errors.ts';
import { resolveFields } from './pipelined.ts';
import type { Call } from './steps.ts';

export const KEEP_REPLIES_DAYS = 7;

/** The same for two calls that would do the same. */
export const hashOfCall = ({ projectId }: Caller, { operation, input }: Call) =>
  createHash('sha256')
    .update(JSON.stringify([operation.name, projectId, input]))
    .digest('base64url');

const ownKey = ({ actorId }: Caller, { key }: Call) => sql`actor_id = ${actorId} and key = ${key}`;

/** The first result of a call that has been made before with this key. */
export async function replay(db: Session, caller: Caller, call: Call): Promise<object | undefined> {
  const [first] = await db.rows(
    sql<{
      call_hash: string;
      reply: object;
    }>`select call_hash, reply from saved_replies where ${ownKey(caller, call)}`,
  );
  if (first && first.call_hash !== hashOfCall(caller, call)) {
    throw new Refusal(
      'conflict',
      'This idempotency_key was used for a different call. Use a new key for a new call.',
    );
  }
  return first && { ...first.reply, replayed: true };
}

/**
 * Runs `work` once for the caller's key, and gives a repeat the first result.
 * The reservation commits with the work, so a simultaneous repeat waits for it and a failure frees the key.
 */
export async function once(ctx: Context, call: Call, work: () => Promise<object>): Promise<object> {
  const { db, caller } = ctx;
  const reserved = await db.rows(sql`
    insert into saved_replies (workspace_id, actor_id, key, call_hash)
    values (${caller.workspaceId}, ${caller.actorId}, ${call.key}, ${hashOfCall(caller, call)})
    on conflict do nothing returning 1`);
  // Read in a second statement, because the first one's snapshot is older than the row it waited for.
  if (reserved.length === 0) return (await replay(db, caller, call)) ?? once(ctx, call, work);

  const result = await work().then(resolveFields);
  const kept = Object.entries(result).filter(([field]) => !call.operation.secrets?.includes(field));
  db.send(
    sql`update saved_replies set reply = ${JSON.stringify(Object.fromEntries(kept))} where ${ownKey(caller, call)}`,
  );
  return result;
}
