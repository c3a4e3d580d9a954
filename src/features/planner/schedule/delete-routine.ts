import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { findWeekly, weeklyView } from './weekly.ts';

export const deleteRoutine = operation({
  name: 'delete_routine',
  description: 'Delete a routine.',
  returns: '{routine}',
  callers: 'people',
  workspaceWide: true,
  effect: 'replaces',
  input: { routine: line() },
  async run(ctx, input) {
    const routine = await findWeekly(ctx, 'routines', input.routine);
    ctx.db.send(ctx.db.deleteFrom('routines').where('id', '=', routine.id));
    ctx.record({ type: 'routine.deleted' });
    return { routine: weeklyView(routine) };
  },
});
