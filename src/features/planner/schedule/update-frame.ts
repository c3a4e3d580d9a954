import { z } from 'zod';
import { line, list } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { type Frame, frameArguments, frameColumns, frameView } from './frame.ts';
import { findWeekly } from './weekly.ts';

export const updateFrame = operation({
  name: 'update_frame',
  description: 'Change a frame.',
  returns: '{frame}',
  callers: 'people',
  workspaceWide: true,
  effect: 'replaces',
  input: {
    frame: line(),
    ...frameArguments,
    clear_fields: list(z.enum(['tag_affinity', 'energy_level'])).optional(),
  },
  async run(ctx, input) {
    const old = await findWeekly<Frame>(ctx, 'frames', input.frame);
    const columns = frameColumns(input, {
      ...old,
      ...(input.clear_fields?.includes('tag_affinity') && { tag_affinity: [] }),
      ...(input.clear_fields?.includes('energy_level') && { energy_level: null }),
    });
    ctx.db.send(ctx.db.updateTable('frames').set(columns).where('id', '=', old.id));
    ctx.record({ type: 'frame.updated' });
    return { frame: frameView({ id: old.id, ...columns }) };
  },
});
