import { sql } from 'kysely';
import { z } from 'zod';
import { TOOLSETS } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { line, list } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { createKey } from '../access/create-key.ts';
import { revokeWithDescendants } from '../access/keys.ts';

/**
 * Gives a new connection the policies and the stop on writes of the last one of its app or its agent, even if that
 * has ended: apps revoke their tokens, and register anew, on their own. Only the consent page grants `delegate`.
 */
function inheritControls({ db }: Context, id: string): void {
  db.send(sql`
    update keys k set (policies, writes_disabled_at) = (
      select coalesce(case when last.policies->>'delegate' = 'allow' then last.policies - 'delegate' else last.policies end, '{}')
        || k.policies, last.writes_disabled_at
      from (select) always left join (
        select policies, writes_disabled_at from keys o
        where o.person_id = k.person_id and o.id <> k.id and o.client_id is not null
          and (o.actor_id = k.actor_id or o.client_id = k.client_id)
        order by o.actor_id = k.actor_id desc, o.number desc limit 1) last on true)
    where k.id = ${id}`);
}

/** An app has one connection for each agent's name. */
async function revokeEarlier(ctx: Context, id: string): Promise<void> {
  const earlier = await ctx.db.rows(sql<{ id: string }>`
    select o.id from keys k join keys o on o.person_id = k.person_id and o.actor_id = k.actor_id
    where k.id = ${id} and o.id <> k.id and o.client_id = k.client_id and o.revoked_at is null`);
  for (const key of earlier) await revokeWithDescendants(ctx, key.id);
}

/** Only the consent page calls this, so it is not among the operations that the API serves. */
export const openConnection = (clientId: string) =>
  operation({
    name: 'open_connection',
    description: 'Make the key that an OAuth client works with.',
    returns: '{id}',
    callers: 'people',
    effect: 'adds',
    workspaceWide: true,
    input: {
      name: line(100),
      scope: z.enum(['write', 'read']),
      tools: list(z.enum(TOOLSETS)).min(1),
      project: line().optional(),
      delegate: z.boolean().optional(),
    },
    async run(ctx, input) {
      const { id } = await createKey.run(ctx, { ...input, expires: 'never' });
      // It lapses unless the client comes for its tokens. From then on it lasts as long as they do.
      ctx.db.send(sql`
        update keys set client_id = ${clientId}, expires_at = now() + interval '5 minutes' where id = ${id}`);
      inheritControls(ctx, id);
      await revokeEarlier(ctx, id);
      return { id };
    },
  });
