import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { frameArguments, frameColumns, frameView } from './frame.ts';
import { checkRoom, everyDay } from './weekly.ts';

export const addFrame = operation({
  name: 'add_frame',
  description: 'Keep a window of your week for a kind of work. get_day gives its free slots.',
  returns: '{frame}',
  callers: 'people',
  workspaceWide: true,
  effect: 'adds',
  input: { ...frameArguments, title: line() },
  async run(ctx, input) {
    const { db, caller } = ctx;
    await checkRoom(ctx, 'frames');
    const columns = frameColumns(input, {
      ...everyDay(input.title),
      tag_affinity: [],
      energy_level: null,
      buffer_minutes: 0,
    });
    const { id } = await db
      .insertInto('frames')
      .values({ ...columns, workspace_id: caller.workspaceId, person_id: caller.personId })
      .returning('id')
      .executeTakeFirstOrThrow();
    ctx.record({ type: 'frame.added' });
    return { frame: frameView({ id, ...columns }) };
  },
});
