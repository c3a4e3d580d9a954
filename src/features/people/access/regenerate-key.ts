import { Refusal } from '../../../core/errors.ts';
import { uuid } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { keyTopic } from '../../../core/pipeline.ts';
import { findKey, keyView, lockKeys, withinCallersLife } from './keys.ts';
import { newKey } from './secrets.ts';

export const regenerateKey = operation({
  name: 'regenerate_key',
  description:
    "Give an agent's key, or the key you are using, a new secret. The old one stops working at once.",
  returns: '{key, id, …}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { id: uuid() },
  secrets: ['key'],
  async run(ctx, { id }) {
    await lockKeys(ctx);
    const old = await findKey(ctx, id);
    const isCallers = id === ctx.caller.key?.id;
    if (!old.live)
      throw new Refusal('conflict', 'That key is revoked or expired. Make a new one with create_key.');
    if (old.client_id !== null) {
      throw new Refusal(
        'precondition_failed',
        'That is a connection, whose app renews its own tokens. Revoke it, and connect the app again.',
      );
    }
    // Otherwise a short-lived key could take the place of the lasting key that made it.
    if (old.kind === 'person' && !isCallers) {
      throw new Refusal(
        'forbidden',
        'A personal key can only regenerate itself. Revoke that one and make another.',
      );
    }
    const { key, stored } = newKey();
    const lineage = {
      made_by_key_id: ctx.caller.key?.id ?? null,
      expires_at: withinCallersLife(ctx, old.expires_at),
    };
    ctx.db.send(
      ctx.db
        .updateTable('keys')
        .set({ ...stored, ...(!isCallers && lineage) })
        .where('id', '=', id),
    );
    ctx.record({ type: 'key.regenerated', data: { name: old.name } });
    ctx.wake(keyTopic(id));
    return { key, ...keyView(await findKey(ctx, id)) };
  },
});
