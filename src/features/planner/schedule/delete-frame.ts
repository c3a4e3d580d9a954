import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { type Frame, frameView } from './frame.ts';
import { findWeekly } from './weekly.ts';

export const deleteFrame = operation({
  name: 'delete_frame',
  description: 'Delete a frame.',
  returns: '{frame}',
  callers: 'people',
  workspaceWide: true,
  effect: 'replaces',
  input: { frame: line() },
  async run(ctx, input) {
    const frame = await findWeekly<Frame>(ctx, 'frames', input.frame);
    ctx.db.send(ctx.db.deleteFrom('frames').where('id', '=', frame.id));
    ctx.record({ type: 'frame.deleted' });
    return { frame: frameView(frame) };
  },
});
