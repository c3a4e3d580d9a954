// Finds what is to be undone, and all that has happened to the same tasks since.
import { type RawBuilder, sql } from 'kysely';
import type { ActorKind, Fields } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { refOf } from '../../../core/refs.ts';
import { seesAttached, seesPersonal } from '../../../core/visibility.ts';
import { cursorAt } from '../activity/feed.ts';
import { REVERSALS } from './reversals.ts';

export interface Change {
  id: number;
  position: number | null;
  call: number;
  type: string;
  actor_id: number;
  actor: string;
  actor_kind: ActorKind;
  task_id: number | null;
  task: number | null;
  decision_id: number | null;
  decision: number | null;
  blocking: boolean | null;
  project_id: string | null;
  data: Fields | null;
  before: Fields | null;
  undone: string[] | null;
}

/** The changes `e` that meet `where` and that the caller may see, newest first. */
const changesWhere = ({ db, caller }: Context, where: RawBuilder<unknown>) =>
  db.rows(sql<Change>`
    select e.id, e.position, e.call, e.type, e.actor_id, a.name as actor, a.kind as actor_kind, e.task_id,
      t.number as task, e.decision_id, d.number as decision, d.blocking, e.project_id, e.data, e.before, e.undone
    from events e join actors a on a.id = e.actor_id
    left join tasks t on t.id = e.task_id left join decisions d on d.id = e.decision_id
    where ${where} and not e.imported and ${seesAttached(caller, 'e', 't')} order by e.id desc`);

/** One change, with the rest of what the same call did to its task: a question and its parking go together. */
export async function changesOfCall(ctx: Context, position: number): Promise<Change[]> {
  const [change] = await changesWhere(ctx, sql`e.position = ${position}`);
  if (!change)
    throw new Refusal(
      'not_found',
      `There is no change ${cursorAt(position)} that was made here. See get_activity.`,
    );
  if (change.actor_kind !== 'agent') {
    throw new Refusal(
      'precondition_failed',
      `${change.actor} made ${cursorAt(position)}, and only what an agent did can be undone. Edit it instead.`,
    );
  }
  if (change.task_id === null) return [change];
  return changesWhere(
    ctx,
    sql`e.task_id = ${change.task_id} and e.call = ${change.call} and e.actor_id = ${change.actor_id}`,
  );
}

export async function changesOfRun(ctx: Context, number: number): Promise<Change[]> {
  const { db, caller } = ctx;
  const [run] = await db.rows(sql<{ id: number; agent_id: number }>`
    select r.id, r.agent_id from runs r where r.number = ${number} and ${seesPersonal(caller, 'r')}`);
  if (!run) throw new Refusal('not_found', `There is no run ${refOf('run', number)}. See list_runs.`);
  // Changes that have their place in the feed are in one index, and the newest few in another.
  const ids = sql`array(
    select id from events where run_id = ${run.id} and position is not null union all
    select id from events where workspace_id = ${caller.workspaceId} and position is null and run_id = ${run.id})`;
  return changesWhere(ctx, sql`e.id = any(${ids}) and e.actor_id = ${run.agent_id}`);
}

/** Changes that have their place in the feed are in one index, and the newest few in another. */
const since = ({ caller }: Context, { id, position }: Change) => sql`e.id > ${id} and e.id = any(array(
  select id from events where workspace_id = ${caller.workspaceId} and position > ${position ?? Number.MAX_SAFE_INTEGER} union all
  select id from events where workspace_id = ${caller.workspaceId} and position is null))`;

/** `chosen` among all that has happened to their tasks since, newest first. The tasks are locked. */
export async function withLaterChanges(ctx: Context, chosen: Change[]): Promise<Change[]> {
  const tasks = new Set(chosen.map(({ task_id }) => task_id));
  const ofTasks = await changesWhere(
    ctx,
    sql`e.task_id = any(${[...tasks]}::bigint[]) and e.id >= ${chosen.at(-1)?.id ?? 0}`,
  );
  const others = chosen.filter(({ task_id }) => task_id === null);
  const oldest = others.findLast(({ type }) => type in REVERSALS);
  const later = oldest
    ? await changesWhere(ctx, sql`${since(ctx, oldest)} and e.type = any(${Object.keys(REVERSALS)})`)
    : [];
  const ids = new Set(others.map(({ id }) => id));
  return [...ofTasks, ...others, ...later.filter(({ id }) => !ids.has(id))].sort((a, b) => b.id - a.id);
}

export function markUndone({ db }: Context, changes: Change[]): void {
  const rows = changes.map(({ id, undone }) => ({ id, undone: undone ?? [] }));
  db.send(sql`
    update events e set undone = marked.undone
    from json_to_recordset(${JSON.stringify(rows)}) as marked (id bigint, undone text[])
    where e.id = marked.id and e.id = any(${rows.map(({ id }) => id)}::bigint[])`);
}
