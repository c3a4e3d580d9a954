import { z } from 'zod';
import { line, list } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { findWeekly, weeklyArguments, weeklyColumns, weeklyView } from './weekly.ts';

export const updateRoutine = operation({
  name: 'update_routine',
  description: 'Change a routine. Tasks that it now overlaps stay where they are.',
  returns: '{routine}',
  callers: 'people',
  workspaceWide: true,
  effect: 'replaces',
  input: {
    routine: line(),
    ...weeklyArguments,
    clear_fields: list(z.enum(['start']))
      .optional()
      .describe('start makes it all day'),
  },
  async run(ctx, input) {
    const old = await findWeekly(ctx, 'routines', input.routine);
    const columns = weeklyColumns(
      input,
      input.clear_fields ? { ...old, start_time: null, end_time: null } : old,
    );
    ctx.db.send(ctx.db.updateTable('routines').set(columns).where('id', '=', old.id));
    ctx.record({ type: 'routine.updated' });
    return { routine: weeklyView({ id: old.id, ...columns }) };
  },
});
