import { sql } from 'kysely';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { foldCase } from '../../../core/text.ts';
import { aimArguments, checkTitleFree } from './aim.ts';
import { checkRoomForGoal, fillAim, lockGoals } from './save.ts';

export const addGoal = operation({
  name: 'add_goal',
  description: 'Add a goal, which groups projects. The whole workspace sees it.',
  returns: '{goal}',
  callers: 'anyone',
  toolset: 'day',
  effect: 'adds',
  workspaceWide: true,
  input: { title: line(), area: line().optional(), ...aimArguments },
  peopleOnly: ['note'],
  async run(ctx, { title, area, ...input }) {
    const { db, caller } = ctx;
    lockGoals(ctx);
    await checkTitleFree(ctx, 'goal', title);
    await checkRoomForGoal(ctx);
    const { id } = await db.row(sql<{ id: string }>`
      insert into goals (workspace_id, title, title_key, created_by)
      values (${caller.workspaceId}, ${title}, ${foldCase(title)}, ${caller.actorId}) returning id`);
    ctx.record({ type: 'goal.added', data: { title }, before: { id } });
    return { goal: await fillAim(ctx, 'goal', id, { ...input, above: area }) };
  },
});
