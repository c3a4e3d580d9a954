import { sql } from 'kysely';
import { z } from 'zod';
import { operation } from '../../../core/operation.ts';
import { countOf, page, pageArguments } from '../../../core/paging.ts';
import { isLive, keyRows, keyView } from './keys.ts';

export const listKeys = operation({
  name: 'list_keys',
  description: 'List your live keys, oldest first.',
  returns: 'a list of keys, without their secrets',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  input: { all: z.boolean().optional().describe('Revoked and expired keys too'), ...pageArguments },
  run(ctx, input) {
    const keys = input.all ? keyRows(ctx) : keyRows(ctx).where(isLive);
    return page(ctx, {
      of: ['keys', input],
      count: countOf(sql`${keys} keys`),
      rows: ([after = 0], limit) =>
        keys.where('keys.number', '>', after).orderBy('keys.number').limit(limit).execute(),
      position: ({ number }) => [number],
      item: keyView,
    });
  },
});
