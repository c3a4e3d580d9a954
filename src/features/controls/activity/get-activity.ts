import { sql } from 'kysely';
import { z } from 'zod';
import type { Fields, Via } from '../../../../db/shapes.ts';
import type { Caller } from '../../../core/caller.ts';
import { compact, flag } from '../../../core/compact.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { pageArguments } from '../../../core/paging.ts';
import { ref, refOf } from '../../../core/refs.ts';
import { seesEvent, seesPersonal } from '../../../core/visibility.ts';
import { findActor, isAgent, nameOf } from '../../people/index.ts';
import { allOf } from '../../tasks/index.ts';
import { callsPage } from './calls.ts';
import { cursorAt, endOfFeed, feedCursor, feedPage } from './feed.ts';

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
  undone: boolean;
}

/** All that an agent does to the work and the day. A run's start and end are only a record. */
const REVERSIBLE = /^(task|decision|project|goal|ritual|note)\./;

function changeView({ kind }: Caller, change: Change) {
  const refTo = (what: 'task' | 'decision' | 'run') =>
    change[what] === null ? null : refOf(what, change[what]);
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
    undone: flag(change.undone),
    undoable: flag(kind === 'person' && change.by_agent && !change.undone && REVERSIBLE.test(change.type)),
  });
}

export const getActivity = operation({
  name: 'get_activity',
  description:
    'List changes in order. Pass next_cursor as since to follow them; latest or before reads back from the end.',
  returns:
    'a list of changes, or of calls `{key, tool, outcome, duration_ms}`. `next_cursor` is always there',
  callers: 'anyone',
  toolset: 'every',
  effect: 'reads',
  input: {
    since: feedCursor().optional(),
    before: feedCursor().optional(),
    calls: z.boolean().optional().describe('Agent calls instead of changes'),
    latest: z.boolean().optional(),
    task: ref('task').optional(),
    actor: line().optional(),
    run: ref('run').optional(),
    limit: pageArguments.limit,
  },
  async run(ctx, input) {
    const { db, caller } = ctx;
    const { workspaceId } = caller;
    const actor = input.actor === undefined ? undefined : await findActor(ctx, input.actor);
    if (input.calls) {
      if (input.task === undefined && input.run === undefined) return callsPage(ctx, input, actor?.id);
      throw new Refusal('validation', 'Calls are filtered only by actor. Leave task and run out.');
    }
    const end = await endOfFeed(db, workspaceId);

    const numbered = (table: string, number: number) =>
      sql`(select id from ${sql.raw(table)} where workspace_id = ${workspaceId} and number = ${number})`;
    return feedPage(ctx, input, {
      end,
      forgotten: sql`select events_forgotten from workspaces where id = ${workspaceId}`,
      position: sql`e.position`,
      columns: sql<Change>`e.type, e.at, e.via, e.data, e.undone is not null as undone, t.number as task, t.title,
        ${nameOf('e.actor_id')} as actor, ${isAgent('e.actor_id')} as by_agent,
        (select number from decisions where id = e.decision_id) as decision,
        (select r.number from runs r where r.id = e.run_id and ${seesPersonal(caller, 'r')}) as run`,
      from: sql`events e left join tasks t on t.id = e.task_id where ${allOf([
        seesEvent(caller, 'e', 't'),
        input.task !== undefined && sql`e.task_id = ${numbered('tasks', input.task)}`,
        input.run !== undefined && sql`e.run_id = ${numbered('runs', input.run)}`,
        actor && sql`e.actor_id = ${actor.id}`,
      ])}`,
      item: (change) => changeView(caller, change),
    });
  },
});
