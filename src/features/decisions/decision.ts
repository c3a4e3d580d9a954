import { type RawBuilder, sql } from 'kysely';
import type { DecisionContents, DecisionKind, DecisionStatus } from '../../../db/shapes.ts';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import type { Happenings } from '../../core/event-types.ts';
import { lock } from '../../core/locks.ts';
import { refOf, takeNumbers } from '../../core/refs.ts';
import { atLimit } from '../../core/refusals.ts';
import { seesAttached } from '../../core/visibility.ts';
import { indexForSearch, lockTaskById, saveTask, type Task } from '../tasks/index.ts';

const MOST_OPEN_ASIDES = 100;

export type Content = {
  [Kind in DecisionKind]: { kind: Kind; content: DecisionContents[Kind] };
}[DecisionKind];

export type Decision = Content & {
  id: number;
  number: number;
  status: DecisionStatus;
  task_id: number | null;
  person_id: number;
  project_id: string | null;
  asked_by: number;
  blocking: boolean;
};

const DECISION = sql.raw(
  'd.id, d.number, d.kind, d.content, d.status, d.task_id, d.person_id, d.project_id, d.asked_by, d.blocking',
);

export const decisionRef = ({ number }: { number: number }) => refOf('decision', number);

/** It is for its task's owner, or for an owner of the workspace who can see it. */
export const mayDecide = (caller: Caller, decision: Pick<Decision, 'person_id'>) =>
  caller.kind === 'person' && (decision.person_id === caller.personId || caller.role === 'owner');

/** Signalled when the decision ends. */
export const decisionTopic = (id: number) => `decision:${id}`;

/** A FROM clause with its WHERE: the decisions `d` that the caller may see, each with its task `t`. */
export const visibleDecisions = ({ caller }: Context) =>
  sql`decisions d left join tasks t on t.id = d.task_id where ${seesAttached(caller, 'd', 't')}`;

export function noSuchDecision(number: number): Refusal {
  return new Refusal(
    'not_found',
    `There is no decision ${decisionRef({ number })}. See list_open_decisions.`,
  );
}

export const lockDecisions = ({ db }: Context, where: RawBuilder<unknown>) =>
  db.rows(sql<Decision>`select ${DECISION} from decisions d where ${where} order by d.id for no key update`);

/** Locks a decision and its task, the task first, as every other call does. */
export async function lockDecision(
  ctx: Context,
  number: number,
): Promise<{ decision: Decision; task?: Task }> {
  const [found] = await ctx.db.rows(
    sql<
      Pick<Decision, 'id' | 'task_id'>
    >`select d.id, d.task_id from ${visibleDecisions(ctx)} and d.number = ${number}`,
  );
  if (!found) throw noSuchDecision(number);
  const task = found.task_id === null ? undefined : await lockTaskById(ctx, found.task_id);
  const [decision] = await lockDecisions(ctx, sql`d.id = ${found.id}`);
  if (!decision) throw noSuchDecision(number);
  return { decision, task };
}

export async function openDecisionsOf(ctx: Context, task: Task): Promise<Decision[]> {
  return task.has_decisions ? lockDecisions(ctx, sql`d.task_id = ${task.id} and d.status = 'open'`) : [];
}

/** Has one agent's proposals and non-blocking questions go one at a time. */
export const lockAsking = (ctx: Context) => lock(ctx, 'decisions', ctx.caller.actorId);

/** Proposals and questions that park nothing cost an agent nothing, so their number is capped. */
export async function checkRoomToAsk(ctx: Context): Promise<void> {
  if (ctx.caller.kind !== 'agent') return;
  lockAsking(ctx);
  const { open } = await ctx.db.row(sql<{ open: number }>`
    select count(*) as open from decisions
    where asked_by = ${ctx.caller.actorId} and status = 'open' and (kind = 'proposal' or not blocking)`);
  if (open < MOST_OPEN_ASIDES) return;
  throw atLimit(
    `You have ${MOST_OPEN_ASIDES} proposals and non-blocking questions open`,
    'Wait for answers, or withdraw some',
  );
}

/** Logs a change to a decision, and has its message sent or rewritten. */
function announce(
  ctx: Context,
  decision: Decision,
  what: Happenings['decision'],
  data?: object,
  run_id?: number | null,
): void {
  const { id: decision_id, task_id, person_id, project_id, kind } = decision;
  ctx.record({
    type: `decision.${what}`,
    decision_id,
    task_id,
    person_id,
    project_id,
    run_id,
    data: { kind, ...data },
  });
  ctx.enqueue('deliver-decision', decision.id);
}

export function indexDecision(ctx: Context, decision: Decision, answer: (string | undefined)[] = []): void {
  if (decision.kind !== 'question') return;
  const { question, options = [] } = decision.content;
  const body = [...options.map(({ label }) => label), ...answer].join('\n');
  indexForSearch(ctx, [
    { kind: 'decision', subject_id: decision.id, task_id: decision.task_id, title: question, body },
  ]);
}

type Opening = Content & {
  task?: Task;
  blocking?: boolean;
  minutes?: number;
  personId?: number;
  callHash?: string;
  askedBy?: number;
};

/** Opens a decision for the task's owner, or else for the caller's person. Parking the task is the caller's job. */
export async function openDecision(
  ctx: Context,
  { kind, content, task, blocking = true, minutes, personId, callHash, askedBy }: Opening,
): Promise<Decision> {
  const { db, caller } = ctx;
  const number = await takeNumbers(ctx, 'decision');
  const decision = await db.row(sql<Decision>`
    insert into decisions as d (workspace_id, number, kind, content, task_id, person_id, project_id, asked_by, blocking, call_hash, expires_at)
    values (${caller.workspaceId}, ${number}, ${kind}, ${JSON.stringify(content)}, ${task?.id ?? null},
      ${task?.owner_id ?? personId ?? caller.personId}, ${task ? null : caller.projectId}, ${askedBy ?? caller.actorId}, ${blocking}, ${callHash ?? null},
      clock_timestamp() + make_interval(mins => ${minutes ?? null}))
    returning ${DECISION}`);
  if (task && !task.has_decisions) saveTask(ctx, task, { has_decisions: true });
  announce(ctx, decision, 'opened', undefined, task?.claim_run_id);
  indexDecision(ctx, decision);
  return decision;
}

export interface Answer {
  choice?: string;
  label?: string;
  note?: string;
}

/** Ends a locked, open decision. What becomes of its task is the caller's job. */
export function closeDecision(
  ctx: Context,
  decision: Decision,
  status: Exclude<DecisionStatus, 'open'>,
  answer: Answer = {},
) {
  const { db, caller } = ctx;
  const { choice = null, label = null, note = null } = answer;
  db.send(sql`
    update decisions set status = ${status}, choice = ${choice}, label = ${label}, note = ${note},
      closed_by = ${caller.actorId}, closed_via = ${caller.via}, closed_at = clock_timestamp()
    where id = ${decision.id}`);
  decision.status = status;
  announce(ctx, decision, status === 'answered' ? 'decided' : status, { choice: answer.choice });
  if (status === 'answered') indexDecision(ctx, decision, [answer.label, answer.note]);
  ctx.wake(decisionTopic(decision.id));
}

/** Withdraws all that is open on a task which is being closed, declined, deleted or taken over. */
export async function closeDecisionsOf(ctx: Context, task: Task, why: string): Promise<void> {
  for (const decision of await openDecisionsOf(ctx, task))
    closeDecision(ctx, decision, 'withdrawn', { note: why });
}

/** Sends a locked, open decision to its task's owner as that is now, or with no task to the caller. */
export function redirectDecision(ctx: Context, decision: Decision): void {
  const { personId } = ctx.caller;
  ctx.db.send(sql`
    update decisions d set person_id = coalesce((select owner_id from tasks where id = d.task_id), ${personId})
    where id = ${decision.id}`);
  announce(ctx, { ...decision, person_id: personId }, 'redirected');
}

/** Opens a locked, withdrawn decision again under its old ref, for whoever owns its task now. */
export function reopenDecision(ctx: Context, decision: Decision): void {
  ctx.db.send(sql`
    update decisions d set status = 'open', note = null, closed_by = null, closed_via = null, closed_at = null,
      person_id = coalesce((select owner_id from tasks where id = d.task_id), person_id)
    where id = ${decision.id}`);
  announce(ctx, decision, 'reopened');
}
