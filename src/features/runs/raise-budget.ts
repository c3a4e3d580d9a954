import { Refusal } from '../../core/errors.ts';
import { operation } from '../../core/operation.ts';
import { capArguments, changeSettings } from '../people/index.ts';
import { databaseNow, readBudget } from './budget.ts';
import { nightOf } from './night.ts';

export const raiseBudget = operation({
  name: 'raise_budget',
  description:
    'Set caps for this night only, until local noon. null lifts a cap. Your settings stay as they are.',
  returns: '{night, remaining}',
  callers: 'people',
  effect: 'sets',
  workspaceWide: true,
  input: capArguments((cap) => cap.nullable().optional()),
  async run(ctx, caps) {
    if (Object.keys(caps).length === 0)
      throw new Refusal('validation', 'Name a cap to raise, such as max_cost_usd.');
    const night = nightOf(ctx.caller, await databaseNow(ctx));
    const settings = await changeSettings(ctx, (old) => ({
      ...old,
      raised: { night, caps: { ...(old.raised?.night === night && old.raised.caps), ...caps } },
    }));
    const { remaining } = await readBudget(ctx, { ...ctx.caller, settings }, night);
    return { night, remaining };
  },
});
