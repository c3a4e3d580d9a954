import { z } from 'zod';
import { compact } from '../../../core/compact.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { foldCase } from '../../../core/text.ts';
import { COLORS } from '../../../core/words.ts';
import { checkTitleFree } from './aim.ts';
import { lockGoals } from './save.ts';

export const addArea = operation({
  name: 'add_area',
  description: 'Add an area of life or work, which groups goals. The whole workspace sees it.',
  returns: '{area}',
  callers: 'people',
  effect: 'adds',
  workspaceWide: true,
  input: { title: line(), color: z.enum(COLORS).optional() },
  async run(ctx, { title, color }) {
    lockGoals(ctx);
    await checkTitleFree(ctx, 'area', title);
    const area = await ctx.db
      .insertInto('areas')
      .values({ workspace_id: ctx.caller.workspaceId, title, title_key: foldCase(title), color })
      .returning(['id', 'title', 'color'])
      .executeTakeFirstOrThrow();
    ctx.record({ type: 'area.added', data: { title } });
    return { area: compact(area) };
  },
});
