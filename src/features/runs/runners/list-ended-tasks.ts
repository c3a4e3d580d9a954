import { sql } from 'kysely';
import { list } from '../../../core/fields.ts';
import { instant } from '../../../core/local-time.ts';
import { operation } from '../../../core/operation.ts';
import { ref } from '../../../core/refs.ts';
import { seesTask } from '../../../core/visibility.ts';
import { taskRef } from '../../tasks/index.ts';

export const listEndedTasks = operation({
  name: 'list_ended_tasks',
  description:
    'For a runner: which of these tasks are closed or in the trash, so that their worktrees can go.',
  returns: '{items}: `{ref, created_at}` of each',
  callers: 'agents',
  effect: 'reads',
  heartbeat: true,
  input: { tasks: list(ref('task')) },
  async run({ db, caller }, { tasks }) {
    const rows = await db.rows(sql<{ number: number; created_at: Date }>`
      select number, created_at from tasks t
      where t.number = any(${tasks}) and ${seesTask(caller, 't')} and coalesce(closed_at, deleted_at) is not null`);
    return { items: rows.map((row) => ({ ref: taskRef(row), created_at: instant(row.created_at) })) };
  },
});
