import { sql } from 'kysely';
import { uuid } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { keyTopic } from '../../core/pipeline.ts';
import { findKey, lockKeys } from './keys.ts';

export const revokeKey = operation({
  name: 'revoke_key',
  description: 'Revoke a key, and every key that was made with it. It holds from the next call.',
  returns: '{revoked: [{id, name}]}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { id: uuid() },
  async run(ctx, input) {
    await lockKeys(ctx);
    const { id } = await findKey(ctx, input.id);
    const revoked = await ctx.db.rows(sql<{ id: string; name: string }>`
      with recursive family as (
        select ${id}::uuid as id union select k.id from keys k join family on k.made_by_key_id = family.id)
      update keys set revoked_at = now() where id in (select id from family) and revoked_at is null
      returning id, name`);
    for (const key of revoked) {
      ctx.record({ type: 'key.revoked', data: { name: key.name } });
      ctx.wake(keyTopic(key.id));
    }
    return { revoked };
  },
});
