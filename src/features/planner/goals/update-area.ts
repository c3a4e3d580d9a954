import { z } from 'zod';
import { compact } from '../../../core/compact.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { foldCase } from '../../../core/text.ts';
import { COLORS } from '../../../core/words.ts';
import { checkTitleFree, idOf } from './aim.ts';
import { lockGoals } from './save.ts';

export const updateArea = operation({
  name: 'update_area',
  description: 'Rename or recolour an area.',
  returns: '{area}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { area: line(), title: line().optional(), color: z.enum(COLORS).optional() },
  async run(ctx, { area: name, title, color }) {
    if (!title && !color) throw new Refusal('validation', 'Give title or color.');
    lockGoals(ctx);
    const id = await idOf(ctx, 'area', name);
    if (title) await checkTitleFree(ctx, 'area', title, id);
    const area = await ctx.db
      .updateTable('areas')
      .set({ title, title_key: title && foldCase(title), color })
      .where('id', '=', id)
      .returning(['id', 'title', 'color'])
      .executeTakeFirstOrThrow();
    ctx.record({ type: 'area.updated', data: { title: area.title } });
    return { area: compact(area) };
  },
});
