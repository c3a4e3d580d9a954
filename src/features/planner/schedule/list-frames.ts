import { operation } from '../../../core/operation.ts';
import { type Frame, frameView } from './frame.ts';
import { allWeekly } from './weekly.ts';

export const listFrames = operation({
  name: 'list_frames',
  description: 'List your frames.',
  returns: '{items: [{id, title, days, start, end, tag_affinity, energy_level?, buffer_minutes}], total}',
  callers: 'people',
  workspaceWide: true,
  effect: 'reads',
  input: {},
  async run(ctx) {
    const items = (await allWeekly<Frame>(ctx, 'frames', ctx.caller.personId)).map(frameView);
    return { items, total: items.length };
  },
});
