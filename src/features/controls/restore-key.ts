import { sql } from 'kysely';
import { uuid } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { closeDecision, lockDecisions } from '../decisions/index.ts';
import { enableWrites, findKey, keyView } from '../people/index.ts';

export const restoreKey = operation({
  name: 'restore_key',
  description: 'Let a key write again, after it was stopped for ignoring its rate limit.',
  returns: '{key}',
  callers: 'people',
  effect: 'sets',
  workspaceWide: true,
  input: { id: uuid() },
  async run(ctx, { id }) {
    await findKey(ctx, id);
    const asking = sql`d.workspace_id = ${ctx.caller.workspaceId} and d.status = 'open' and d.call_hash = ${`restore ${id}`}`;
    for (const decision of await lockDecisions(ctx, asking))
      closeDecision(ctx, decision, 'answered', { choice: 'allow', label: 'Allow' });
    await enableWrites(ctx, id);
    return { key: keyView(await findKey(ctx, id)) };
  },
});
