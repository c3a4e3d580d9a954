import { sql } from 'kysely';
import { z } from 'zod';
import type { Fields, Via } from '../../../db/shapes.ts';
import { compact, flag } from '../../core/compact.ts';
import { line } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { countOf, pageArguments, thatFit, totalOf } from '../../core/paging.ts';
import { ref, refOf } from '../../core/refs.ts';
import { roomFor } from '../../core/size.ts';
import { seesAttached, seesPersonal } from '../../core/visibility.ts';
import { findActor, isAgent, nameOf } from '../access/index.ts';
import { allOf } from '../tasks/index.ts';
import { cursorAt, endOfFeed, feedCursor } from './feed.ts';

interface Change {
  position: number;
  type: string;
  at: Date;
  actor: string;
  by_agent: boolean;
  via: Via;
  task: number | null;
  title: string | null;
  decision: number | null;
  run: number | null;
  data: Fields | null;
}

function changeView(change: Change) {
  const refTo = (kind: 'task' | 'decision' | 'run') =>
    change[kind] === null ? null : refOf(kind, change[kind]);
  return compact({
    id: cursorAt(change.position),
    type: change.type,
    at: change.at.toISOString(),
    actor: change.actor,
    by_agent: flag(change.by_agent),
    via: change.via,
    task: refTo('task'),
    title: change.title,
    decision: refTo('decision'),
    run: refTo('run'),
    data: change.data,
  });
}

export const getActivity = operation({
  name: 'get_activity',
  description: 'List changes in order. Pass next_cursor as since to follow them; latest starts near the end.',
  returns: 'a list of changes. `next_cursor` is always there',
  callers: 'anyone',
  toolset: 'every',
  effect: 'reads',
  input: {
    since: feedCursor().optional(),
    latest: z.boolean().optional(),
    task: ref('task').optional(),
    actor: line().optional(),
    run: ref('run').optional(),
    limit: pageArguments.limit,
  },
  async run(ctx, { since = 0, limit = 50, ...input }) {
    const { db, caller } = ctx;
    const { workspaceId } = caller;
    const actor = input.actor === undefined ? undefined : await findActor(ctx, input.actor);
    const end = await endOfFeed(db, workspaceId);

    const numbered = (table: string, number: number) =>
      sql`(select id from ${sql.raw(table)} where workspace_id = ${workspaceId} and number = ${number})`;
    const changes = sql`events e left join tasks t on t.id = e.task_id where ${allOf([
      seesAttached(caller, 'e', 't'),
      sql`e.position > ${since} and e.position <= ${end}`,
      input.task !== undefined && sql`e.task_id = ${numbered('tasks', input.task)}`,
      input.run !== undefined && sql`e.run_id = ${numbered('runs', input.run)}`,
      actor && sql`e.actor_id = ${actor.id}`,
    ])}`;
    const [rows, { count }] = await Promise.all([
      db.rows(sql<Change>`
        select e.position, e.type, e.at, e.via, e.data, t.number as task, t.title,
          ${nameOf('e.actor_id')} as actor, ${isAgent('e.actor_id')} as by_agent,
          (select number from decisions where id = e.decision_id) as decision,
          (select r.number from runs r where r.id = e.run_id and ${seesPersonal(caller, 'r')}) as run
        from ${changes} order by e.position ${sql.raw(input.latest ? 'desc' : 'asc')} limit ${limit}`),
      db.row(sql<{ count: number }>`select ${countOf(changes)} as count`),
    ]);
    const items = thatFit(rows.map(changeView), roomFor(caller));
    const last = !input.latest && items.length < count && items.at(-1);
    return {
      items: input.latest ? items.reverse() : items,
      ...totalOf(count),
      next_cursor: last ? last.id : cursorAt(Math.max(end, since)),
    };
  },
});
