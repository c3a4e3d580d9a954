// One source makes one task, for ever. The graph lock keeps two callers from both finding none.
import { sql } from 'kysely';
import type { TaskStatus } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { seesTask } from '../../../core/visibility.ts';
import { readSummary } from '../summary.ts';
import { taskRef } from '../task.ts';

interface Made {
  /** `null` once the trash has been emptied. */
  id: number | null;
  number: number;
  status: TaskStatus;
  deleted: boolean;
  choice: string | null;
  visible: boolean | null;
}

function fateOf({ id, deleted, choice }: Made): string {
  if (id === null) return ', which has since been deleted for good';
  if (!deleted) return '';
  if (choice === 'merge') return ', which a person merged into another task';
  return choice === 'reject' ? ', which a person rejected' : ', which is in the trash';
}

/** What add_task answers if the source has made a task before. */
export async function earlierFrom(ctx: Context, source: string) {
  const { db, caller } = ctx;
  const same = sql`workspace_id = ${caller.workspaceId} and source = ${source}`;
  const [made] = await db.rows(sql<Made>`
    select t.id, t.number, t.status, t.deleted, ${seesTask(caller, 't')} as visible,
      (select choice from decisions where task_id = t.id and kind = 'proposal') as choice
    from (
      select id, number, status, deleted_at is not null as deleted, workspace_id, owner_id, project_id, assignee_id, parent_id
      from tasks where ${same}
      union all select null, number, status, true, workspace_id, owner_id, project_id, null, null
      from spent_sources where ${same}) t
    order by t.id limit 1`);
  if (!made) return undefined;
  if (!made.visible)
    throw new Refusal('conflict', `source ${quote(source)} is taken. Leave it out, or use another.`);
  const ref = taskRef(made);
  return {
    task: made.id === null ? { ref, status: made.status, deleted: true } : await readSummary(ctx, made.id),
    existing: true,
    note: `Nothing was added: this source already made ${ref}${fateOf(made)}.`,
  };
}
