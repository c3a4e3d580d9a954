import { operation } from '../../../core/operation.ts';
import { allWeekly, weeklyView } from './weekly.ts';

export const listRoutines = operation({
  name: 'list_routines',
  description: 'List your routines.',
  returns: '{items: [{id, title, days, start?, end?, all_day?}], total}',
  callers: 'people',
  workspaceWide: true,
  effect: 'reads',
  input: {},
  async run(ctx) {
    const items = (await allWeekly(ctx, 'routines', ctx.caller.personId)).map(weeklyView);
    return { items, total: items.length };
  },
});
