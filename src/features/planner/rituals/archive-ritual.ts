import { DayClock } from '../../../core/day-clock.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { lockRitual, setArchived, showRitual } from './ritual.ts';

export const archiveRitual = operation({
  name: 'archive_ritual',
  description: 'Stop a ritual from today. Its history stays.',
  returns: '{ritual, date, timezone}',
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'sets',
  input: { ritual: line() },
  async run(ctx, input) {
    const clock = new DayClock(ctx.caller);
    const { id, archived_on } = await lockRitual(ctx, input.ritual);
    if (!archived_on) {
      setArchived(ctx, id, clock.today);
      ctx.record({ type: 'ritual.archived', before: { id } });
    }
    return showRitual(ctx, clock, id);
  },
});
