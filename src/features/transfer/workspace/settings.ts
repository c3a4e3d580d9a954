import { isDeepStrictEqual } from 'node:util';
import type { StoredSettings } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { changeSettings } from '../../people/index.ts';

/** Each cap is a setting of its own. */
const merged = (exported: StoredSettings, here: StoredSettings): StoredSettings => ({
  ...exported,
  ...here,
  ...(exported.night_budget && { night_budget: { ...exported.night_budget, ...here.night_budget } }),
});

const oneByOne = ({ night_budget, raised: _, ...rest }: StoredSettings): Record<string, unknown> => ({
  ...rest,
  ...night_budget,
});

/** Takes the export's settings where the caller has set none here. Returns a warning for each other that differs. */
export async function importSettings(ctx: Context, exported: StoredSettings): Promise<string[]> {
  const { settings } = ctx.caller;
  const isNews = !isDeepStrictEqual(merged(exported, settings), settings);
  const kept = oneByOne(isNews ? await changeSettings(ctx, (here) => merged(exported, here)) : settings);
  return Object.entries(oneByOne(exported))
    .filter(([name, value]) => !isDeepStrictEqual(kept[name], value))
    .map(
      ([name, value]) =>
        `Your setting ${name} stays ${JSON.stringify(kept[name])}. The export has ${JSON.stringify(value)}.`,
    );
}
