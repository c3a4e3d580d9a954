import { sql } from 'kysely';
import { uuid } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import type { Pipeline } from '../../../core/pipeline.ts';
import type { Database } from '../../../platform/postgres/database.ts';
import { revokeWithDescendants } from '../access/keys.ts';

const end = operation({
  name: 'end_connection',
  description: 'Revoke a connection that its client gave up, or whose code or refresh token was used twice.',
  returns: '{revoked: [{id, name}]}',
  callers: 'system',
  effect: 'replaces',
  input: { id: uuid() },
  run: async (ctx, { id }) => ({ revoked: await revokeWithDescendants(ctx, id) }),
});

/** Revokes a connection in the server's name. Its codes and tokens count only while it is live. */
export async function endConnection(
  { database, pipeline }: { database: Database; pipeline: Pipeline },
  id: string,
): Promise<void> {
  const { workspace_id: workspaceId } = await database.session((db) =>
    db.row(sql<{ workspace_id: number }>`select workspace_id from keys where id = ${id}`),
  );
  await pipeline.call(await pipeline.authenticate({ kind: 'system', workspaceId }, 'system'), end, { id });
}
