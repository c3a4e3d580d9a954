import { sql } from 'kysely';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { idOf } from './aim.ts';
import { lockGoals } from './save.ts';

export const deleteArea = operation({
  name: 'delete_area',
  description: 'Delete an area. Its goals stay, in none.',
  returns: '{area}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { area: line() },
  async run(ctx, input) {
    lockGoals(ctx);
    const area = await ctx.db.row(
      sql<{
        id: string;
        title: string;
      }>`delete from areas where id = ${await idOf(ctx, 'area', input.area)} returning id, title`,
    );
    ctx.record({ type: 'area.deleted', data: { title: area.title } });
    return { area };
  },
});
