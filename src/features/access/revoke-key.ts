import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { uuid } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { keyTopic } from '../../core/pipeline.ts';
import { findKey, lockKeys } from './keys.ts';

export async function revokeFamily(ctx: Context, id: string) {
  const revoked = await ctx.db.rows(sql<{ id: string; name: string; person_id: number }>`
    with recursive family as (
      select ${id}::uuid as id union select k.id from keys k join family on k.made_by_key_id = family.id)
    update keys set revoked_at = now() where id in (select id from family) and revoked_at is null
    returning id, name, person_id`);
  for (const { id, name, person_id } of revoked) {
    ctx.record({ type: 'key.revoked', person_id, data: { name } });
    ctx.wake(keyTopic(id));
  }
  return revoked.map(({ id, name }) => ({ id, name }));
}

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
    return { revoked: await revokeFamily(ctx, id) };
  },
});
