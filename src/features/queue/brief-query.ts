// All that a brief holds, in one query.
import { type RawBuilder, sql } from 'kysely';
import type { TaskStatus } from '../../../db/shapes.ts';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { seesTask } from '../../core/visibility.ts';
import { DECISION_VIEW, type DecisionRow, standingAnswers } from '../decisions/index.ts';
import { nameOf } from '../people/index.ts';
import {
  type Columns,
  columns,
  HOLDS_UP,
  IS_STEP,
  PREDECESSORS,
  STOPPED_ABOVE,
  type SummaryRow,
  selected,
  summaryColumns,
  type Task,
  type TaskRow,
  tasksWith,
  writtenByAgent,
} from '../tasks/index.ts';
import { RECENT_THREAD, type ThreadRow } from './thread.ts';

export type Related = { number: number; title: string; status: TaskStatus; by_agent: boolean };

export type BriefRow = SummaryRow &
  Pick<TaskRow, Columns<'shown', 'brief' | 'plain'>> & {
    /** The caller holds it. */
    mine: boolean;
    /** No claim has ended since its last decision did. */
    fresh_outcome: boolean | null;
    subtasks: (Related & { step: boolean; open: boolean })[] | null;
    earlier:
      | (Related & { direct: boolean; holds_up: boolean; summary: string | null; links: string[] | null })[]
      | null;
    stopped_above: (Related & { archived: boolean })[] | null;
    dependents: Related[] | null;
    decisions: DecisionRow[] | null;
    standing_answers: { question: string; answer: string; by: string }[] | null;
    thread: ThreadRow[] | null;
  };

const subtasks = (caller: Caller) => sql`(
  select json_agg(json_build_object('number', c.number, 'title', c.title, 'status', c.status,
    'by_agent', ${writtenByAgent('c')}, 'step', ${IS_STEP('c')}, 'open', c.closed_at is null) order by c.plan_order, c.id)
  from tasks c where c.parent_id = t.id and c.deleted_at is null and c.archived_at is null and c.status <> 'proposed'
    and ${seesTask(caller, 'c')})`;

const earlier = (caller: Caller, ids: RawBuilder<unknown>) => sql`(
  select json_agg(json_build_object('number', b.number, 'title', b.title, 'status', b.status, 'holds_up', ${HOLDS_UP},
    'by_agent', ${writtenByAgent('b')}, 'summary', b.proof->'summary', 'links', b.proof->'links',
    'direct', exists (select from dependencies where task_id = t.id and depends_on_id = b.id)) order by b.id)
  from ${ids} earlier, ${tasksWith('id', 'earlier.id', 'b')} where b.deleted_at is null and ${seesTask(caller, 'b')})`;

const stoppedAbove = (caller: Caller) => sql`(
  select json_agg(json_build_object('number', b.number, 'title', b.title, 'status', b.status,
    'by_agent', ${writtenByAgent('b')}, 'archived', b.archived_at is not null))
  from ${STOPPED_ABOVE} stopped, ${tasksWith('id', 'stopped.id', 'b')} where ${seesTask(caller, 'b')})`;

const dependents = (caller: Caller) => sql`(
  select json_agg(later order by number) from (
    select n.number, n.title, n.status, ${writtenByAgent('n')} as by_agent
    from dependencies d, ${tasksWith('id', 'd.task_id', 'n')}
    where d.depends_on_id = t.id and n.closed_at is null and n.deleted_at is null and ${seesTask(caller, 'n')} limit 50) later)`;

const DEPENDENCIES = sql`(select depends_on_id as id from dependencies where task_id = t.id)`;

const DECISIONS = sql`(
  select json_agg(d order by d.id) from (select ${DECISION_VIEW} from decisions d where d.task_id = t.id) d) as decisions,
  (select max(closed_at) from decisions where task_id = t.id and blocking)
    > coalesce((select max(started_at) from past_claims where task_id = t.id), '-infinity') as fresh_outcome`;

const standing = (caller: Caller) => sql`(
  select json_agg(json_build_object('question', s.question, 'answer', s.answer, 'by', ${nameOf('s.person_id')}) order by s.number desc)
  from ${standingAnswers(caller)} and (s.project_id is null or s.project_id = t.project_id))`;

const OWN_COLUMNS = selected(columns('shown', 'brief', 'plain'));

/** `known` is the task's row, if the caller has it: the parts that it rules out are left out of the query. */
export async function readBrief(
  { db, caller }: Context,
  where: RawBuilder<unknown>,
  { known, thread = RECENT_THREAD }: { known?: Task; thread?: RawBuilder<unknown> } = {},
): Promise<BriefRow | undefined> {
  const alone = known && !known.has_subtasks && known.parent_id === null;
  const [row] = await db.rows(sql<BriefRow>`
    select ${summaryColumns(caller)}, ${OWN_COLUMNS},
      t.holder_id = ${caller.actorId} and t.lease_expires_at > clock_timestamp() as mine,
      ${known?.has_subtasks === false ? sql`null` : subtasks(caller)} as subtasks,
      ${earlier(caller, alone ? DEPENDENCIES : PREDECESSORS)} as earlier,
      ${alone ? sql`null` : stoppedAbove(caller)} as stopped_above,
      ${caller.kind === 'person' ? dependents(caller) : sql`null`} as dependents,
      ${known?.has_decisions === false ? sql`null as decisions` : DECISIONS},
      ${standing(caller)} as standing_answers, ${thread} as thread
    from tasks t where ${where}`);
  return row;
}
