import { sql } from 'kysely';
import { instant } from '../../../core/local-time.ts';
import { operation } from '../../../core/operation.ts';
import { ref } from '../../../core/refs.ts';
import { seesTask } from '../../../core/visibility.ts';
import {
  noSuchTask,
  PREDECESSORS,
  repositoryFields,
  taskRef,
  tasksWith,
  workedIn,
} from '../../tasks/index.ts';

const MOST = 200;

/** The ids of the tasks that one follows, through any chain of dependencies and subtasks. */
const allBefore = (id: number) => sql`
  with recursive chain (id) as (
    select ${id}::bigint
    union select earlier.id from chain, ${tasksWith('id', 'chain.id', 't')}, lateral ${PREDECESSORS} earlier
      where t.deleted_at is null)
  select id from chain where id <> ${id}`;

export const listEarlierTasks = operation({
  name: 'list_earlier_tasks',
  description:
    'For a runner: the finished tasks that a task waited for, through any chain, less those of other repositories.',
  returns: `{items}: the ${MOST} that were finished last, oldest first, each with the \`branch\` that its proof names`,
  callers: 'agents',
  effect: 'reads',
  heartbeat: true,
  input: { task: ref('task'), ids: repositoryFields.ids },
  async run({ db, caller }, { task, ids }) {
    const [found] = await db.rows(
      sql<{ id: number }>`select id from tasks t where t.number = ${task} and ${seesTask(caller, 't')}`,
    );
    if (!found) throw noSuchTask(task);
    const rows = await db.rows(sql<{ number: number; created_at: Date; link: string | null }>`
      select t.number, t.created_at, t.proof->'links'->>0 as link
      from (${allBefore(found.id)}) chain, ${tasksWith('id', 'chain.id', 't')}
      where t.status in ('done', 'in_review') and t.deleted_at is null and ${seesTask(caller, 't')}
        and coalesce((select ids from worked_in where task_id = t.id), ${workedIn('ids')}, ${ids}::text[]) && ${ids}::text[]
      order by t.closed_at desc, t.id desc limit ${sql.lit(MOST)}`);
    const items = rows.reverse().map((row) => ({
      ref: taskRef(row),
      created_at: instant(row.created_at),
      branch: row.link?.match(/^nightdesk[/-]T-\d+$/)?.[0],
    }));
    return { items };
  },
});
