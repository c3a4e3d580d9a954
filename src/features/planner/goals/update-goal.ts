import { z } from 'zod';
import { line, list } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { CLEARABLE, editArguments } from './aim.ts';
import { editAim } from './save.ts';

export const updateGoal = operation({
  name: 'update_goal',
  description: 'Change a goal. Completing it needs all its projects completed.',
  returns: '{goal}',
  callers: 'anyone',
  toolset: 'day',
  effect: 'replaces',
  workspaceWide: true,
  input: {
    goal: line(),
    area: line().optional(),
    ...editArguments,
    clear_fields: list(z.enum([...CLEARABLE, 'area'])).optional(),
  },
  peopleOnly: ['note'],
  async run(ctx, { goal, area, ...input }) {
    return { goal: (await editAim(ctx, 'goal', goal, { ...input, above: area })).view };
  },
});
