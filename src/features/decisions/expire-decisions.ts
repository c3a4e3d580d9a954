import { sql } from 'kysely';
import { sweep } from '../../core/sweep.ts';
import { drop } from './answer.ts';
import { lockDecision } from './decision.ts';

const OVERDUE = sql`decisions where status = 'open' and expires_at <= now()`;

export const expireDecisions = sweep({
  name: 'expire_decisions',
  description: 'End the questions whose time is up.',
  due: sql`select workspace_id from ${OVERDUE}`,
  async run(ctx) {
    const due = await ctx.db.rows(sql<{ number: number }>`
        select number from ${OVERDUE} and workspace_id = ${ctx.caller.workspaceId} order by task_id limit 100`);
    for (const { number } of due) {
      const locked = await lockDecision(ctx, number);
      if (locked.decision.status === 'open') await drop(ctx, locked, 'expired');
    }
  },
});
