import { uuid } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { findKey, lockKeys, revokeWithDescendants } from './keys.ts';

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
    return { revoked: await revokeWithDescendants(ctx, id) };
  },
});
