import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import type { Decision } from '../decisions/index.ts';

/** Opens a withdrawn decision again under its old ref, for whoever owns its task now. */
export function reopenDecision(ctx: Context, { id, kind, task_id, person_id, project_id }: Decision): void {
  ctx.db.send(sql`
    update decisions d set status = 'open', note = null, closed_by = null, closed_via = null, closed_at = null,
      person_id = coalesce((select owner_id from tasks where id = d.task_id), person_id)
    where id = ${id}`);
  ctx.record({ type: 'decision.reopened', decision_id: id, task_id, person_id, project_id, data: { kind } });
  ctx.enqueue('deliver-decision', id);
}
