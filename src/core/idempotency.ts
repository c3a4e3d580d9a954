import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Context } from './context.ts';
import { Refusal } from './errors.ts';
import type { Operation } from './operation.ts';

export const KEEP_REPLIES_DAYS = 7;

/**
 * Runs `work` once for the caller's key, and gives a repeat the first result.
 * The reservation commits with the work, so a simultaneous repeat waits for it and a failure frees the key.
 */
export async function once(
  ctx: Context,
  call: { operation: Operation; input: object; key: string },
  work: () => Promise<object>,
): Promise<object> {
  const { db, caller } = ctx;
  const hash = createHash('sha256')
    .update(JSON.stringify([call.operation.name, caller.projectId, call.input]))
    .digest('base64url');
  const mine = sql`actor_id = ${caller.actorId} and key = ${call.key}`;

  const reserved = await db.rows(sql`
    insert into saved_replies (workspace_id, actor_id, key, call_hash)
    values (${caller.workspaceId}, ${caller.actorId}, ${call.key}, ${hash})
    on conflict do nothing returning 1`);
  if (reserved.length > 0) {
    const result = await work();
    const kept = Object.entries(result).filter(([field]) => !call.operation.secrets?.includes(field));
    db.send(sql`update saved_replies set reply = ${JSON.stringify(Object.fromEntries(kept))} where ${mine}`);
    return result;
  }

  // A second statement, because the first one's snapshot is older than the row it waited for.
  const first = await db.row(
    sql<{ call_hash: string; reply: object }>`select call_hash, reply from saved_replies where ${mine}`,
  );
  if (first.call_hash !== hash) {
    throw new Refusal(
      'conflict',
      'This idempotency_key was used for a different call. Use a new key for a new call.',
    );
  }
  return { ...first.reply, replayed: true };
}
