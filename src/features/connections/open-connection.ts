import { sql } from 'kysely';
import { z } from 'zod';
import { TOOLSETS } from '../../../db/shapes.ts';
import { line, list } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { createKey } from '../access/index.ts';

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
      return { id };
    },
  });
