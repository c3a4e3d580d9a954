import { sql } from 'kysely';
import { line } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { pauseTopic } from '../../core/pipeline.ts';
import { readPause } from './pause.ts';

export const pauseAgents = operation({
  name: 'pause_agents',
  description:
    'Refuse every write by every agent of the workspace, until resume_agents. Any person may do this.',
  returns: '{pause: {by, reason?, since}}',
  callers: 'people',
  effect: 'sets',
  workspaceWide: true,
  input: { reason: line().optional().describe('Agents are told it') },
  async run(ctx, { reason }) {
    const { db, caller } = ctx;
    // Pausing again can reword the reason, but leaves the pause with whoever began it.
    db.send(sql`
      update workspaces set pause_reason = coalesce(${reason ?? null}, pause_reason),
        paused_at = case when paused_by is null then clock_timestamp() else paused_at end,
        paused_by = coalesce(paused_by, ${caller.personId})
      where id = ${caller.workspaceId}`);
    ctx.record({ type: 'workspace.paused', data: { reason } });
    ctx.wake(pauseTopic(caller.workspaceId));
    return { pause: await readPause(ctx) };
  },
});
