import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { checkRoom, everyDay, weeklyArguments, weeklyColumns, weeklyView } from './weekly.ts';

export const addRoutine = operation({
  name: 'add_routine',
  description:
    'Add a fixed part of your week, which no task may overlap. With no start it is all day, and takes up no time.',
  returns: '{routine}',
  callers: 'people',
  workspaceWide: true,
  effect: 'adds',
  input: { ...weeklyArguments, title: line() },
  async run(ctx, input) {
    const { db, caller } = ctx;
    await checkRoom(ctx, 'routines');
    const columns = weeklyColumns(input, everyDay(input.title));
    const { id } = await db
      .insertInto('routines')
      .values({ ...columns, workspace_id: caller.workspaceId, person_id: caller.personId })
      .returning('id')
      .executeTakeFirstOrThrow();
    ctx.record({ type: 'routine.added' });
    return { routine: weeklyView({ id, ...columns }) };
  },
});
